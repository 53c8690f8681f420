// The form of one order. Its quote follows each change.

// `at` is the line's place in the draft, if it is there already.
function openForm(given, at = draft.lines.length) {
  const line = structuredClone(given);
  const [form, earlier] = [book.forms[line.form], draft.lines.slice(0, at)];
  const sheet = add(openScreen(form.name), "form");
  add(sheet, "small", form.help);
  addFields(sheet, form, line, requote);
  const backing = add(sheet, "div");
  addMeans(sheet, form, line, requote);
  addPlan(sheet, line, earlier, requote);
  const [workings, footer] = [add(sheet, "div"), add(sheet, "footer")];
  const prelude = add(footer, "div");
  const [text, warning, last] = [add(footer, "code"), add(footer, "p"), add(footer, "div", "", { className: "buttons" })];
  const terms = add(last, "b", "", { id: "terms" });
  const submit = add(last, "button", at < draft.lines.length ? "Save order" : "Add order", { className: "main" });
  let sources = null;

  function requote() {
    const helpers = quoteOf(line).backing;
    if (sources !== (sources = String(helpers))) addBacking(backing, line, helpers, requote);
    const rows = tally([...earlier, ...preludeOf(line, earlier), line]).rows.slice(earlier.length);
    const [{ quote, doubt }, fault] = [rows.at(-1), rows.find((row) => row.fault)?.fault];
    const absent = lacking(form, line.values) ?? (line.condition && lacking(book.conditions[line.condition.kind], line.condition.values));
    text.textContent = absent ? "" : lineText(line);
    terms.textContent = absent || quote.refusal ? "" : quoteText(quote);
    warning.textContent = absent ? `Fill in: ${absent.label}` : fault || doubt || "";
    warning.className = fault && !absent ? "fault" : "doubt";
    workings.replaceChildren();
    prelude.replaceChildren();
    for (const first of absent ? [] : preludeOf(line, earlier)) add(prelude, "p", `This adds "${lineText(first)}" before it: ${quoteText(quoteOf(first))}.`);
    for (const working of quote.workings) add(workings, "small", working);
    submit.disabled = Boolean(absent || fault);
  }

  sheet.onsubmit = (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    draft.lines.splice(at, 1, ...preludeOf(line, earlier), line);
    draftChanged();
    closeDesk();
    say(`${submit.textContent === "Add order" ? "Added" : "Saved"}: ${deedText(form, line.values).slice(0, 60)}`);
  };
  requote();
}

// The order that this one was quoted together with, unless it is there already.
function preludeOf(line, earlier) {
  const first = !line.branch && !line.condition && quoteOf(line).first;
  const entry = first && entries.find((one) => deedText(book.forms[one.form], one.values) === first);
  return entry && !earlier.some((one) => deedText(book.forms[one.form], one.values) === first) ? [lineOf(entry)] : [];
}

function addBacking(parent, line, helpers, changed) {
  parent.replaceChildren();
  line.backing = line.backing.filter((source) => helpers.some(([one]) => one === source));
  for (const [source] of helpers) {
    addTick(parent, `Support it with my ${source}`, line.backing.includes(source), (isOn) => {
      line.backing = [...line.backing.filter((one) => one !== source), ...(isOn ? [source] : [])];
      changed();
    });
  }
}

function addMeans(parent, form, line, changed) {
  for (const unit of form.bids ?? []) {
    const at = book.units.indexOf(unit);
    const row = add(addRow(parent, `Bid (${unit})`, "div"), "div", "", { className: "buttons bid" });
    const set = (amount) => ((line.bid = sum(line.bid)), (line.bid[at] = Math.max(Number(amount), 0)), changed());
    const step = (by) => () => (set(Number(input.value) + by), (input.value = line.bid[at]));
    addButton(row, "−", step(-1)).ariaLabel = `Bid less ${unit}`;
    const input = addNumber(row, line.bid[at] || 0, { step: 1, max: 1e6, ariaLabel: `Bid (${unit})` }, set);
    addButton(row, "+", step(1)).ariaLabel = `Bid more ${unit}`;
  }
  if (form.agents?.length) {
    const choices = [["", "Me"], ...form.agents.map(([name]) => [name, name])];
    addSelect(addRow(parent, "Done by"), choices, line.agent, (name) => ((line.agent = name), changed()));
  }
  if (form.realm) addTick(parent, "As part of a realm action", line.realm, (isOn) => ((line.realm = isOn), changed()));
}

function addPlan(parent, line, earlier, changed) {
  const [above, count] = [earlier.at(-1), earlier.length];
  const plan = add(parent, "details", "", { open: Boolean(line.condition || line.branch || line.repeats) });
  add(plan, "summary", "If, otherwise, every turn");
  const branches = Object.entries(book.branches).filter(
    ([branch]) => above && (branch !== "otherwise" || above.condition || above.branch || line.branch === branch),
  );
  const when = [["", "This turn"], ["repeats", "Every turn"], ...branches.map(([branch, words]) => [branch, words.replace("that", `order ${count}`)])];
  addSelect(addRow(plan, "When"), when, line.branch || (line.repeats ? "repeats" : ""), (value) => {
    [line.repeats, line.branch] = [value === "repeats", value in book.branches ? value : ""];
    follow();
  });
  const lead = add(plan, "small");
  const kinds = [["", "No condition"], ...book.conditions.map((kind, at) => [at, `If ${kind.name}`])];
  addSelect(addRow(plan, "Condition"), kinds, line.condition?.kind ?? "", (kind) => {
    line.condition = kind ? { kind: Number(kind), values: {}, unless: false } : null;
    follow();
  });
  const details = add(plan, "div");

  function follow(isChange = true) {
    lead.textContent = line.branch && above ? `It follows: ${lineText(above)}` : "";
    details.replaceChildren();
    if (line.condition) {
      addFields(details, book.conditions[line.condition.kind], line.condition, changed);
      addTick(details, "Unless: do it only if that does not happen", line.condition.unless, (isOn) => ((line.condition.unless = isOn), changed()));
    }
    if (isChange) changed();
  }
  follow(false);
}
