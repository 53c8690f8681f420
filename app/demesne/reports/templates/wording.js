// Putting an order's words in their places, as engine/wording.py does. `values` has only what differs from the usual.
const book = data.orders;
const listed = (words) => (words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words.join(""));
const slotsOf = (parts) => parts.flat().filter((part) => part[0] === "{").map((part) => part.slice(1, -1));
const partsOf = (wording) => wording.match(/\[.*?\]|\S+/g).map((part) => (part[0] === "[" ? part.slice(1, -1).split(" ") : part));
for (const form of [...book.forms, ...book.conditions]) {
  [form.wordings, form.clauses] = [form.wordings.map(partsOf), (form.clauses ?? []).map(partsOf)];
}
// The list of how to write every order is the last on the page, and in the order of the forms.
[...document.querySelectorAll("section ul")].at(-1).querySelectorAll("li").forEach((item, at) => {
  book.forms[at].help = item.querySelector("small")?.textContent ?? "";
});
const wordFor = (province) => book.provinceWords[province.id] ?? province.name;

function phrase(form, values) {
  const given = form.fields.map((field) => field.name).filter((name) => values[name]);
  const words = Object.fromEntries(form.fields.map((field) => [field.name, values[field.name] || field.usual]));
  const inClauses = form.clauses.flatMap(slotsOf);
  const fits = (parts) =>
    slotsOf(parts.filter((part) => !Array.isArray(part))).every((name) => words[name]) &&
    given.every((name) => slotsOf(parts).includes(name) || inClauses.includes(name));
  const chosen = [form.wordings.find(fits) ?? form.wordings[0]];
  for (const clause of form.clauses) {
    const said = chosen.flatMap(slotsOf);
    if (slotsOf(clause).some((name) => given.includes(name) && !said.includes(name))) chosen.push(clause);
  }
  const isSpoken = (part) => !Array.isArray(part) || slotsOf(part).some((name) => given.includes(name));
  const fill = (parts) =>
    parts.filter(isSpoken).flat()
      .map((part) => (part[0] === "{" ? words[part.slice(1, -1)] ?? "" : part))
      .map((piece) => (",:'".includes(piece.slice(0, 1)) ? piece : ` ${piece}`))
      .join("").trim();
  return chosen.map(fill).join(", ");
}

function deedText(form, values) {
  return phrase(form, values).replace(/^./u, (letter) => letter.toUpperCase());
}

// `amounts` has one number for each resource.
function moneyText(amounts, separator = ", ") {
  const parts = book.units.map((unit, at) => amounts[at] && `${Number(amounts[at].toFixed(6))} ${unit}`);
  return parts.filter(Boolean).join(separator);
}

function lineText(line) {
  const plan = [line.branch ? book.branches[line.branch] : line.repeats && "Every turn"];
  if (line.condition) {
    const { kind, values, unless } = line.condition;
    plan.push(`${unless ? "Unless" : "If"} ${phrase(book.conditions[kind], values)}`);
  }
  const pieces = [
    deedText(book.forms[line.form], line.values),
    line.bid.some(Boolean) && `bid ${moneyText(line.bid, " and ")}`,
    line.backing.length && `supported by my ${listed(line.backing)}`,
    line.agent && `by ${line.agent}`,
    line.realm && "as a realm action",
  ];
  return [...plan.filter(Boolean), pieces.filter(Boolean).join(", ")].join(": ");
}
