/** Cards in order, newest first, with their dice and reasons. */

/** @import {Card, Moment} from "../../browser/frames.js" */
/** @import {Session} from "../session.js" */
/** @import {Story} from "../story.js" */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { standing } from "../words.js";

/** @typedef {{card: Card, moment: Moment, isCurrent: boolean}} Entry */

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/**
 * @param {Session} session
 * @param {Story} story
 * @param {number} [most]
 */
export function timeline(session, story, most) {
  if (!story.moments.length) {
    return h("p.quiet", {}, story.isLoaded ? "Nothing has happened yet." : "Loading…");
  }
  const groups = Map.groupBy(entriesOf(story.moments), ({ card }) => card.group?.id ?? card.id);
  const items = [...groups]
    .slice(0, most)
    .map(([id, entries]) => item(session, id, /** @type {[Entry, ...Entry[]]} */ (entries)));
  return h("ol.timeline", {}, items);
}

/**
 * A card is current, and so keeps its buttons, until one of its creatures changes again.
 * @param {Moment[]} moments
 * @returns {Entry[]}
 */
function entriesOf(moments) {
  const changedSince = new Set();
  return moments.flatMap((moment) => {
    const entries = cardsOf(moment).map((card) => ({
      card,
      moment,
      isCurrent: !card.creatures?.some((id) => changedSince.has(id)),
    }));
    for (const { id } of moment.creatures) changedSince.add(id);
    return entries;
  });
}

/**
 * Under hidden saves the GM and the table may be told the same thing, which is shown once.
 * @param {Moment} moment
 * @returns {Card[]}
 */
function cardsOf({ seq, creatures, cards }) {
  if (!cards.length) {
    return [{ id: String(seq), audience: "all", kind: "plain", text: standing(creatures) }];
  }
  const alike = Map.groupBy(cards, (card) => `${card.creatures} ${card.text}`);
  return [...alike.values()].map((twins) => ({
    .../** @type {Card} */ (twins.find(({ audience }) => audience === "all") ?? twins[0]),
    buttons: twins.flatMap(({ buttons = [] }) => buttons),
  }));
}

/**
 * @param {Session} session
 * @param {string} id
 * @param {[Entry, ...Entry[]]} entries Several if they share a group.
 */
function item(session, id, entries) {
  const [newest] = entries;
  const { card, moment } = newest;
  const dice = (card.facts ?? []).flatMap(({ die }) => (die === undefined ? [] : String(die)));
  const faces = dice.map((die) => h("span.d20", { role: "img", "aria-label": `d20: ${die}` }, die));
  const folded = () =>
    h(
      "details",
      {},
      h("summary", {}, card.group?.text),
      entries.map((entry) => h("div.part", { key: entry.card.id }, body(session, entry))),
    );
  return h(
    "li",
    { key: id, "data-tone": card.kind },
    h("div.marker", {}, faces.length ? faces : card.kind !== "plain" && icon(card.kind)),
    h("div.entry", {}, byline(card, moment), entries.length > 1 ? folded() : body(session, newest)),
  );
}

/**
 * @param {Session} session
 * @param {Entry} entry
 */
function body(session, { card, isCurrent }) {
  const buttons = (isCurrent ? (card.buttons ?? []) : []).map((offered) =>
    button(offered.label, () => session.command(offered.command, offered), { key: offered.kind }),
  );
  return [h("p.text", {}, card.text), buttons.length > 0 && h("div.buttons", {}, buttons)];
}

/**
 * @param {Card} card
 * @param {Moment} moment
 */
function byline({ audience }, { at, by, action, rules }) {
  const date = new Date(at * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return h(
    "p.byline",
    {},
    h("time", { datetime: date.toISOString() }, (isToday ? TIME : DATE_AND_TIME).format(date)),
    h("bdi", {}, by),
    action.startsWith("/") && h("bdi", {}, action),
    h("span.under", {}, rules),
    audience === "gm" && h("b", {}, "GM only"),
  );
}
