/** The Table tab: everyone, by danger or in turn order, beside the latest cards. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { t, tn } from "../../language.js";
import { afterDrawing, bringIntoView } from "../../screen.js";
import { urgency } from "../../table.js";
import { cardId, folded, nameOf, statusName } from "../../words.js";
import { timeline } from "../history/timeline.js";
import { toolbar, trackerOffer } from "../tracker/toolbar.js";
import { creatureCards } from "./creature.js";

const PAGE = 24;
const LONGEST_ORDER = 96;
const LATEST = 8;
const FEWEST_SEARCHED = 9;
const FIRST_STEP = t(
  "To begin, type some damage on a card and press Hit. Next turn brings the saves.",
);
const GROUPS = {
  order: t("Turn order"),
  danger: t("In danger"),
  party: t("Party"),
  others: t("Others"),
  fallen: t("Fallen"),
};

/**
 * @param {Session} session
 * @param {{pairing(): void, history(creature: string): void}} goTo
 */
export function tableTab(session, goTo) {
  const card = creatureCards(session, goTo.history);
  const tools = toolbar(session);
  /** @type {Map<string, number>} How many cards each group shows, once more were asked for. */
  const lengths = new Map();
  let search = "";

  /**
   * @param {string} name
   * @param {string} heading
   * @param {State[]} states
   * @param {Table} table
   */
  function group(name, heading, states, table) {
    const length = lengths.get(name) ?? (table.tracker ? LONGEST_ORDER : PAGE);
    // However long a turn order is, it shows whoever needs the GM now.
    const shown = states.filter(
      ({ id, awaiting }, index) =>
        index < length || (table.tracker && (awaiting || id === table.tracker.current)),
    );
    const count = Math.min(states.length - shown.length, PAGE);
    const more = tn("Show {count} more", "Show {count} more", { count });
    return h(
      `section.group.${name}`,
      { "aria-label": heading },
      h("h2.caption", {}, heading, h("span.count", {}, String(states.length))),
      h(
        "div.cards",
        {},
        shown.map((state) => card(state, table)),
      ),
      count > 0 && button(more, () => lengths.set(name, length + PAGE)),
    );
  }

  /** @param {Table} table */
  function roster(table) {
    const wanted = folded(search.trim());
    const found = table.inTurnOrder.filter(
      (state) => !wanted || folded(`${nameOf(state)} ${statusName(state.status)}`).includes(wanted),
    );
    const groups = groupsOf(found, table);
    const isSearchable = wanted || table.creatures.length >= FEWEST_SEARCHED;
    return [
      isSearchable && searchBox(table.creatures.length, wanted ? found.length : undefined),
      ...Object.entries(GROUPS).map(([name, heading]) => {
        const states = groups[name] ?? [];
        return states.length > 0 && group(name, heading, states, table);
      }),
    ];
  }

  /**
   * @param {number} count
   * @param {number} [found]
   */
  function searchBox(count, found) {
    const result = found
      ? tn("{count} found", "{count} found", { count: found })
      : t("Nobody matches.");
    return h(
      "div.search",
      {},
      h("input", {
        type: "search",
        "aria-label": t("Search by name or status"),
        placeholder: tn("Search {count} creature", "Search {count} creatures", { count }),
        ".value": search,
        oninput: ({ target }) => {
          search = target.value;
        },
      }),
      h("p", { role: "status" }, found !== undefined && result),
    );
  }

  /** @param {Table} table */
  function emptyTable(table) {
    const canPair = table.isGm && !table.tracker && !session.hasTabletop;
    let advice = t("Keep this page open. Creatures appear as soon as the players meet them.");
    if (table.isGm) advice = t("Add a character in your tabletop, and it appears here.");
    if (table.tracker) advice = t("Add a character above to begin.");
    if (canPair) advice = t("Pair your tabletop with this table, and its creatures appear here.");
    return h(
      "section.empty",
      {},
      h("h2", {}, t("Nobody is at this table yet")),
      h("p", {}, advice),
      canPair && button(t("Pair a tabletop"), goTo.pairing, { "data-look": "primary" }),
    );
  }

  /** @param {Table} table */
  function draw(table) {
    return h(
      "div.split.table-tab",
      {},
      h(
        "div.stack",
        {},
        table.tracker ? tools(table) : trackerOffer(session, table),
        table.creatures.length ? roster(table) : emptyTable(table),
        isUnplayed(table) && h("p.hint", {}, FIRST_STEP),
      ),
      h(
        "section.feed",
        { id: "feed", "aria-label": t("Latest"), tabindex: 0 },
        h("h2.caption", {}, t("Latest")),
        timeline(session, session.story, LATEST),
      ),
    );
  }

  /** @param {string} creature */
  function show(creature) {
    search = "";
    bringIntoView(cardId(creature));
    afterDrawing(() => document.getElementById(cardId(creature))?.focus({ preventScroll: true }));
  }

  return { draw, show };
}

/**
 * A tracker's cards are pressed all the time, so they keep their places whatever befalls them.
 * @param {State[]} states
 * @param {Table} table
 * @returns {Partial<Record<string, State[]>>}
 */
function groupsOf(states, { tracker }) {
  if (tracker) return { order: states };
  return Object.groupBy(
    states.toSorted((a, b) => urgency(b) - urgency(a)),
    groupOf,
  );
}

/** @param {Table} table */
function isUnplayed({ isPractice, tracker, creatures }) {
  return isPractice && tracker?.round === 0 && creatures.every(({ status }) => status === "up");
}

/** @param {State} state */
function groupOf(state) {
  if (urgency(state)) return "danger";
  if (state.kind === "pc") return "party";
  return state.status === "dead" ? "fallen" : "others";
}
