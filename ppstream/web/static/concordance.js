// One entry of a profile: a page of its sentences, and its trend.

import { href } from "./address.js";
import { get, withQuery } from "./api.js";
import { trendChart } from "./chart.js";
import { h, link, muted } from "./dom.js";
import { exampleList, marked, origin } from "./examples.js";
import { number } from "./format.js";

const PAGE = 10;
const ORDERS = ["quotable", "date", "source", "left", "match", "right"];
const CASES = { "": "all", acc: "acc", dat: "dat", gen: "gen", none: "not shown" };
const UNITS = ["day", "week", "month"];

/** `state` is the word view's, with the entry's `lemma` and `kind`. */
export async function entryDetail(state, lang) {
  const { kind, preposition, source, since, until, sort = "quotable", by = "month" } = state;
  // With `after`, the word is the phrase's noun, and any word its head.
  const [lemma, object] = state.after ? ["_", state.lemma] : [state.lemma, state.object];
  const entry = { word: lemma, kind, preposition, object, exact: true, source, since, until };
  const wanted = { ...entry, case: state.case, sort };
  const offset = PAGE * (Math.max(1, parseInt(state.page) || 1) - 1);
  const [chart, { total, lines }] = await Promise.all([
    // Of all time, or a rise could not be seen. A store with no dates has sentences all the same.
    get("trend", { ...entry, by, since: undefined, until: undefined }).then(trendChart, (error) => muted(error.message)),
    get("concordance", { ...wanted, offset, limit: PAGE }),
  ]);
  // A control keeps its key whatever the state is, and so its focus and its place.
  const control = (key, change, isCurrent, text) =>
    link(href("word", { ...state, page: null, ...change }),
      { "data-key": key, "aria-current": isCurrent ? "true" : null }, text);
  const choices = (title, name, values, chosen) =>
    h("span", { class: "chips", role: "group", "aria-label": title }, h("span", { class: "muted" }, title),
      values.map(([value, text]) => control(`${name} ${value}`, { [name]: value }, value === chosen, text)));
  const page = offset / PAGE + 1;
  const phrase = h("span", { lang }, [!state.after && lemma, preposition, object].filter(Boolean).join(" "));
  return h("div", { class: "columns", id: "detail" },
    h("section", {},
      h("h2", {}, "Sentences with ", phrase),
      h("div", { class: "controls" },
        choices("Case", "case", Object.entries(CASES), state.case ?? ""),
        choices("Sort", "sort", ORDERS.map((each) => [each, each]), sort)),
      h("div", { class: "controls" },
        h("span", { class: "count" }, lines.length
          ? `${number(offset + 1)}–${number(offset + lines.length)} of ${number(total)}`
          : `None of ${number(total)}`),
        page > 1 && control("previous", { page: page - 1 }, false, "Previous"),
        offset + PAGE < total && control("next", { page: page + 1 }, false, "Next"),
        total > 0 && h("a", { href: `api/${withQuery("concordance.csv", wanted)}`, download: "" }, "Download all")),
      sort === "quotable" || !lines.length ? exampleList(lines, lang) : inContext(lines, lang)),
    h("section", {},
      h("h2", {}, "Trend of ", phrase.cloneNode(true)),
      h("div", { class: "controls" }, choices("By", "by", UNITS.map((each) => [each, each]), by)),
      chart));
}

/** Each phrase starts in the middle. */
function inContext(lines, lang) {
  const item = (line) => {
    const cut = Array.from(line.left).length;
    return h("li", {},
      h("span", { lang }, marked(line, 0, cut)), h("span", { lang }, marked(line, cut)), origin(line));
  };
  return h("ul", { class: "kwic" }, lines.map(item));
}
