// Sentences from the store, with the words marked.

import { h, muted } from "./dom.js";
import { slicer } from "./format.js";

export const noSentences = () =>
  muted("There are no sentences yet. Add some with ", h("code", {}, "ppstream ingest FILE"),
    ", and they appear here as they are counted.");

export const exampleList = (examples, lang) =>
  examples.length
    ? h("ul", { class: "examples" }, examples.map((example) => item(example, lang)))
    : muted("No sentence has it with this preposition.");

function item({ text, marks, sure, date, source }, lang) {
  const slice = slicer(text);
  let position = 0;
  const parts = marks.map(([start, end]) => {
    const before = slice(position, start);
    position = end;
    return [before, h("mark", {}, slice(start, end))];
  });
  const name = source.replace(/^\/.*\//, ""); // of a file, without its folders
  const origin = [sure ? "sure" : "ambiguous", date, name].filter(Boolean).join(" · ");
  return h("li", {},
    h("p", { lang }, parts, slice(position)), h("small", { title: source }, origin));
}
