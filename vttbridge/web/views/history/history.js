/** The History tab. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button, field, select } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { Story } from "../../story.js";
import { nameOf } from "../../words.js";
import { hpChart } from "./hp-chart.js";
import { timeline } from "./timeline.js";

/** @param {Session} session */
export function historyTab(session) {
  const everyone = new Story(session, { keepsAll: true });
  let story = storyOf(history.state?.creature);

  /** @param {string} [creature] */
  function storyOf(creature) {
    return creature ? new Story(session, { creature, keepsAll: true }) : everyone;
  }

  /** @param {string} creature An id, or nothing for everyone. */
  function choose(creature) {
    story = storyOf(creature);
    history.replaceState({ ...history.state, creature }, ""); // For a reload.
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
    return [
      ["", t("Everyone")],
      ...table.creatures.map((state) => [state.id, nameOf(state)]),
      ...left.map((state) => [state.id, t("{name} (gone)", { name: nameOf(state) })]),
    ];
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
      h("div.heading", {}, h("h2", {}, t("History")), field(t("Creature"), filter)),
      story.creature
        ? hpChart(story)
        : h("p.quiet", {}, t("Pick a creature to chart its HP, drops and saves.")),
      timeline(session, story),
      story.hasOlder && button(t("Show older"), () => session.attempt(() => story.loadOlder())),
    );
  }

  session.follow((table) => story.catchUp(table));
  return { choose, draw };
}
