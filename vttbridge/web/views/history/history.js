/** The History tab. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button, field, select } from "../../controls.js";
import { h } from "../../dom.js";
import { Story } from "../../story.js";
import { nameOf } from "../../words.js";
import { hpChart } from "./hp-chart.js";
import { timeline } from "./timeline.js";

/** @param {Session} session */
export function historyTab(session) {
  const everyone = new Story(session.link, { keepsAll: true });
  let story = everyone;

  /** @param {string} creature An id, or nothing for everyone. */
  function choose(creature) {
    story = creature ? new Story(session.link, { creature, keepsAll: true }) : everyone;
    session.refresh();
  }

  /**
   * Those at the table, and then those in the pages loaded who have left it.
   * @param {Table} table
   */
  function choices(table) {
    const met = [story, everyone].flatMap(({ moments }) => moments.flatMap((m) => m.creatures));
    const gone = Map.groupBy(
      met.filter(({ id }) => !table.creature(id)),
      ({ id }) => id,
    );
    const left = [...gone.values()].map(([latest]) => /** @type {State} */ (latest));
    return [["", "Everyone"], ...named(table.creatures, ""), ...named(left, " (gone)")];
  }

  /** @param {Table} table */
  function draw(table) {
    const filter = select(choices(table), {
      ".value": story.creature ?? "",
      onchange: ({ target }) => choose(target.value),
    });
    return h(
      "div.stack.narrow",
      {},
      h("div.heading", {}, h("h2", {}, "History"), field("Creature", filter)),
      story.creature
        ? hpChart(story)
        : h("p.quiet", {}, "Pick a creature to chart its HP, drops and saves."),
      timeline(session, story),
      story.before !== null && button("Show older", () => session.attempt(() => story.loadOlder())),
    );
  }

  session.follow((table) => story.catchUp(table));
  return { choose, draw };
}

/**
 * @param {State[]} states
 * @param {string} ending
 */
function named(states, ending) {
  return states.map((state) => [state.id, nameOf(state) + ending]);
}
