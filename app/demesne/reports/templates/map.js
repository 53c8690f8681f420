"use strict";
// Zoom and taps for the map. The campaign's words reach the page only as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const svg = byId("land");
const provinces = data.provinces.map(([id, name, x, y, details], index) => ({
  id, name, x, y, details,
  area: byId("areas").children[index],
}));
const view = { x: 0, y: 0, scale: 1 };
let drawing = 0;

function add(parent, tag, text = "") {
  const child = document.createElementNS(parent.namespaceURI, tag);
  child.textContent = text;
  return parent.appendChild(child);
}

function scaleFor([, , width, height]) {
  return Math.min(svg.clientWidth / width, svg.clientHeight / height);
}

function fit(box) {
  look(box[0] + box[2] / 2, box[1] + box[3] / 2, scaleFor(box));
}

function limited(scale) {
  return Math.min(Math.max(scale, scaleFor(data.whole) * 0.7), Math.max(4, scaleFor(data.home) * 2));
}

function look(x, y, scale) {
  const [left, top, width, height] = data.whole;
  view.x = Math.min(Math.max(x, left), left + width);
  view.y = Math.min(Math.max(y, top), top + height);
  view.scale = limited(scale);
  drawing ||= requestAnimationFrame(draw);
}

// The map point under `about` stays where it is on the screen.
function zoom(factor, about) {
  const frame = svg.getBoundingClientRect();
  const scale = limited(view.scale * factor);
  const shift = about ? 1 / view.scale - 1 / scale : 0;
  const dx = (about?.x ?? 0) - frame.left - frame.width / 2;
  const dy = (about?.y ?? 0) - frame.top - frame.height / 2;
  look(view.x + dx * shift, view.y + dy * shift, scale);
}

function draw() {
  drawing = 0;
  const [width, height] = [svg.clientWidth / view.scale, svg.clientHeight / view.scale];
  svg.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
  // The names were laid out for a few zooms, and grow with the map until the next one's take over.
  const letterings = [...byId("names").children];
  const best = letterings.findLast((one) => one.dataset.zoom <= view.scale * 1.12) ?? letterings[0];
  for (const one of letterings) one.classList.toggle("shown", one === best);
}

function choose(province) {
  byId("chosen").setAttribute("href", province.area.getAttribute("href"));
  byId("details").replaceChildren();
  add(byId("details"), "h3", province.name);
  const list = add(byId("details"), "dl");
  for (let at = 0; at < province.details.length; at += 2) {
    const [label, value] = province.details.slice(at, at + 2);
    if (label !== province.details[at - 2]) add(list, "dt", data.words[label]);
    add(list, "dd", data.words[value]);
  }
}

function colour(mode) {
  provinces.forEach((p, index) => p.area.setAttribute("fill", mode.colours[mode.fills[index]] || "transparent"));
  svg.classList.toggle("tinted", mode.fills.length > 0);
  byId("legend").replaceChildren();
  for (const [fill, name] of mode.legend) {
    const entry = add(byId("legend"), "span");
    add(entry, "i").style.background = fill;
    entry.append(name);
  }
}

// One finger drags, two pinch, and a press that barely moves is a tap.
const pointers = new Map();
let press = null;

svg.addEventListener("pointerdown", (event) => {
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  press = pointers.size === 1 ? { target: event.target, moved: 0 } : null;
});
addEventListener("pointermove", (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const now = { x: event.clientX, y: event.clientY };
  const other = [...pointers.values()].find((pointer) => pointer !== before);
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  pointers.set(event.pointerId, now);
  if (press) press.moved += apart(now, before);
  const step = view.scale * pointers.size;
  look(view.x - (now.x - before.x) / step, view.y - (now.y - before.y) / step, view.scale);
  if (other && apart(before, other)) {
    zoom(apart(now, other) / apart(before, other), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  }
});
for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, (event) => {
    const tapped = ending === "pointerup" && press?.moved < 8 && provinces.find((p) => p.area === press.target);
    if (tapped) choose(tapped);
    pointers.delete(event.pointerId);
    press = null;
  });
}
svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 60, 0.22)), event);
}, { passive: false });

document.addEventListener("click", (event) => {
  const id = Number(event.target.dataset?.province);
  const province = provinces.find((p) => p.id === id);
  if (!province) return;
  event.preventDefault();
  choose(province);
  look(province.x, province.y, Math.max(view.scale, 1.2));
  if (getComputedStyle(byId("map")).position !== "sticky") byId("map").scrollIntoView();
});

byId("in").onclick = () => zoom(1.6);
byId("out").onclick = () => zoom(1 / 1.6);
byId("home").onclick = () => fit(data.home);
byId("whole").onclick = () => fit(data.whole);
byId("mode").onchange = () => colour(data.modes[byId("mode").selectedIndex]);
addEventListener("resize", () => look(view.x, view.y, view.scale));

for (const mode of data.modes) add(byId("mode"), "option", mode.name);
add(byId("details"), "small", "Tap a province to see what is known of it. Drag to move; pinch or scroll to zoom.");
byId("controls").hidden = false;
byId("home").hidden = !data.hasHome;
svg.classList.add("live");
fit(data.home);
draw();
