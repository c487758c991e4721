/** What must not be missed, whichever tab is open. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { deathWaits } from "../../table.js";
import { counted, nameOf } from "../../words.js";
import { answers } from "../table/actions.js";
import { gate } from "./gate.js";

const MOST_SHOWN = 2;
const START_IT = "Check that the sidecar is running. This page keeps trying.";
const ENDINGS = new Map([
  ["wrong_key", "It was revoked or cut short, or there is no such table here."],
  ["key_revoked", "It was revoked, or the table was deleted."],
  ["suspended", "Its host has suspended this table. Ask them to resume it."],
  ["too_many_connections", "The table has too many connections. Close another window."],
  ["too_many_attempts", "Too many wrong keys came from here. This page will try again shortly."],
  ["unavailable", "The sidecar cannot reach its store. Its log says why. This page keeps trying."],
]);

/**
 * @param {Session} session
 * @param {Table} table
 */
export function alerts(session, table) {
  const waiting = table.isGm ? table.creatures.filter(deathWaits) : [];
  const others = waiting.length - MOST_SHOWN;
  return h(
    "div",
    { role: "alert" },
    !session.isLive &&
      banner(
        "unlinked",
        `The link is down. ${adviceFor(session)}`,
        button("Try now", () => session.link.open()),
      ),
    table.paused &&
      banner(
        "pause",
        "The dying rules are paused. Sheets are followed, and no rule fires.",
        table.isGm && button("Resume", () => session.command("resume")),
      ),
    waiting.slice(0, MOST_SHOWN).map((state) => waitingDeath(session, state)),
    others > 0 && h("p.waiting-death", {}, `And ${counted(others, "more death")} after these.`),
  );
}

/**
 * The whole page, until a first welcome or after a final refusal.
 * @param {Session} session
 */
export function notConnected(session) {
  const { state, ending } = session.link.status;
  if (state === "connecting") return h("main.gate", {}, h("h1", {}, "Opening the table…"));
  if (state === "offline") return gate("The table is out of reach", adviceFor(session));
  const reason = ENDINGS.get(ending?.name ?? "") ?? `${ending?.detail}.`;
  return gate("That link does not open a table", reason);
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
 * @param {Session} session
 * @param {State} state
 */
function waitingDeath(session, state) {
  return h(
    "div.waiting-death",
    { key: state.id },
    icon("dead"),
    h(
      "p",
      {},
      h("bdi", {}, nameOf(state)),
      "'s death waits for you. ",
      h("small", {}, session.story.lastWordOn(state.id)),
    ),
    h("div.buttons", {}, answers(session, state)),
  );
}
