import { h } from "../../dom.js";

/**
 * A tick box, with what it means underneath.
 * @param {string} label
 * @param {string} explanation
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} turn
 */
export function choice(label, explanation, isOn, turn) {
  const box = h("input", {
    type: "checkbox",
    ".checked": isOn,
    onchange: ({ target }) => turn(target.checked),
  });
  return h("label.choice", {}, box, h("span", {}, `${label} `, h("span.quiet", {}, explanation)));
}
