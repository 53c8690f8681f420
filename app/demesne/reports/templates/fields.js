// One control for each kind of field. Each keeps `holder.values` in the words of an order, and calls `changed`.
const MOST_UNFOLDED = 7;
const LONGEST = { text: 200, letter: 900 };

function addRow(parent, label, tag = "label") {
  const row = add(parent, tag, "", { className: "field" });
  add(row, "span", label);
  return row;
}

function addSelect(parent, choices, value, onchange) {
  const select = add(parent, "select");
  for (const [word, label] of choices) add(select, "option", label, { value: word });
  select.value = value;
  select.onchange = () => onchange(select.value);
  return select;
}

function addTick(parent, label, checked, onchange) {
  const row = add(parent, "label", "", { className: "tick" });
  const box = add(row, "input", "", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  row.append(label);
  return box;
}

function addNumber(parent, value, limits, onchange) {
  const input = add(parent, "input", "", { type: "number", inputMode: "decimal", min: 0, ...limits, value });
  input.oninput = () => onchange(input.value === "" ? "" : String(Number(input.value)));
  return input;
}

function choicesOf(field) {
  if ("choices" in field) return [...book.choices[field.choices]];
  const words = field.names === "provinces" ? provinces.map(wordFor) : [...book.regents];
  return words.sort(new Intl.Collator().compare).map((word) => [word, word]);
}

const CONTROLS = {
  one(parent, field, value, set) {
    const choices = choicesOf(field);
    if (value && !choices.some(([word]) => word === value)) choices.unshift([value, value]);
    const blank = field.usual ? [] : [["", field.optional ? "—" : "Choose…"]];
    addSelect(addRow(parent, field.label), [...blank, ...choices], value, set);
  },
  several(parent, field, value, set) {
    const [row, chosen] = [addRow(parent, field.label, "div"), value ? [value] : []];
    const chips = add(row, "div", "", { className: "buttons" });
    const refresh = () => {
      chips.replaceChildren();
      chosen.forEach((word, at) => addButton(chips, `${word} ✕`, () => (chosen.splice(at, 1), refresh(), set(listed(chosen)))));
    };
    const select = addSelect(row, [["", "Add…"], ...choicesOf(field)], "", (word) => {
      if (word && !chosen.includes(word)) chosen.push(word);
      select.value = "";
      refresh();
      set(listed(chosen));
    });
    select.ariaLabel = field.label;
    refresh();
  },
  units(parent, field, value, set, line) {
    const isFirst = book.forms[line.form].fields.find((one) => one.kind === "units") === field;
    const chosen = new Set(isFirst && value ? line.units : value.match(/\d+/g)?.map(Number));
    const place = book.troops.find(([id]) => line.units.includes(id))?.[1];
    const row = addRow(parent, field.label, "div");
    for (const [id, , label] of book.troops.filter((unit) => !place || unit[1] === place)) {
      addTick(row, label, chosen.has(id), (isOn) => {
        chosen[isOn ? "add" : "delete"](id);
        const ids = [...chosen].sort((a, b) => a - b);
        const noun = field.noun && `${field.noun}${ids[1] ? "s" : ""} `;
        const quoted = entries.find((e) => e.form === line.form && isFirst && String(e.units) === String(ids));
        if (isFirst) line.units = ids;
        set(ids.length ? quoted?.values[field.name] || noun + listed(ids) : "");
      });
    }
  },
  number(parent, field, value, set) {
    addNumber(addRow(parent, field.label), value, { min: field.min, max: field.max, step: field.step }, set);
  },
  money(parent, field, value, set) {
    const [row, amounts] = [add(addRow(parent, field.label, "div"), "div", "", { className: "buttons" }), amountsIn(value)];
    book.units.forEach((unit, at) => {
      const label = add(row, "label");
      addNumber(label, amounts[at] || "", { step: "any", max: 1e6 }, (text) => {
        amounts[at] = Number(text);
        set(moneyText(amounts, " and "));
      });
      label.append(` ${unit}`);
    });
  },
  flag(parent, field, value, set) {
    addTick(parent, field.label, Boolean(value), (isOn) => set(isOn ? field.yes : ""));
  },
  text(parent, field, value, set) {
    const tag = field.kind === "letter" ? "textarea" : "input";
    const input = add(addRow(parent, field.label), tag, "", { maxLength: LONGEST[field.kind] });
    input.value = value;
    input.oninput = () => set(input.value.replace(/[\s\p{Cc}]+/gu, " ").trim());
  },
};

function addFields(parent, form, holder, changed) {
  const isFolded = (field) => form.fields.length > MOST_UNFOLDED && field.optional && !holder.values[field.name];
  const [open, more] = [add(parent, "div"), form.fields.some(isFolded) && add(parent, "details")];
  if (more) add(more, "summary", "Terms to add");
  for (const field of form.fields) {
    const set = (word) => {
      holder.values[field.name] = word === field.usual ? "" : word;
      changed();
    };
    const value = holder.values[field.name] || field.usual || "";
    (CONTROLS[field.kind] ?? CONTROLS.text)(isFolded(field) ? more : open, field, value, set, holder);
  }
}

const lacking = (form, values) => form.fields.find((field) => !field.optional && !values[field.name]);
