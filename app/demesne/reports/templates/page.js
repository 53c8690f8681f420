// What every part of the page uses. The campaign's words reach the page only as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function add(parent, tag, text = "", properties = {}) {
  const child = Object.assign(document.createElementNS(parent.namespaceURI, tag), properties);
  child.textContent = text;
  return parent.appendChild(child);
}

function addButton(parent, text, onclick, className = "") {
  return add(parent, "button", text, { type: "button", onclick, className });
}

function say(text) {
  byId("toast").textContent = text;
  clearTimeout(say.timer);
  say.timer = setTimeout(() => byId("toast").replaceChildren(), 2500);
}

// So that Back returns here. A mail program's preview may have no history.
function markPlace(state = null) {
  try {
    history.pushState(state, "");
    return true;
  } catch {
    return false;
  }
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#menu summary")) byId("menu").open = false;
});
document.body.classList.add("live");
