/** The History tab. */

/** @import {Session} from "../session.js" */
/** @import {Table} from "../table.js" */

import { button, field, select } from "../controls.js";
import { h } from "../dom.js";
import { Story } from "../story.js";
import { nameOf } from "../words.js";
import { hpChart } from "./hp-chart.js";
import { timeline } from "./timeline.js";

/** @param {Session} session */
export function historyTab(session) {
  let story = new Story(session.link);
  session.follow((table) => story.catchUp(table));

  /** @param {string} creature An id, or nothing for everyone. */
  function choose(creature) {
    const { link, table } = session;
    story = new Story(link, creature || undefined);
    if (table) session.attempt(() => story.catchUp(table));
  }

  /** @param {Table} table */
  function draw(table) {
    const { creature } = story;
    if (creature && !table.creature(creature)) choose("");
    const filter = select([["", "Everyone"], ...choices(table)], {
      ".value": story.creature ?? "",
      onchange: ({ target }) => choose(target.value),
    });
    return h(
      "div.stack.narrow",
      {},
      h("div.heading", {}, h("h2", {}, "History"), field("Creature", filter)),
      story.creature
        ? hpChart(story.moments)
        : h("p.quiet", {}, "Pick a creature to chart its HP, drops and saves."),
      timeline(session, story),
      story.before !== null && button("Show older", () => session.attempt(() => story.loadOlder())),
    );
  }

  return { choose, draw };
}

/**
 * @param {Table} table
 * @returns {Array<[string, string]>}
 */
function choices({ creatures }) {
  return [...Map.groupBy(creatures, nameOf)].flatMap(([name, namesakes]) =>
    namesakes.map(
      ({ id }) => /** @type {[string, string]} */ ([id, namesakes[1] ? `${name} (${id})` : name]),
    ),
  );
}
