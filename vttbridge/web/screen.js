/** Keeps the page drawn: after anything that the user does, and whenever `redraw` is called. */

/** @import {Child} from "./dom.js" */

import { h, patch } from "./dom.js";

const INPUT_EVENTS = ["click", "input", "change", "submit", "keydown", "focusin", "focusout"];

/** @type {() => Child[]} */
let view = () => [];
let isDue = false;

/** @param {() => Child[]} page */
export function mount(page) {
  view = page;
  for (const type of INPUT_EVENTS) document.addEventListener(type, redraw);
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  // Not an animation frame: a hidden tab gets none, and its title must still warn of a death.
  setTimeout(() => {
    isDue = false;
    keepingFocus(() => patch(document.body, h("body", {}, view()).children));
  });
}

/**
 * When the focused control moves, goes or is disabled, focus stays with it or with the nearest
 * part of the page that held it, such as its creature.
 * @param {() => void} draw
 */
function keepingFocus(draw) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const preventScroll = !focused.matches(":focus-visible");
  const holders = [];
  for (let part = focused.parentElement; part; part = part.parentElement) {
    if (part.id) holders.push(part.id);
  }
  draw();
  for (const heir of [focused, ...holders.map((id) => document.getElementById(id))]) {
    if (document.activeElement?.matches("body, :disabled")) heir?.focus({ preventScroll });
  }
}
