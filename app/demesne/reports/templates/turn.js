// The list of the turn's orders, with what is left, and the ways to send it.

function draftChanged() {
  saveDraft();
  showTurn();
}

function showTurn() {
  const { rows, funds, left } = tally(draft.lines);
  const money = book.units.map((unit, at) => `${funds[at]} ${unit}`.replace("-", "−"));
  const pools = Object.entries(book.pools).filter(([, [, , isShown]]) => isShown);
  byId("counter").textContent = `Orders (${rows.length})`;
  add(byId("counter"), "small", `${money.join(", ")} to spend`);
  byId("left").replaceChildren();
  for (const [label, value] of [["Left to spend", money.join(", ")], ...pools.map(([id, [name]]) => [name, `${left[id]} left`])]) {
    const pair = add(byId("left"), "div");
    add(pair, "dt", label);
    add(pair, "dd", value);
  }
  byId("lines").replaceChildren();
  rows.forEach(showLine);
  byId("unkept").hidden = draft.isKept;
  showText();
}

function showLine({ line, quote, fault, doubt }, at) {
  const item = add(byId("lines"), "li", "", { className: line.branch && "branch" });
  add(item, "span", `${at + 1}. ${lineText(line)}`);
  if (fault || doubt) add(item, "p", fault || doubt, { className: fault ? "fault" : "doubt" });
  const buttons = add(item, "div", "", { className: "buttons" });
  add(buttons, "b", quote.refusal ? "" : quoteText(quote));
  const count = endOfBranches(at) - at;
  const above = draft.lines.findLastIndex((other, index) => index < at && !other.branch);
  if (!line.branch && above >= 0) {
    addButton(buttons, "Earlier", () => (draft.lines.splice(above, 0, ...draft.lines.splice(at, count)), draftChanged()));
  }
  addButton(buttons, "Edit", () => openForm(line, at));
  addButton(buttons, "Remove", () => {
    if (count > 1 && !confirm("Remove this order and those that depend on it?")) return;
    draft.lines.splice(at, count);
    draftChanged();
  });
}

function showText() {
  const [subject, body] = [book.subject, ordersText().replaceAll("\n", "\r\n")].map((text) =>
    encodeURIComponent(text.toWellFormed?.() ?? text),
  );
  byId("text").textContent = ordersText();
  byId("mail").href = `mailto:?subject=${subject}&body=${body}`;
}

async function copyText() {
  getSelection().selectAllChildren(byId("text"));
  try {
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(ordersText());
    say("Copied. Paste it in a message to your GM.");
  } catch {
    say("The text is selected: copy it from the browser's menu.");
  }
}

function saveText() {
  const href = URL.createObjectURL(new Blob([ordersText()], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: `${book.subject.replace(/[:/\\]/g, "")}.txt` }).click();
}

for (const [id, title] of [["letter", "Write a letter"], ["propose", "Make an offer"], ["defend", "Standing defence"]]) {
  const form = book.forms.findIndex((one) => one.id === id);
  if (form >= 0) addButton(byId("starts"), title, () => openForm(newLine(form)));
}
byId("any-order").onclick = listForms;
byId("copy").onclick = copyText;
byId("save").onclick = saveText;
byId("own").oninput = () => ((draft.own = byId("own").value), saveDraft(), showText());
addEventListener("storage", () => screens.length || (loadDraft(), showTurn()));
loadDraft();
byId("own").value = draft.own;
byId("own").parentNode.open = Boolean(draft.own);
showTurn();
