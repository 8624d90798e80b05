// Draws the result again without moving what the reader is looking at.

import { drawSized } from "./dom.js";

const MARGIN = 12; // pixels
const WORTH_SEEING = 260; // of an opened detail

const top = (element) => element.getBoundingClientRect().top;
const isInView = (element) => top(element) >= 0 && top(element) < innerHeight;
const byKey = (result, key) => result.querySelector(`[data-key="${CSS.escape(key)}"]`);

/** Selected text would be lost with its elements. */
export const hasSelection = (result) =>
  !getSelection().isCollapsed && getSelection().containsNode(result, true);

/**
 * Swaps the content. The first of these that is still there stays where it was on the screen:
 * the link that was chosen, the one with the focus, any other in view. Returns the chosen one.
 */
export function swap(result, content, chosenKey) {
  const focusedKey = document.activeElement?.dataset.key;
  const inView = [...result.querySelectorAll("[data-key]")].filter(isInView);
  const rank = ({ dataset: { key } }) => (key === chosenKey ? 0 : key === focusedKey ? 1 : 2);
  const before = inView.sort((a, b) => rank(a) - rank(b)).map((each) => [each.dataset.key, top(each)]);
  const position = scrollY;

  result.replaceChildren(content);
  drawSized();
  scrollTo(0, position);
  const [key, offset] = before.find(([key]) => byKey(result, key)) ?? [];
  if (key && (position > 0 || chosenKey)) scrollBy(0, top(byKey(result, key)) - offset);
  if (focusedKey) {
    const heading = document.querySelector("form:not([hidden]) h1");
    (byKey(result, focusedKey) ?? heading).focus({ preventScroll: true });
  }
  return chosenKey && byKey(result, chosenKey);
}

/** Scrolls to what a link has opened below it, but never so far that the link leaves the screen. */
export function reveal(link) {
  const detail = document.getElementById("detail");
  if (!detail || detail.contains(link)) return;
  const missing = top(detail) + WORTH_SEEING - innerHeight;
  if (missing > 0) scrollBy(0, Math.max(0, Math.min(missing, top(link) - MARGIN)));
}
