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
  const list = document.createElement("dl");
  province.details.forEach(([label, text], at) => {
    if (!label) return add(box, "small", text);
    if (label !== province.details[at - 1]?.[0]) add(list, "dt", label);
    add(list, "dd", text);
  });
  box.append(list);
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
  const fits = new Set(data.details.map(([, text]) => text).filter((text) => folded(text).includes(wanted)));
  const rank = (p) => [folded(p.name).startsWith(wanted), folded(p.name).includes(wanted), true].indexOf(true);
  const mention = (p) => p.details.find(([, text]) => fits.has(text))?.[1];
  const found = provinces.filter((p) => rank(p) < 2 || mention(p) !== undefined).sort((a, b) => rank(a) - rank(b));
  for (const province of found.slice(0, MOST_FOUND)) {
    const button = addButton(byId("found"), province.name, () => {
      byId("search").value = "";
      byId("search").blur();
      search();
      show(province);
    });
    if (rank(province) === 2) add(button, "small", mention(province));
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
