/** The foot of every tab: answers, Undo and Redo, and the command line. */

/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { iconButton, twoLineButton } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { t } from "../../language.js";
import { textOf } from "../../news.js";

const ANNOUNCEMENTS_KEPT = 10;

/**
 * The command line comes last, so that Tab and Enter from it can press nothing.
 * @param {Session} session
 * @param {Table} table
 * @param {Child} commandLine
 */
export function footer(session, table, commandLine) {
  return h(
    "footer.foot",
    {},
    h("div.unseen", { role: "log", "aria-label": t("Changes") }, announcements(session)),
    notices(session),
    table.isGm &&
      h(
        "div.command-bar",
        { id: "command-bar", tabindex: -1 },
        stepButton(session, "undo", t("Undo"), t("Nothing to undo")),
        stepButton(session, "redo", t("Redo"), t("Nothing to redo")),
        turnButton(session, table),
        commandLine,
      ),
  );
}

/**
 * For screen readers: what has happened since the page opened.
 * @param {Session} session
 */
function announcements({ story, firstSeq = 0 }) {
  return story.moments
    .filter(({ seq }) => seq > firstSeq)
    .slice(0, ANNOUNCEMENTS_KEPT)
    .reverse()
    .map(({ seq, cards, text }) => h("p", { key: seq }, textOf(cards) || text));
}

/**
 * @param {Session} session
 * @param {"undo" | "redo"} verb
 * @param {string} label
 * @param {string} otherwise
 */
function stepButton(session, verb, label, otherwise) {
  const step = session.table?.[verb];
  return twoLineButton(label, step?.text ?? otherwise, () => session.step(verb), {
    disabled: !step,
  });
}

/**
 * @param {Session} session
 * @param {Table} table
 */
function turnButton(session, table) {
  if (!table.tracker) return undefined;
  const { round, current = "" } = table.tracker;
  let now = round ? t("Round {round}", { round }) : t("Starts a combat");
  if (table.creature(current))
    now = t("Round {round}: {name}", { round, name: table.nameOf(current) });
  return twoLineButton(t("Next turn"), now, () => session.command("next"), {
    "data-look": "primary",
  });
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
      !sender.isStalled && iconButton("failure", t("Dismiss"), () => sender.dismiss()),
    ),
  );
  return h("div", { role: "alert" }, shown);
}
