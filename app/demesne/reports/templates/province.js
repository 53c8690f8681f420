// Choosing a province, by a tap, a link or the search, and showing what is known of it.
const MOST_FOUND = 30;

function choose(province) {
  const box = byId("details");
  byId("chosen").setAttribute("href", province.area.getAttribute("href"));
  box.replaceChildren();
  const header = add(box, "header");
  add(header, "h3", province.name);
  if (data.orders) addButton(header, "Orders here", () => listProvince(province), "main");
  addButton(header, "✕", unchoose).ariaLabel = "Close";
  add(box, "small", province.facts.map((word) => data.words[word]).join(" · "));
  const list = add(box, "dl");
  for (let at = 0; at < province.details.length; at += 2) {
    const [label, value] = province.details.slice(at, at + 2);
    if (label !== province.details[at - 2]) add(list, "dt", data.words[label]);
    add(list, "dd", data.words[value]);
  }
  box.scrollTop = 0;
  // Beside the text, the map starts below the page's header, and may reach past the screen.
  const below = box.getBoundingClientRect().bottom - innerHeight;
  if (below > 0 && getComputedStyle(byId("map")).position === "sticky") scrollBy(0, below);
}

function unchoose() {
  byId("chosen").removeAttribute("href");
  byId("details").replaceChildren();
}

function show(province) {
  choose(province);
  look(province.x, province.y, Math.max(view.scale, 1.2));
  if (getComputedStyle(byId("map")).position !== "sticky") byId("map").scrollIntoView();
}

// By name, and then by whoever rules, holds or stands there.
function search() {
  const wanted = folded(byId("search").value);
  byId("found").replaceChildren();
  if (!wanted) return;
  const fits = data.words.map((word) => folded(word).includes(wanted));
  const rank = (p) => [folded(p.name).startsWith(wanted), folded(p.name).includes(wanted), true].indexOf(true);
  const mention = (p) => [...p.facts, ...p.details.filter((_, at) => at % 2)].find((word) => fits[word]);
  const found = provinces.filter((p) => rank(p) < 2 || mention(p) !== undefined).sort((a, b) => rank(a) - rank(b));
  for (const province of found.slice(0, MOST_FOUND)) {
    const button = addButton(byId("found"), province.name, () => {
      byId("search").value = "";
      byId("search").blur();
      search();
      show(province);
    });
    if (rank(province) === 2) add(button, "small", data.words[mention(province)]);
  }
  if (!found.length) add(byId("found"), "small", "Nothing on this map is called that.");
}

byId("search").oninput = search;
byId("search").onkeydown = (event) => event.key === "Enter" && byId("found").querySelector("button")?.click();
document.addEventListener("click", (event) => {
  const province = provinces.find((p) => p.id === Number(event.target.dataset?.province));
  if (!province) return;
  event.preventDefault();
  if (getComputedStyle(byId("map")).position !== "sticky") markPlace();
  show(province);
});
