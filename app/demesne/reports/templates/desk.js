// The dialog in which orders are chosen. Each of its screens is a step that Back undoes.
const FLAT_UP_TO = 3;
const screens = [];
let hasHistory = true;

function openScreen(title) {
  if (screens.length) screens.at(-1).scroll = byId("desk-body").scrollTop;
  screens.push({ title, body: document.createElement("div"), scroll: 0 });
  hasHistory = markPlace({ screens: screens.length });
  showScreen();
  return screens.at(-1).body;
}

function showScreen(count = screens.length) {
  screens.length = Math.min(screens.length, count);
  const screen = screens.at(-1);
  if (!screen) return byId("desk").close();
  byId("desk-title").textContent = screen.title;
  byId("desk-body").replaceChildren(screen.body);
  if (!byId("desk").open) byId("desk").showModal();
  byId("desk-body").scrollTop = screen.scroll;
}

function closeDesk(steps = screens.length) {
  showScreen(screens.length - steps);
  if (hasHistory) history.go(-steps);
}

function addEntry(parent, entry, place = "") {
  const [form, line] = [book.forms[entry.form], lineOf(entry)];
  const blanks = Object.fromEntries(entry.asks.map((name) => [name, "…"]));
  const text = deedText(form, { ...line.values, ...blanks });
  const button = addButton(parent, "", () => openForm(line), "entry");
  add(button, "span", place && text.endsWith(` in ${place}`) ? text.slice(0, -place.length - 4) : text);
  if (entry.refusal) add(button, "small", entry.refusal);
  else if (!entry.asks.some((name) => form.grows?.[name])) add(button, "b", quoteText({ ...entry, entry, isExact: true, chance: entry.ladder[0] }));
  if (entry.first && !entry.refusal) add(button, "small", `With: ${entry.first}`);
}

function addEntries(parent, some, place) {
  for (const form of new Set(some.map((entry) => entry.form))) {
    const own = some.filter((entry) => entry.form === form);
    const holder = own.length > FLAT_UP_TO ? add(parent, "details", "", { className: "entries" }) : parent;
    if (holder !== parent) add(holder, "summary", `${book.forms[form].name} (${own.length})`);
    for (const entry of own) addEntry(holder, entry, place);
  }
}

function addGroups(parent, some, groupOf, addSome) {
  for (const group of new Set(some.map(groupOf))) {
    add(parent, "h3", group);
    addSome(some.filter((one) => groupOf(one) === group));
  }
}

function addFold(parent, title, open = false) {
  const fold = add(parent, "details", "", { open });
  add(fold, "summary", title);
  return fold;
}

// Blank forms, which open with the province filled in if there is one.
function addForms(parent, forms, province) {
  addGroups(parent, forms, (form) => form.group, (some) => {
    for (const form of some) {
      const field = form.fields.find((one) => one.names === "provinces");
      const word = province && field && wordFor(province);
      const line = newLine(book.forms.indexOf(form), word ? { [field.name]: word } : {});
      const button = addButton(parent, "", () => openForm(line), "entry");
      add(button, "span", form.name);
      add(button, "small", form.help);
    }
  });
}

function listProvince(province) {
  const body = openScreen(province.name);
  const isMarch = (entry) => book.forms[entry.form].on === "units";
  const leadsHere = (entry) => isMarch(entry) && Object.values(entry.values).includes(wordFor(province));
  const here = entries.filter((entry) => entry.place === province.id || leadsHere(entry));
  const [legal, refused] = [here.filter((entry) => !entry.refusal), here.filter((entry) => entry.refusal)];
  const groupOf = (entry) =>
    isMarch(entry) ? (entry.place === province.id ? "Your troops here" : "Troops that could come") : book.forms[entry.form].group;
  if (!here.length) add(body, "p", "This page has no quotes for this province, but it can write any order for it.");
  legal.sort((a, b) => a.form - b.form);
  addGroups(body, legal, groupOf, (some) => addEntries(body, some, province.name));
  if (refused.length) addEntries(addFold(body, "Not possible as things stand"), refused, province.name);
  const others = book.forms.filter((form) => form.fields.some((field) => field.names === "provinces"));
  addForms(addFold(body, "Any other order here", !legal.length), others, province);
}

function listForms() {
  const body = openScreen("Choose an order");
  const filter = add(body, "input", "", { type: "search", placeholder: "Find an order", ariaLabel: "Find an order" });
  const list = add(body, "div");
  filter.oninput = () => {
    list.replaceChildren();
    addForms(list, book.forms.filter((form) => folded(`${form.name} ${form.help}`).includes(folded(filter.value))));
  };
  filter.oninput();
}

document.addEventListener("click", (event) => {
  const topic = book.topics[event.target.dataset?.topic];
  if (!topic) return;
  const body = openScreen("Your answer");
  add(body, "p", event.target.closest("li, td").querySelector("span")?.textContent);
  for (const at of topic) addEntry(body, entries[at]);
  const place = provinces.find((p) => p.id === Number(event.target.dataset.place));
  if (place) addButton(body, `Other orders in ${place.name}`, () => listProvince(place), "entry");
});
addEventListener("popstate", (event) => showScreen(event.state?.screens ?? 0));
byId("desk-back").onclick = () => closeDesk(1);
byId("desk").oncancel = (event) => (event.preventDefault(), closeDesk(1));
byId("desk").onclose = () => !byId("desk").open && screens.length && closeDesk();
