/** Keeps the page drawn: after anything that the user does, and whenever `redraw` is called. */

/** @import {Child} from "./dom.js" */

import { h, patch } from "./dom.js";

const PRESS_MS = 3_000;
const INPUT_EVENTS = ["click", "input", "change", "submit", "keydown", "focusin", "focusout"];

/** @type {() => Child[]} */
let view = () => [];
let isDue = false;
/** @type {{id: string, until: number} | undefined} The part that was last pressed. */
let pressed;

/** @param {() => Child[]} page */
export function mount(page) {
  view = page;
  for (const type of INPUT_EVENTS) document.addEventListener(type, redraw);
  for (const type of ["click", "change"]) document.addEventListener(type, notePress);
  redraw();
}

/** @param {Event} event */
function notePress({ target }) {
  const id = /** @type {Element} */ (target).closest("[data-keeps-place]")?.id;
  pressed = id ? { id, until: performance.now() + PRESS_MS } : undefined;
}

/**
 * Of a part that is taller than the room, its top.
 * @param {string} id
 */
export function bringIntoView(id) {
  pressed = undefined;
  afterDrawing(() => {
    const part = document.getElementById(id);
    for (const each of [part, part?.firstElementChild]) each?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {() => void} act */
export function afterDrawing(act) {
  redraw();
  setTimeout(act);
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  // Not an animation frame: a hidden tab gets none, and its title must still warn of a death.
  setTimeout(() => {
    isDue = false;
    keepingPlace(() => keepingFocus(() => patch(document.body, h("body", {}, view()).children)));
    measureBars();
  });
}

/** The header and the footer grow with what they say, and scrolling must keep clear of them. */
function measureBars() {
  for (const bar of ["top", "foot"]) {
    const height = document.querySelector(`.${bar}`)?.clientHeight ?? 0;
    document.documentElement.style.setProperty(`--${bar}-height`, `${height}px`);
  }
}

/**
 * A part with `data-keeps-place` that was just pressed stays under the finger, wherever it goes.
 * @param {() => void} draw
 */
function keepingPlace(draw) {
  const id = pressed && performance.now() < pressed.until ? pressed.id : "";
  const top = () => document.getElementById(id)?.getBoundingClientRect().top ?? Number.NaN;
  const before = top();
  draw();
  const moved = Math.round(top() - before);
  if (moved) scrollBy(0, moved);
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
