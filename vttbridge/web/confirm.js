/** Asks before something that cannot be taken back. */

import { button } from "./controls.js";
import { h, patch } from "./dom.js";
import { t } from "./language.js";

/**
 * Cancel has the focus, so a second Enter does no harm.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = document.createElement("dialog");
  dialog.className = "panel stack";
  dialog.ariaLabel = question;
  patch(dialog, [
    h("h2", {}, question),
    h("p", {}, consequence),
    h(
      "div.buttons",
      {},
      button(t("Cancel"), () => dialog.close(), { autofocus: true }),
      button(verb, () => dialog.close(verb), { "data-look": "danger" }),
    ),
  ]);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === verb);
    };
  });
}
