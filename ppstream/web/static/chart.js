// Sightings per million tokens, as one column for each month.

import { h, muted, svg, table, whenSized } from "./dom.js";
import { monthName, number, plural } from "./format.js";

const HEIGHT = 190;
const MARGIN = { top: 10, bottom: 24, left: 46 };
const LABEL_WIDTH = 78;

let tableIsOpen = false; // outlives the redrawing that new counts bring

const serial = (month) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5));

export function trendChart({ months }) {
  const peak = months.reduce((best, each) => (each.per_million > best.per_million ? each : best));
  if (!peak.per_million) return muted("No dated sentence has this pair.");
  const caption =
    `Sightings per million tokens. Highest in ${monthName(peak.month)}: ${number(peak.per_million)}.`;
  const canvas = svg("svg", { class: "chart", height: HEIGHT, role: "img", "aria-label": caption });
  const numbers = table("Trend by month", [
    { title: "Month", cell: (row) => row.month },
    { title: "Sightings", kind: "number", cell: (row) => number(row.sightings) },
    { title: "Tokens", kind: "number", cell: (row) => number(row.tokens) },
    { title: "Per million", kind: "number", cell: (row) => number(row.per_million) },
  ], months);
  return [
    muted(caption),
    whenSized(h("div", {}, canvas), (width) => canvas.replaceChildren(...plot(months, peak, width))),
    h("details", { open: tableIsOpen ? "" : null, toggle: ({ target }) => (tableIsOpen = target.open) },
      h("summary", { "data-key": "numbers" }, "As a table"), h("div", { class: "scrolls" }, numbers)),
  ];
}

/** Round values from zero to at least `highest`. */
function ticksUpTo(highest) {
  const unit = 10 ** Math.floor(Math.log10(highest / 4));
  const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= highest / 4);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, at) => at * step);
}

function plot(months, peak, width) {
  const ticks = ticksUpTo(peak.per_million);
  const floor = HEIGHT - MARGIN.bottom;
  const y = (value) => floor - (value / ticks.at(-1)) * (floor - MARGIN.top);
  // Months with no text keep their place, so that the axis is true to time.
  const first = serial(months[0].month);
  const slot = (width - MARGIN.left) / (serial(months.at(-1).month) - first + 1);
  const x = (month) => MARGIN.left + (serial(month) - first + 0.5) * slot;
  const thickness = Math.max(1, Math.min(44, slot * 0.75));

  const grid = ticks.map((value) => [
    svg("line", { x1: MARGIN.left, x2: width, y1: y(value), y2: y(value) }),
    svg("text", { x: MARGIN.left - 7, y: y(value) + 4, "text-anchor": "end" },
      value.toLocaleString("en", { notation: "compact" })),
  ]);
  const columns = months.map((row) =>
    svg("rect", {
      class: row === peak ? "peak" : null,
      x: x(row.month) - thickness / 2,
      y: y(row.per_million),
      width: thickness,
      height: floor - y(row.per_million),
      rx: Math.min(3, thickness / 4),
    }, svg("title", {}, `${monthName(row.month)}: ${number(row.per_million)} per million, `,
      plural(row.sightings, "sighting"))));
  let free = 0;
  const labels = months.flatMap(({ month }) => {
    if (x(month) < free || x(month) > width - LABEL_WIDTH / 3) return [];
    free = x(month) + LABEL_WIDTH;
    return svg("text", { x: x(month), y: HEIGHT - 6, "text-anchor": "middle" }, monthName(month));
  });
  return [...grid.flat(), ...columns, ...labels];
}
