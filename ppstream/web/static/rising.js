// The view of the pairs that rose most in a month.

import { href } from "./address.js";
import { get } from "./api.js";
import { card, h, muted, table } from "./dom.js";
import { noSentences } from "./examples.js";
import { fixed, monthName, number, plural } from "./format.js";

export async function risingView({ month }, stats) {
  const title = "Rising";
  if (stats?.sentences === 0) return { title, content: card(noSentences()) };
  const risers = await get("rising", { month, limit: 25 });
  if (!risers.length) {
    const summary = "No pair rose by more than chance would explain.";
    return { title, content: card(muted(summary)), summary };
  }
  const pair = ({ word, kind, preposition, log_likelihood: score }) => {
    const address = href("word", { word, kind, preposition });
    return [
      h("a", { href: address, lang: stats?.language, "data-key": address }, `${word} ${preposition}`),
      h("i", { class: "meter", "--share": score / risers[0].log_likelihood }),
    ];
  };
  const columns = [
    { title: "Pair", kind: "lead wide", cell: pair },
    { title: "Sightings", kind: "number", cell: (row) => number(row.sightings) },
    { title: "Per million", kind: "number", cell: (row) => fixed(row.per_million, 1) },
    { title: "Before", kind: "number", cell: (row) => fixed(row.per_million_before, 1) },
    { title: "G²", kind: "number", cell: (row) => fixed(row.log_likelihood, 1) },
  ];
  const name = monthName(risers[0].month);
  const content = h("section", { class: "card folding" },
    h("h2", {}, name),
    muted("Against up to twelve months before it, by log-likelihood (G²): a rare pair cannot win ",
      "on a large factor alone."),
    table("Rising pairs", columns, risers, (row) => ({ class: row.kind })));
  return { title, content, summary: `${plural(risers.length, "pair")} rose in ${name}.` };
}
