// Moving, zooming and colouring the map.
const svg = byId("land");
const provinces = data.provinces.map(([id, name, x, y, ...details]) => ({
  id, name, x, y,
  details: details.map((at) => data.details[at]).map(([label, text]) => [data.labels[label], text]),
  area: add(byId("areas"), "use"),
}));
// An outline is a link, or else a path in which most numbers are single letters, counted from "O".
const outlines = add(svg, "defs");
provinces.forEach((p, index) => {
  const outline = data.areas[index];
  if (outline[0] === "#") return p.area.setAttribute("href", outline);
  const unpack = (letter, number) => (letter === "!" ? "M0 0m" : `${number ?? letter.charCodeAt(0) - "O".charCodeAt(0)} `);
  const path = add(outlines, "path", "", { id: `area${p.id}` });
  path.setAttribute("d", outline.replace(/~(-?\d+)~|./g, unpack));
  p.area.setAttribute("href", `#${path.id}`);
});
const NAMED_FROM = 0.74; // The least zoom at which provinces are named.
const COVERED = 80; // The pixels of height that the search and the buttons cover.
const view = { x: 0, y: 0, scale: 1 };
let drawing = 0;

function scaleFor([, , width, height]) {
  return Math.min(svg.clientWidth / width, Math.max(svg.clientHeight - COVERED, COVERED) / height);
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

// A domain too wide to be named all at once opens on its thickest part.
function goHome() {
  const [left, top, width, height] = data.home;
  const isAtHome = (p) => p.x >= left && p.x <= left + width && p.y >= top && p.y <= top + height;
  const own = provinces.filter((p) => data.domain.includes(p.id) && isAtHome(p));
  if (!own.length || scaleFor(data.home) >= NAMED_FROM) return fit(data.home);
  const [across, down] = [svg.clientWidth, svg.clientHeight].map((side) => (side * 0.42) / NAMED_FROM);
  const near = (p) => own.filter((q) => Math.abs(q.x - p.x) < across && Math.abs(q.y - p.y) < down);
  const most = own.map(near).reduce((best, some) => (some.length > best.length ? some : best));
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  look(middle(most.map((p) => p.x)), middle(most.map((p) => p.y)), NAMED_FROM);
}

function colour(mode) {
  const fillOf = (index) => mode.colours[mode.fills.charCodeAt(index) - "A".charCodeAt(0)];
  provinces.forEach((p, index) => p.area.setAttribute("fill", fillOf(index) || "transparent"));
  svg.classList.toggle("tinted", mode.fills.length > 0);
  byId("changed").style.display = mode.fills.length ? "none" : "";
  byId("legend").replaceChildren();
  if (!mode.fills.length && data.changed.length) {
    const entry = add(byId("legend"), "span");
    add(entry, "i").className = "changed";
    entry.append("Changed last turn");
  }
  for (const [fill, name] of mode.legend) {
    const entry = add(byId("legend"), "span");
    add(entry, "i").style.background = fill;
    entry.append(name);
  }
}

// One finger drags, two pinch, and a press that barely moves is a tap.
const pointers = new Map();
let press = null;
let tapped = null;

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
    tapped = ending === "pointerup" && press?.moved < 8 && provinces.find((p) => p.area === press.target);
    pointers.delete(event.pointerId);
    press = null;
  });
}
// Not before the click, which would otherwise land on whatever the tap brings up.
svg.addEventListener("click", () => tapped && choose(tapped));
svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY) / 60, 0.22)), event);
}, { passive: false });

byId("in").onclick = () => zoom(1.6);
byId("out").onclick = () => zoom(1 / 1.6);
byId("home").onclick = goHome;
byId("whole").onclick = () => fit(data.whole);
byId("mode").onchange = () => colour(data.modes[byId("mode").selectedIndex]);
addEventListener("resize", () => look(view.x, view.y, view.scale));

for (const mode of data.modes) add(byId("mode"), "option", mode.name);
for (const p of provinces.filter((p) => data.changed.includes(p.id))) {
  add(byId("changed"), "use").setAttribute("href", p.area.getAttribute("href"));
}
// Far provinces come without their close lettering, and a realm's name may crowd out one of the domain.
const plain = new Set(data.plain);
for (const lettering of [...byId("names").children].filter((one) => one.dataset.zoom >= NAMED_FROM)) {
  const names = [...lettering.querySelectorAll("text")].map((text) => text.textContent).join(" ");
  const isUnnamed = (p) => plain.has(p.id) || (data.domain.includes(p.id) && !names.includes(p.name));
  for (const p of provinces.filter(isUnnamed)) {
    const name = add(lettering, "text", p.name);
    for (const axis of "xy") name.setAttribute(axis, p[axis] * lettering.dataset.zoom);
    name.setAttribute("class", "plain");
  }
}
byId("home").hidden = !data.domain.length;
svg.classList.add("live");
colour(data.modes[0]);
goHome();
draw();
