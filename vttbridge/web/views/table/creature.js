/** One creature's card. */

/** @import {Awaiting, State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */
/** @import {Tracker} from "../../tracker/tracker.js" */
/** @import {handRolls} from "./hand-rolls.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { deathWaits, hasSecret, rollsOn, urgency } from "../../table.js";
import { cardId, duration, isHpUnknown, nameOf, saveName } from "../../words.js";
import { counterForm, likelyActions, otherActions } from "./actions.js";
import { featureEditor, featureTags, injuries } from "./features.js";
import { counters, hitPoints, odds, statusBadge } from "./vitals.js";

/**
 * @param {Session} session
 * @param {ReturnType<typeof handRolls>} rolls
 * @param {(creature: string) => void} showHistory
 */
export function creatureCards(session, rolls, showHistory) {
  const features = featureEditor(session);
  /** @type {Set<string>} */
  const opened = new Set();

  /** @param {State} state */
  function moreButton({ id }) {
    const toggle = () => opened.delete(id) || opened.add(id);
    return button("More", toggle, { "data-look": "more", "aria-expanded": String(opened.has(id)) });
  }

  /**
   * @param {State} state
   * @param {Table} table
   * @param {Tracker} [tracker]
   */
  function more(state, table, tracker) {
    const history = button("History", () => showHistory(state.id));
    return h(
      "div.more",
      {},
      h("div.buttons", {}, history, otherActions(session, state)),
      counterForm(session, state, table),
      features(state, table),
      tracker?.sheetForm(state, table),
    );
  }

  /**
   * What comes and goes is below Hit and Heal, so that those never move.
   * @param {State} state
   * @param {Table} table
   * @param {Tracker} [tracker]
   */
  return (state, table, tracker) => {
    const inDanger = urgency(state) > 0;
    const isOpen = table.isGm && opened.has(state.id);
    const lastWord = inDanger && session.story.lastWordOn(state.id);
    const sheet = tracker?.tabletop.sheetOf(state);
    const hasTurn = tracker?.tabletop.turn?.creature === state.id;
    return h(
      "article.creature",
      {
        key: state.id,
        id: cardId(state.id),
        tabindex: -1,
        "aria-label": nameOf(state),
        "aria-current": hasTurn && "step",
        "data-tone": deathWaits(state) ? "dying" : state.status,
        "data-keeps-place": true,
        "data-danger": inDanger,
      },
      h(
        "header",
        {},
        sheet?.initiative !== undefined &&
          h("span.initiative", {}, h("span.unseen", {}, "Initiative "), String(sheet.initiative)),
        h("h3.name", { dir: "auto" }, nameOf(state)),
        hasTurn && h("span.badge", { "data-tone": "prompt" }, "Their turn"),
        statusBadge(state),
      ),
      h(
        "div.hp-row",
        {},
        !isHpUnknown(state) && hitPoints(state, sheet?.temp_hp),
        table.isGm && moreButton(state),
      ),
      tracker?.hpForm(state, table, isOpen),
      counters(state, table),
      table.isGm && rollsOn(state) && odds(session.odds.get(state.id)),
      table.isGm && h("div.buttons", {}, likelyActions(session, state)),
      (isOpen || tracker) && rolls.dieForm(state, table),
      notes(state, table),
      injuries(session, state, isOpen),
      featureTags(state, table),
      lastWord && h("p.latest", {}, lastWord),
      isOpen && more(state, table, tracker),
    );
  };
}

/**
 * @param {State} state
 * @param {Table} table
 */
function notes(state, table) {
  const { awaiting, owed = 1, wakes_at: wakesAt, wakes_in: wakesIn, died_at: diedAt } = state;
  const { clock = 0 } = table;
  const wait = wakesAt === undefined ? wakesIn : wakesAt - clock;
  const queue = owed > 1 && rollsOn(state) ? `, and ${owed - 1} more after it` : "";
  const lines = [
    awaiting && note("prompt", whatIsOwed(awaiting, state, table) + queue),
    state.down_by && note("knocked_out", `${table.feature(state.down_by).name}: down, not dead`),
    wait !== undefined && note("timer", `Wakes in ${duration(wait)} of game time`),
    diedAt !== undefined && note("timer", timeOfDeath(clock - diedAt)),
    hasSecret(state) && note("secret", "Players do not know these results"),
    table.hidesSavesOf(state) && note("secret", "Saves are hidden: these pips are the public ones"),
    state.hidden && note("secret", "Hidden from players"),
    state.ignored && note("pause", "Ignored: no rule applies"),
    !state.max_hp && !state.hp_hidden && note("warning", "No maximum HP, so no rule applies"),
  ];
  return lines.some(Boolean) && h("ul.notes", {}, lines);
}

/**
 * @param {Awaiting} awaiting
 * @param {State} state
 * @param {Table} table
 */
function whatIsOwed(awaiting, state, table) {
  const feature = awaiting.feature && table.feature(awaiting.feature).name;
  const dc = awaiting.dc === null ? "" : `, DC ${awaiting.dc}`;
  if (awaiting.check === "death") return `Owes a death save${dc}`;
  const lead = feature ? `${feature}: ` : "";
  if (awaiting.check === "constitution") return `${lead}${saveName(awaiting)} owed${dc}`;
  return deathWaits(state)
    ? `${lead}This death waits for the GM`
    : `May use ${feature ?? "a feature"}`;
}

/** @param {number} seconds Counted in seconds at first, since some spells allow only a minute. */
function timeOfDeath(seconds) {
  if (seconds <= 0) return "Died just now, in game time";
  return `Died ${seconds < 120 ? `${Math.ceil(seconds)} s` : duration(seconds)} ago, in game time`;
}

/**
 * @param {string} kind
 * @param {string} text
 */
function note(kind, text) {
  return h("li", { "data-tone": kind }, icon(kind), text);
}
