/** The Table tab: everyone, with those in danger first, beside the latest cards. */

/** @import {State} from "../../browser/frames.js" */
/** @import {PracticeControls} from "../practice/controls.js" */
/** @import {Session} from "../session.js" */
/** @import {Table} from "../table.js" */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { urgency } from "../table.js";
import { counted, folded, nameOf, spelled } from "../words.js";
import { creatureCards } from "./creature.js";
import { timeline } from "./timeline.js";

const PAGE = 24;
const LATEST = 8;

/**
 * @param {Session} session
 * @param {PracticeControls} practice
 * @param {{pairing(): void, history(creature: string): void}} goTo
 */
export function tableTab(session, practice, goTo) {
  const card = creatureCards(session, practice, goTo.history);
  /** @type {Map<string, number>} How many cards each group shows, once more were asked for. */
  const lengths = new Map();
  let search = "";

  /**
   * @param {string} heading
   * @param {State[]} states
   * @param {Table} table
   */
  function group(heading, states, table) {
    const length = lengths.get(heading) ?? PAGE;
    const cards = states.slice(0, length).map((state) => card(state, table));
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
    const inDanger = table.inDanger.filter(matches);
    const safe = table.creatures.filter((state) => !urgency(state) && matches(state));
    const { party = [], others = [], fallen = [] } = Object.groupBy(safe, groupOf);
    const found = inDanger.length + safe.length;
    return [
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
        h("p", { role: "status" }, wanted && (found ? `${found} found` : "Nobody matches.")),
      ),
      group("In danger", inDanger, table),
      group("Party", party, table),
      group("Others", others, table),
      group("Fallen", fallen, table),
    ];
  }

  /** @param {Table} table */
  function emptyTable(table) {
    const canPair = table.isGm && !practice.isOn() && !session.hasTabletop;
    let advice = "Keep this page open. Creatures appear as soon as the tabletop reports them.";
    if (table.isGm) advice = "Add a character in your tabletop, and it appears here.";
    if (practice.isOn()) advice = "Add a character above to begin.";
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
        practice.toolbar(),
        table.creatures.length ? roster(table) : emptyTable(table),
      ),
      h(
        "section.feed",
        { "aria-label": "Latest" },
        h("h2.caption", {}, "Latest"),
        timeline(session, session.story, LATEST),
      ),
    );
}

/** @param {State} state */
function groupOf({ kind, status }) {
  if (kind === "pc") return "party";
  return status === "dead" ? "fallen" : "others";
}
