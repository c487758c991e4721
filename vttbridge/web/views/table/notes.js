/** What a card remarks on: timers, secrets, and the last thing that was said of its creature. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { t, tn } from "../../language.js";
import { diceOf, textOf } from "../../news.js";
import { hasSecret, urgency } from "../../table.js";
import { duration } from "../../words.js";
import { offeredButton } from "./actions.js";

/**
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 */
export function notes(session, state, table) {
  const { owed = 0, wakes_at: wakesAt, wakes_in: wakesIn, died_at: diedAt } = state;
  const { clock = 0 } = table;
  const wait = wakesAt === undefined ? wakesIn : wakesAt - clock;
  /** @param {string} wanted */
  const offered = (wanted) => {
    const found = state.buttons?.find(({ kind }) => kind === wanted);
    return found && offeredButton(session, found);
  };
  const lines = [
    owed > 0 &&
      !state.awaiting &&
      note(
        "prompt",
        tn("{count} save is due", "{count} saves are due", { count: owed }),
        offered("check"),
      ),
    state.down_by &&
      note(
        "knocked_out",
        t("{feature}: down, not dead", { feature: table.featureName(state.down_by) }),
      ),
    wait !== undefined &&
      note("timer", t("Wakes in {time} of game time", { time: duration(wait) })),
    diedAt !== undefined && state.kind === "pc" && note("timer", timeOfDeath(clock - diedAt)),
    hasSecret(state) && note("secret", t("Players do not know these results")),
    table.hidesSavesOf(state) &&
      note("secret", t("Saves are hidden: these pips are the public ones")),
    state.hidden && note("secret", t("Hidden from players")),
    state.unmet &&
      !state.hidden &&
      note("secret", t("Players have not met them"), offered("reveal")),
    state.ignored && note("pause", t("Ignored: no rule applies")),
    !state.max_hp && !state.hp_hidden && note("warning", t("No maximum HP, so no rule applies")),
  ];
  return lines.some(Boolean) && h("ul.notes", {}, lines);
}

/**
 * For a screen with no room for the feed: what put them in danger, or what their die did.
 * @param {Session} session
 * @param {State} state
 */
export function lastWord({ story }, state) {
  const card = story.lastCardOn(state.id);
  if (!card) return undefined;
  const isGrave = urgency(state) > 0 || (state.kind === "pc" && state.status === "dead");
  const onlyAsks = card.kind === "prompt" && state.awaiting?.check === "death";
  return (diceOf(card).length > 0 || (isGrave && !onlyAsks)) && h("p.latest", {}, textOf([card]));
}

/** @param {number} seconds Counted in seconds at first, since some spells allow only a minute. */
function timeOfDeath(seconds) {
  if (seconds <= 0) return t("Died just now, in game time");
  const time =
    seconds < 120 ? t("{seconds} s", { seconds: Math.ceil(seconds) }) : duration(seconds);
  return t("Died {time} ago, in game time", { time });
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {Child} [action]
 */
function note(kind, text, action) {
  return h("li", { key: kind, "data-tone": kind }, icon(kind), h("p", {}, text), action);
}
