// Shows the view that the URL names, and keeps it current while the store grows.

import { current, href } from "./address.js";
import { get, Refusal } from "./api.js";
import { h } from "./dom.js";
import { plural } from "./format.js";
import { risingView } from "./rising.js";
import { sentenceView } from "./sentence.js";
import { wordView } from "./word.js";

const POLL_MS = 2000;
const TYPING_PAUSE_MS = 350;
// A view gives {title, content, summary}; the summary is what a screen reader hears.
const VIEWS = { sentence: sentenceView, word: wordView, rising: risingView };

const byId = (id) => document.getElementById(id);
const result = byId("result");
const { text, method } = byId("sentence").elements;

let stats = null;
let shown = null; // the name of the view
let latest = 0; // answers may arrive out of order
let drafting = false; // one spell of typing makes one step of the history
let pause;

async function render({ quietly = false } = {}) {
  const { view, values } = current();
  const ticket = ++latest;
  quietly &&= !result.hasAttribute("aria-busy"); // it overtakes a step of the user's
  if (!quietly) result.setAttribute("aria-busy", "true");
  const page = await VIEWS[view](values, stats).catch((error) => {
    if (!(error instanceof Refusal)) console.error(error);
    return { content: h("p", { class: "problem" }, error.message), summary: error.message };
  });
  if (ticket !== latest) return;
  const focused = document.activeElement?.dataset.key;
  result.replaceChildren(h("div", { class: "stack" }, page.content));
  result.removeAttribute("aria-busy");
  if (focused) {
    const again = result.querySelector(`[data-key="${CSS.escape(focused)}"]`);
    (again ?? byId(view).querySelector("h1")).focus({ preventScroll: true });
  }
  document.title = page.title ? `${page.title} · ppstream` : "ppstream";
  if (quietly) return;
  byId("status").textContent = page.summary ?? "";
  // On a small screen, what a link has opened may lie below the fold.
  if (focused && focused === document.activeElement.dataset.key) revealDetail();
}

function revealDetail() {
  const detail = byId("detail");
  requestAnimationFrame(() => {
    if (detail?.getBoundingClientRect().top > innerHeight - 120) detail.scrollIntoView();
  });
}

function follow() {
  const { view, values } = current();
  clearTimeout(pause);
  drafting = false;
  for (const form of document.forms) form.hidden = form.id !== view;
  for (const field of byId(view).elements) if (field.name) field.value = values[field.name] ?? "";
  for (const link of document.querySelectorAll("nav [data-view]")) {
    link.ariaCurrent = link.dataset.view === view ? "page" : null;
    if (link.ariaCurrent) link.href = href(view, values); // to come back to
  }
  if (shown && shown !== view) {
    result.replaceChildren();
    byId(view).querySelector("h1").focus();
  }
  shown = view;
  render();
}

function submit(form, { draft = false } = {}) {
  clearTimeout(pause);
  const address = href(form.id, Object.fromEntries(new FormData(form)));
  history[drafting || address === location.hash ? "replaceState" : "pushState"](null, "", address);
  document.querySelector(`nav [data-view=${form.id}]`).href = address;
  drafting = draft;
  render();
}

function sizeOf(store) {
  if (!store?.sentences) return [store ? "No sentences yet" : "Cannot read the store"];
  const tokens = h("span", { class: "tokens" }, ` · ${plural(store.tokens, "token")}`);
  return [plural(store.sentences, "sentence"), tokens];
}

/** Returns whether anything has changed. */
async function readStats() {
  const fresh = await get("stats").catch(() => null);
  const changed = JSON.stringify(fresh) !== JSON.stringify(stats);
  stats = fresh;
  byId("stats").className = !fresh ? "down" : fresh.sentences ? "live" : "";
  byId("stats").replaceChildren(...sizeOf(fresh));
  if (fresh && method.length === 1) {
    method.append(...fresh.methods.map((name) => h("option", {}, name)));
    text.lang = fresh.language;
  }
  return changed && fresh !== null;
}

async function poll() {
  if (!document.hidden && (await readStats())) await render({ quietly: true });
  setTimeout(poll, POLL_MS);
}

addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target);
});
method.addEventListener("change", () => submit(method.form));
text.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(() => submit(text.form, { draft: true }), TYPING_PAUSE_MS);
});
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  submit(text.form);
});

await readStats();
addEventListener("hashchange", follow);
follow();
setTimeout(poll, POLL_MS);
