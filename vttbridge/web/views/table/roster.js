/** The Table tab: everyone, by danger or in turn order, beside the latest cards. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {trackerSwitch} from "../../tracker/switch.js" */
/** @import {handRolls} from "./hand-rolls.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { urgency } from "../../table.js";
import { counted, folded, nameOf, spelled } from "../../words.js";
import { timeline } from "../history/timeline.js";
import { creatureCards } from "./creature.js";

const PAGE = 24;
const LONGEST_ORDER = 96;
const LATEST = 8;
const FEWEST_SEARCHED = 9;

/**
 * @param {Session} session
 * @param {ReturnType<typeof trackerSwitch>} tracking
 * @param {ReturnType<typeof handRolls>} rolls
 * @param {{pairing(): void, history(creature: string): void}} goTo
 */
export function tableTab(session, tracking, rolls, goTo) {
  const card = creatureCards(session, rolls, goTo.history);
  /** @type {Map<string, number>} How many cards each group shows, once more were asked for. */
  const lengths = new Map();
  let search = "";

  /**
   * @param {string} heading
   * @param {State[]} states
   * @param {Table} table
   */
  function group(heading, states, table) {
    const length = lengths.get(heading) ?? (tracking.tracker ? LONGEST_ORDER : PAGE);
    const cards = states.slice(0, length).map((state) => card(state, table, tracking.tracker));
    const unseen = states.length - length;
    return (
      states.length > 0 &&
      h(
        "section.group",
        { key: heading, "aria-label": heading },
        h("h2.caption", {}, heading, h("span.count", {}, String(states.length))),
        h("div.cards", {}, cards),
        unseen > 0 &&
          button(`Show ${Math.min(unseen, PAGE)} more`, () => lengths.set(heading, length + PAGE)),
      )
    );
  }

  /** @param {Table} table */
  function roster(table) {
    const wanted = folded(search.trim());
    /** @param {State} state */
    const matches = (state) =>
      !wanted || folded(`${nameOf(state)} ${spelled(state.status)}`).includes(wanted);
    const found = table.creatures.filter(matches);
    const isSearchable = wanted || table.creatures.length >= FEWEST_SEARCHED;
    return [
      isSearchable &&
        h(
          "div.search",
          {},
          h("input", {
            type: "search",
            "aria-label": "Search by name or status",
            placeholder: `Search ${counted(table.creatures.length, "creature")}`,
            value: search,
            oninput: ({ target }) => {
              search = target.value;
            },
          }),
          h(
            "p",
            { role: "status" },
            wanted && (found.length ? `${found.length} found` : "Nobody matches."),
          ),
        ),
      ...Object.entries(groupsOf(found)).map(([heading, states]) => group(heading, states, table)),
    ];
  }

  /**
   * A tracker's cards are pressed all the time, so they keep their places whatever befalls them.
   * @param {State[]} states
   * @returns {Record<string, State[]>}
   */
  function groupsOf(states) {
    if (tracking.tracker) return { "Turn order": tracking.tracker.tabletop.inTurnOrder(states) };
    const { danger = [], party = [], others = [], fallen = [] } = Object.groupBy(states, groupOf);
    const urgentFirst = danger.sort((a, b) => urgency(b) - urgency(a));
    return { "In danger": urgentFirst, Party: party, Others: others, Fallen: fallen };
  }

  /** @param {Table} table */
  function emptyTable(table) {
    const canPair = table.isGm && !tracking.tracker && !session.hasTabletop;
    let advice = "Keep this page open. Creatures appear as soon as the tabletop reports them.";
    if (table.isGm) advice = "Add a character in your tabletop, and it appears here.";
    if (tracking.tracker) advice = "Add a character above to begin.";
    if (canPair) advice = "Pair your tabletop with this table, and its creatures appear here.";
    return h(
      "section.empty",
      {},
      h("h2", {}, "Nobody is at this table yet"),
      h("p", {}, advice),
      canPair && button("Pair a tabletop", goTo.pairing, { "data-look": "primary" }),
    );
  }

  return (/** @type {Table} */ table) =>
    h(
      "div.split.table-tab",
      {},
      h(
        "div.stack",
        {},
        tracking.tracker?.toolbar(table) ?? tracking.offer(table),
        table.creatures.length ? roster(table) : emptyTable(table),
        tracking.tracker?.stopButton(table),
      ),
      h(
        "section.feed",
        { "aria-label": "Latest", tabindex: 0 },
        h("h2.caption", {}, "Latest"),
        timeline(session, session.story, LATEST),
      ),
    );
}

/** @param {State} state */
function groupOf(state) {
  if (urgency(state)) return "danger";
  if (state.kind === "pc") return "party";
  return state.status === "dead" ? "fallen" : "others";
}
