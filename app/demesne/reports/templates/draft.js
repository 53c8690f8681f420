// The turn's lines: keeping them between visits, and counting the money and actions that they take.
const DRAFT_KEY = `demesne ${book.subject}`;
const UNQUOTED = `This page has no quote for just this choice${
  book.isFullyQuoted ? "" : ", and few at all until the GM names this regent's player"
}. It is checked when the GM takes it in.`;
const draft = { lines: [], own: "", isKept: true };

// Forms are kept by name, as a page that is written again in the same turn may number them afresh.
function saveDraft() {
  const lines = draft.lines.map((line) => ({ ...line, form: book.forms[line.form].id }));
  try {
    localStorage.setItem(DRAFT_KEY, JSON.stringify({ lines, own: draft.own }));
  } catch {
    draft.isKept = false;
  }
}

function loadDraft() {
  try {
    const { lines = [], own = "" } = JSON.parse(localStorage.getItem(DRAFT_KEY)) ?? {};
    const numbered = lines.map((line) => ({ ...line, form: book.forms.findIndex((form) => form.id === line.form) }));
    Object.assign(draft, { own, lines: numbered.filter((line) => line.form >= 0) });
  } catch {
    draft.isKept = false;
  }
}

// Where the line and the branches under it end.
function endOfBranches(at) {
  const next = draft.lines.findIndex((line, index) => index > at && !line.branch);
  return next < 0 ? draft.lines.length : next;
}

function subjectsOf(line, quote) {
  const named = book.forms[line.form].fields.filter((field) => field.names).map((field) => line.values[field.name]);
  const place = quote.isExact && provinces.find((p) => p.id === quote.entry.place)?.name;
  return [...named, place, ...line.units].filter(Boolean);
}

// Why the other line may change this one's quote, or nothing.
function bearing(other, row) {
  const [form, own] = [book.forms[other.line.form], book.forms[row.line.form]];
  if ([form, own].some((one) => one.id === "letter") || form.id === "defend") return "";
  const shared = other.subjects.find((subject) => row.subjects.includes(subject));
  if (shared) return `also concerns ${typeof shared === "number" ? `unit ${shared}` : shared}`;
  if (form === own) return `is also ${form.name}`;
  if (form.on === "regent" && !other.subjects.length) return `(${form.name}) bears on your whole domain`;
  return Object.keys(book.pools).length ? "" : `(${form.name}) changes your realm as well`;
}

// The first set of pools with room pays. An Otherwise shares the action of its If.
function takeAction(row, earlier, left) {
  const { line, quote } = row;
  const [form, above] = [book.forms[line.form], earlier.at(-1)];
  const canUse = (other) => other.pools && quote.draws.some((pools) => String(pools) === String(other.pools));
  const joins = (other) =>
    other.line.form === line.form && other.line.agent === line.agent && (line.realm ? other.line.realm : form.joins);
  const shared = line.branch === "otherwise" && above && canUse(above) ? above : earlier.filter(joins).find(canUse);
  if (shared) return shared.pools;
  const counted = (pools) => pools.filter((pool) => pool in left);
  const hasRoom = (pools) => pools.every((pool) => left[pool] >= form.rounds);
  const pools = quote.draws.find(hasRoom) ?? quote.draws.find((some) => !counted(some).length && !quote.draws[1]);
  for (const pool of counted(pools ?? [])) left[pool] -= form.rounds;
  return quote.draws.length ? pools : [];
}

// Each line with its quote, its `fault` if it would be refused, and its `doubt` if the quote may not hold.
function tally(lines) {
  const left = Object.fromEntries(Object.entries(book.pools).map(([id, [, size]]) => [id, size]));
  const rows = [];
  let funds = book.funds;
  for (const line of lines) {
    const [quote, above] = [quoteOf(line), rows.at(-1)];
    const row = { line, quote, subjects: subjectsOf(line, quote) };
    const spare = (line.branch === "otherwise" && above?.covered) || [];
    row.covered = quote.due.map((amount, at) => Math.max(amount, spare[at] || 0));
    funds = sum(funds, spare, scaled(row.covered, -1));
    row.pools = takeAction(row, rows, left);
    const short = funds.map((amount, at) => (quote.due[at] > 0 ? Math.max(-amount, 0) : 0));
    row.fault =
      (line.branch && !above && "It follows no order.") ||
      (line.branch === "otherwise" && !above.line.condition && !above.line.branch && "The order above has no If.") ||
      (quote.refusal && !rows.length && !line.condition && quote.refusal) ||
      (!row.pools && "No action is left for it.") ||
      (short.some(Boolean) && !line.condition && `You are ${moneyText(short)} short.`);
    row.doubt =
      (quote.refusal && `Refused as things stand: ${quote.refusal} Only an earlier order or its If can change that.`) ||
      (short.some(Boolean) && `As things stand you are ${moneyText(short)} short.`) ||
      (!quote.isExact && book.forms[line.form].id !== "letter" && UNQUOTED) ||
      (quote.entry.first && !rows.some((other) => lineText(other.line) === quote.entry.first) &&
        `It is quoted as coming after "${quote.entry.first}".`) ||
      (quote.entry.isBlind && "The odds rest on a level that you do not know.");
    rows.push(row);
  }
  rows.forEach((row, at) => {
    // A later line that takes no action may be carried out sooner.
    const why = rows.map((other, index) => (index < at || (index > at && !other.pools?.length)) && bearing(other, row));
    const cause = why.findIndex(Boolean);
    row.doubt ||= cause >= 0 && `Order ${cause + 1} ${why[cause]}, so this one's cost or odds may turn out different.`;
    row.doubt ||= row.line.condition && quoteText(row.quote) !== "no cost" && "These are today's cost and odds. They may be different once its If comes true.";
  });
  return { rows, funds, left };
}

function ordersText() {
  return `${[book.heading, ...draft.lines.map(lineText), draft.own.trim()].filter(Boolean).join("\n")}\n`;
}
