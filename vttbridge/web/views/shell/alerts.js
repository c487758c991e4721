/** What must not be missed, whichever tab is open. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { allOf, t, tn } from "../../language.js";
import { deathWaits } from "../../table.js";
import { nameOf } from "../../words.js";
import { gate } from "./gate.js";

const START_IT = t("Check that the sidecar is running. This page keeps trying.");
const ENDINGS = new Map([
  ["wrong_key", t("It was revoked or cut short, or there is no such table here.")],
  ["key_revoked", t("It was revoked, or the table was deleted.")],
  ["suspended", t("Its host has suspended this table. Ask them to resume it.")],
  ["too_many_connections", t("The table has too many connections. Close another window.")],
  ["too_many_attempts", t("Too many wrong keys came from here. This page will try again shortly.")],
  [
    "unavailable",
    t("The sidecar cannot reach its store. Its log says why. This page keeps trying."),
  ],
]);

/**
 * @param {Session} session
 * @param {Table} table
 * @param {(creature: string) => void} showCard
 */
export function alerts(session, table, showCard) {
  return h(
    "div",
    { role: "alert" },
    !session.isLive &&
      banner(
        "unlinked",
        `${t("The link is down.")} ${adviceFor(session)}`,
        button(t("Try now"), () => session.link.open()),
      ),
    table.paused &&
      banner(
        "pause",
        t("The dying rules are paused. Sheets are followed, and no rule fires."),
        table.isGm && button(t("Resume"), () => session.command("resume")),
      ),
    table.isGm && waitingDeaths(table.inTurnOrder.filter(deathWaits), showCard),
  );
}

/**
 * The whole page, until a first welcome or after a final refusal.
 * @param {Session} session
 */
export function notConnected(session) {
  const { state, ending } = session.link.status;
  if (state === "connecting") return h("main.gate", {}, h("h1", {}, t("Opening the table…")));
  if (state === "offline") return gate(t("The table is out of reach"), adviceFor(session));
  const reason = ENDINGS.get(ending?.name ?? "") ?? `${ending?.detail}.`;
  return gate(t("That link does not open a table"), reason);
}

/** @param {Session} session */
function adviceFor({ link }) {
  return ENDINGS.get(link.status.ending?.name ?? "") ?? START_IT;
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Child} action
 */
function banner(name, text, action) {
  const props = { key: name, "data-tone": "warning" };
  return h("div.banner", props, icon(name), h("p", {}, text), action);
}

/**
 * One bar, however many there are. Each is decided on its own card, beside the reason.
 * @param {State[]} waiting
 * @param {(creature: string) => void} showCard
 */
function waitingDeaths(waiting, showCard) {
  const [first] = waiting;
  if (!first) return undefined;
  const text = tn("A death waits for you: {names}", "{count} deaths wait for you: {names}", {
    count: waiting.length,
    names: allOf(waiting.map(nameOf)),
  });
  const decide = button(t("Decide"), () => showCard(first.id));
  return h("div.waiting-death", {}, icon("dead"), h("p", {}, text), decide);
}
