/** One creature's card. It shows how they stand and what they owe, and keeps the rest under More. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { deathWaits, rollsOn, urgency } from "../../table.js";
import { cardId, isHpUnknown, nameOf } from "../../words.js";
import { sheetEditor } from "../tracker/sheet-form.js";
import { counterForm, overrides } from "./actions.js";
import { featureEditor, injuries, tags } from "./features.js";
import { hitForm } from "./hit-form.js";
import { lastWord, notes } from "./notes.js";
import { otherRolls, owed } from "./rolls.js";
import { counters, hitPoints, odds, statusBadge } from "./vitals.js";

/**
 * @param {Session} session
 * @param {(creature: string) => void} showHistory
 */
export function creatureCards(session, showHistory) {
  const features = featureEditor(session);
  const sheet = sheetEditor(session);
  const hitting = hitForm(session);
  /** @type {Set<string>} */
  const opened = new Set();

  /**
   * @param {State} state
   * @param {Table} table
   */
  function summary(state, table) {
    const { id, initiative } = state;
    return h(
      "header",
      {},
      h(
        "div.who",
        {},
        table.tracker && initiative !== undefined && initiativeOf(initiative),
        h("h3.name", { dir: "auto" }, nameOf(state)),
        table.tracker?.current === id && h("span.unseen", {}, t("Their turn")),
      ),
      h("div.standing", {}, !isHpUnknown(state) && hitPoints(state), statusBadge(state)),
      table.isGm &&
        button(h("span.unseen", {}, t("More")), () => opened.delete(id) || opened.add(id), {
          "data-look": "more",
          "aria-expanded": String(opened.has(id)),
          title: t("More"),
        }),
    );
  }

  /**
   * @param {State} state
   * @param {Table} table
   */
  function more(state, table) {
    const history = button(t("History"), () => showHistory(state.id));
    return h(
      "div.more",
      {},
      h("div.buttons", {}, history, overrides(session, state, table)),
      otherRolls(session, state, table),
      counterForm(session, state, table),
      features(state, table),
      table.tracker && sheet(state, table),
    );
  }

  /**
   * What comes and goes is below Hit and Heal, so that those never move.
   * @param {State} state
   * @param {Table} table
   */
  return (state, table) => {
    const isOpen = table.isGm && opened.has(state.id);
    // While a yes or no is owed, no die is rolled.
    const isChoosing = state.awaiting?.check === "confirm";
    const pips = !isChoosing && counters(state, table);
    const chances = table.isGm && !isChoosing && rollsOn(state) && odds(session.odds.get(state.id));
    return h(
      "article.creature",
      {
        key: state.id,
        id: cardId(state.id),
        tabindex: -1,
        "aria-label": nameOf(state),
        "aria-current": table.tracker?.current === state.id && "step",
        "data-tone": deathWaits(state) ? "dying" : state.status,
        "data-keeps-place": true,
        "data-danger": urgency(state) > 0,
        "data-open": isOpen,
      },
      summary(state, table),
      table.tracker && hitting(state, table, isOpen),
      owed(session, state, table, isOpen),
      (pips || chances) && h("div.fate", {}, pips, chances),
      notes(session, state, table),
      injuries(session, state, isOpen),
      tags(state, table),
      lastWord(session, state),
      isOpen && more(state, table),
    );
  };
}

/** @param {number} initiative */
function initiativeOf(initiative) {
  const label = t("Initiative {initiative}", { initiative });
  return h("span.initiative", { role: "img", "aria-label": label, title: label }, `${initiative}`);
}
