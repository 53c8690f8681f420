// Looking up the quotes that came with the page, and adding a bid to one. No rule is known here.
const sum = (...all) => book.units.map((_, at) => Number(all.reduce((n, one) => n + (one[at] || 0), 0).toFixed(6)));
const scaled = (amounts, factor) => amounts.map((amount) => amount * factor);

const placeNames = new Map(provinces.map((p) => [p.id, p.name]));
const entries = book.entries.map(([form, place, terms, ...words]) => {
  const [price, due, ladder, draws, reason, workings, backing, first, isBlind, asks, units] =
    book.shared[terms].map((at) => book.shared[at]);
  const values = Object.fromEntries(book.forms[form].fields.map((field, at) => [field.name, book.shared[words[at]]]));
  const refusal = reason.replaceAll("\ue000", () => placeNames.get(place) ?? "that province");
  return { form, place, values, price, due, ladder, draws, refusal, workings, backing, first, isBlind, asks, units };
});

function newLine(form, values = {}, units = []) {
  return { form, values, units, bid: [], backing: [], agent: "", realm: false, branch: "", repeats: false, condition: null };
}

// What only stood in for the player's own words is left blank.
function lineOf(entry) {
  const values = { ...entry.values };
  for (const field of book.forms[entry.form].fields) {
    if (entry.asks.includes(field.name) && isProse(field)) values[field.name] = "";
  }
  // A form that sets something opens on how it is set, unless the entry says otherwise.
  for (const name of Object.keys(inForce(book.forms[entry.form], entry))) if (!values[name] && !entry.place) delete values[name];
  return newLine(entry.form, values, entry.units);
}

const isProse = (field) => field.kind === "text" || field.kind === "letter";
const isAim = (field) => field.names === "provinces" || field.names === "regents";
const isAmount = (field) => field.kind === "number" || field.kind === "money";

function amountsIn(text = "") {
  const parts = text.split(" and ").map((part) => [parseFloat(part), part.slice(part.indexOf(" ") + 1)]);
  return book.units.map((unit) => parts.find((part) => part[1] === unit)?.[0] ?? 0);
}

function differences(line, entry) {
  const differs = (field) =>
    isProse(field) && entry.asks.includes(field.name)
      ? false
      : (line.values[field.name] || "") !== entry.values[field.name];
  return book.forms[line.form].fields.filter(differs);
}

// The entry that is most like the line. A refusal of some other choice says nothing about this one.
function nearest(line) {
  const distance = (entry) => {
    const fields = differences(line, entry);
    const weight = (field) => (isAmount(field) ? 0.1 : isAim(field) ? 3 : 1);
    return fields.length && entry.refusal ? Infinity : fields.reduce((n, field) => n + weight(field), 0);
  };
  const scored = entries.filter((entry) => entry.form === line.form).map((entry) => [distance(entry), entry]);
  return scored.reduce((best, one) => (one[0] < best[0] ? one : best), [Infinity, null])[1];
}

// What the line's larger or smaller amounts add to the entry's price.
function growth(line, entry) {
  const form = book.forms[line.form];
  const added = differences(line, entry).filter((field) => form.grows?.[field.name]).map((field) => {
    const [now, then] = [line, entry].map((one) => one.values[field.name] || field.usual || "0");
    const step = form.grows[field.name];
    if (field.kind === "money") return sum(amountsIn(now), scaled(amountsIn(then), -1));
    return step === "times" ? scaled(entry.price, now / then - 1) : scaled(step, now - then);
  });
  return sum(...added);
}

function quoteOf(line) {
  const [form, entry] = [book.forms[line.form], nearest(line)];
  const draws =
    form.agents?.find(([name]) => name === line.agent)?.[1] ?? (line.realm ? form.realm : entry?.draws);
  const isElsewhere = entry && differences(line, entry).some(isAim);
  // One march says nothing about the price of another.
  if (!entry || (isElsewhere && form.on === "units")) {
    const usual = form.isFree ? [[]] : Object.keys(book.pools).slice(0, 1).map((pool) => [pool]);
    const price = sum(form.cost ?? [], line.bid);
    return { price, due: price, draws: draws ?? usual, workings: [], backing: [] };
  }
  const isSame = !differences(line, entry).length;
  const backing = isSame ? entry.backing : [];
  const help = backing.filter(([source]) => line.backing.includes(source)).map(([, steps]) => steps);
  const steps = [...line.bid, ...help].reduce((n, one) => n + (one || 0), 0);
  const more = sum(growth(line, entry), line.bid);
  return {
    entry, draws, backing,
    first: !isElsewhere && entry.first,
    isExact: isSame && !line.agent && !line.realm,
    price: sum(entry.price, more),
    due: sum(entry.due, more),
    chance: entry.ladder[Math.min(steps, entry.ladder.length - 1)],
    refusal: entry.refusal,
    workings: isSame ? entry.workings : [],
  };
}

function quoteText({ entry, isExact, price, chance }) {
  if (!entry) return price.some(Boolean) ? `at least ${moneyText(price)}` : "No quote";
  const terms = [moneyText(price) || "no cost", chance !== undefined && `${chance}%`].filter(Boolean).join(" · ");
  return (isExact && !entry.isBlind) || terms === "no cost" ? terms : `about ${terms}`;
}
