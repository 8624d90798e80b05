// Draws the arrow from each PP to its head: above a line of chunks, or left of a column of them.

import { svg } from "./dom.js";

const ABOVE = { first: 26, step: 17, room: 170 }; // pixels from the words to an arc's crest
const BESIDE = { first: 20, step: 10, room: 64 };
const ARROW = 7;

/** An arc clears every shorter one that it overlaps. */
function assignLevels(arcs) {
  const placed = [];
  for (const arc of arcs.sort((a, b) => a.high - a.low - (b.high - b.low))) {
    const below = placed.filter((other) => other.low < arc.high && arc.low < other.high);
    arc.level = Math.max(-1, ...below.map((other) => other.level)) + 1;
    placed.push(arc);
  }
  return Math.max(0, ...arcs.map((arc) => arc.level));
}

/** Each arc is {from, to, classes, click}, where `from` and `to` are words inside `box`. */
export function drawArcs(box, canvas, wanted) {
  const down = box.classList.contains("down");
  const { first, step, room } = down ? BESIDE : ABOVE;
  const along = (word, shift) => {
    const origin = box.getBoundingClientRect();
    const { left, top, width, height } = word.getClientRects()[0] ?? origin;
    return down ? top - origin.top + height / 2 + shift : left - origin.left + width / 2;
  };
  // A row can send one arc and receive another, so the two keep apart.
  const measure = () => wanted.map((arc) => {
    const [start, end] = [along(arc.from, -5), along(arc.to, 4)];
    return { ...arc, start, end, low: Math.min(start, end), high: Math.max(start, end) };
  });
  const levels = assignLevels(measure());
  const rise = Math.min(step, (room - first) / (levels || 1));
  const depth = wanted.length ? first + levels * rise + 4 : 0;
  box.style.setProperty("--depth", `${depth}px`);

  const arcs = measure(); // again: the room for the arcs may have rewrapped the words
  assignLevels(arcs);
  const point = (at, out) => (down ? `${depth - out} ${at}` : `${at} ${depth - out}`);
  const shape = ({ start, end, level, classes, click }) => {
    const crest = first + level * rise;
    const bend = Math.sign(end - start) * Math.min(down ? 14 : 24, Math.abs(end - start) / 2);
    const shoulder = Math.max(crest - 22, ARROW + 2);
    const d = `M${point(start, 1)} L${point(start, shoulder)}
      Q${point(start, crest)} ${point(start + bend, crest)} L${point(end - bend, crest)}
      Q${point(end, crest)} ${point(end, shoulder)} L${point(end, ARROW)}`;
    const tip = [point(end, 1), point(end - 4.5, ARROW + 2), point(end + 4.5, ARROW + 2)];
    return svg("g", { class: classes, click },
      svg("path", { class: "reach", d }), svg("path", { d }), svg("polygon", { points: tip }));
  };
  const chosenLast = (a, b) => a.classes.includes("chosen") - b.classes.includes("chosen");
  canvas.replaceChildren(...arcs.sort(chosenLast).map(shape));
}
