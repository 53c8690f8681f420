// One control for each kind of field. Each keeps `holder.values` in the words of an order, and calls `changed`.
const MOST_UNFOLDED = 7;
const MOST_LISTED = 15;
const MORE = "\n";
const LINE_BREAK = " ¶ "; // An order is one line.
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

// The likely choices, and the rest on request.
function addChooser(parent, field, holder, blank, value, onchange) {
  const select = add(parent, "select");
  const fill = (isWhole) => {
    const groups = choiceGroups(field, holder, value);
    select.replaceChildren();
    if (blank) add(select, "option", blank, { value: "" });
    for (const { title, choices } of groups.filter((group) => group.choices.length && (isWhole || !group.isRest))) {
      const group = title ? add(select, "optgroup", "", { label: title }) : select;
      for (const [word, label] of choices) add(group, "option", label, { value: word });
    }
    const hasMore = !isWhole && groups.some((group) => group.isRest && group.choices.length);
    if (hasMore) add(select, "option", field.names === "provinces" ? "Somewhere else…" : "Someone else…", { value: MORE });
    select.value = value;
  };
  select.onchange = () => {
    if (select.value !== MORE) return onchange((value = select.value), select);
    fill(true);
    say("The list now has them all.");
  };
  fill(false);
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

// Each choice is in the first group that has it. A line's form shows first what it has quotes for.
function choiceGroups(field, holder, value) {
  const given = value ? [value] : [];
  if ("choices" in field) {
    const choices = book.choices[field.choices];
    return [{ choices: choices.some(([word]) => word === value) ? choices : [...given.map((word) => [word, word]), ...choices] }];
  }
  const legal = entries.filter((entry) => entry.form === holder.form && !entry.refusal).map((entry) => entry.values[field.name]);
  const land = (ids) => provinces.filter((p) => ids.includes(p.id) && !data.seas.includes(p.id)).map(wordFor);
  const others = book.regents.length > MOST_LISTED ? book.met : book.regents;
  const groups = field.names === "regents"
    ? [["", [...given, ...others, ...legal.filter((word) => word !== book.me)]], ["Others", [...book.regents, ...(field.mayBeMe ? [book.me] : [])], true]]
    : [
      ["Your lands", land(book.home)],
      ["Nearby", [...land(book.abroad), ...given, ...legal.filter((word) => provinces.some((p) => wordFor(p) === word))]],
      ["Elsewhere", land(provinces.map((p) => p.id)), true],
      ["Seas", provinces.map(wordFor), true],
    ];
  const seen = new Set([""]);
  return groups.map(([title, words, isRest]) => {
    const fresh = words.filter((word) => !seen.has(word) && seen.add(word));
    return { title, isRest, choices: fresh.sort(new Intl.Collator().compare).map((word) => [word, word]) };
  });
}

const CONTROLS = {
  one(parent, field, value, set, holder) {
    addChooser(addRow(parent, field.label), field, holder, !field.usual && (field.optional ? "—" : "Choose…"), value, set);
  },
  several(parent, field, value, set, holder) {
    const [row, chosen] = [addRow(parent, field.label, "div"), value ? [value] : []];
    const chips = add(row, "div", "", { className: "buttons" });
    const refresh = () => {
      chips.replaceChildren();
      chosen.forEach((word, at) => addButton(chips, `${word} ✕`, () => (chosen.splice(at, 1), refresh(), set(listed(chosen)))));
    };
    addChooser(row, field, holder, "Add…", "", (word, select) => {
      if (word && !chosen.includes(word)) chosen.push(word);
      select.value = "";
      refresh();
      set(listed(chosen));
    }).ariaLabel = field.label;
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
    input.value = value.replace(/ ?¶ ?/g, "\n");
    input.oninput = () => {
      // In an order, a plain "#" would begin a comment.
      const lines = input.value.trim().replaceAll("#", "＃").split("\n").join(LINE_BREAK);
      set(lines.replace(/[\s\p{Cc}]+/gu, " ").trim().slice(0, LONGEST[field.kind]));
    };
  },
};

// How things are set now for the line's province or troops, or else for the regent.
function inForce(form, line) {
  const place = form.fields.find((field) => field.names === "provinces");
  const subject = line.units?.[0] ?? (place && line.values[place.name]);
  return form.inForce?.[subject || ""] ?? {};
}

// What only tells one offer from another is not asked unless an answer on this page needs it.
function isNeedless(form, field, holder) {
  const answers = book.topics.flat().map((at) => entries[at]).filter((entry) => book.forms[entry.form] === form);
  const isPointer = field.optional && field.kind === "one" && form.on === "regent" && form.fields.length <= MOST_UNFOLDED;
  return isPointer && answers.length > 0 && ![holder, ...answers].some((one) => one.values[field.name]);
}

// A blank form opens on what is in force, and follows its subject until the player sets those fields.
function addFields(parent, form, holder, changed) {
  const [box, setByHand] = [add(parent, "div"), new Set(Object.keys(holder.values))];
  const unset = () => Object.entries(inForce(form, holder)).filter(([name]) => !setByHand.has(name));
  const isSpare = (field) => field.optional && !holder.values[field.name];
  const isFolded = (field) => form.fields.length > MOST_UNFOLDED && isSpare(field);
  const fields = form.fields.filter((field) => !isNeedless(form, field, holder));

  function draw() {
    Object.assign(holder.values, Object.fromEntries(unset()));
    box.replaceChildren();
    const [open, more] = [add(box, "div"), fields.some(isFolded) && add(box, "details")];
    if (more) add(more, "summary", "Terms to add");
    for (const field of fields) {
      const set = (word) => {
        holder.values[field.name] = word === field.usual ? "" : word;
        setByHand.add(field.name);
        if (unset().some(([name, now]) => now !== (holder.values[name] ?? ""))) draw();
        changed();
      };
      const value = holder.values[field.name] || field.usual || "";
      (CONTROLS[field.kind] ?? CONTROLS.text)(isFolded(field) ? more : open, field, value, set, holder);
    }
  }
  draw();
}

const lacking = (form, values) => form.fields.find((field) => !field.optional && !values[field.name]);
