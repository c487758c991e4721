/** The foot of every tab: answers, Undo and Redo, and the command line. */

/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { iconButton, twoLineButton } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { spelled } from "../../words.js";

/**
 * The command line comes last, so that Tab and Enter from it can press nothing.
 * @param {Session} session
 * @param {Table} table
 * @param {Child[]} controls
 */
export function footer(session, table, ...controls) {
  const said = session.announcements.map(({ seq, text }) => h("p", { key: seq }, text));
  return h(
    "footer.foot",
    {},
    h("div.unseen", { role: "log", "aria-label": "Changes" }, said),
    notices(session),
    table.isGm &&
      h(
        "div.command-bar",
        { id: "command-bar", tabindex: -1 },
        stepButton(session, "undo"),
        stepButton(session, "redo"),
        controls,
      ),
  );
}

/**
 * @param {Session} session
 * @param {"undo" | "redo"} verb
 */
function stepButton(session, verb) {
  const step = session.table?.[verb];
  return twoLineButton(
    spelled(verb),
    step?.text ?? `Nothing to ${verb}`,
    () => session.step(verb),
    { disabled: !step },
  );
}

/** @param {Session} session */
function notices({ sender }) {
  const shown = sender.notices.map(({ text, isProblem }) =>
    h(
      "div.notice",
      { "data-tone": isProblem ? "warning" : "info" },
      icon(isProblem ? "warning" : "info"),
      h(
        "p",
        { tabindex: 0 },
        text.split(/^/m).map((line) => h("span", {}, line)),
      ),
      !sender.isStalled && iconButton("failure", "Dismiss", () => sender.dismiss()),
    ),
  );
  return h("div", { role: "alert" }, shown);
}
