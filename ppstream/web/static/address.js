// A view and its state live in the URL's fragment, as in #/word?word=warten&preposition=auf.

import { given } from "./api.js";

export function href(view, values = {}) {
  const query = String(new URLSearchParams(given(values)));
  return `#/${view === "sentence" ? "" : view}${query && "?"}${query}`;
}

export function current() {
  const [, view, query] = location.hash.match(/^#\/(word|rising)?(?:\?(.*))?$/) ?? [];
  return { view: view ?? "sentence", values: Object.fromEntries(new URLSearchParams(query)) };
}
