/** Cards in order, newest first, with their dice and reasons. */

/** @import {Card, Moment} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Story} from "../../story.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { departure, plainLine } from "../../news.js";
import { undoneIn } from "../../story.js";
import { isHpUnknown } from "../../words.js";
import { offeredButton } from "../table/actions.js";

/**
 * @typedef {object} Entry
 * @property {Card} card
 * @property {Moment} moment
 * @property {number} [gain] HP gained or lost, if the moment is about one creature.
 * @property {boolean} isUndone
 * @property {boolean} isCurrent
 */

const SIGNED = new Intl.NumberFormat("en", { signDisplay: "always" });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/**
 * @param {Session} session
 * @param {Story} story
 * @param {number} [most] For a short list, which has no room for turns in which nothing happened.
 */
export function timeline(session, story, most) {
  if (!story.moments.length) {
    return h("p.quiet", {}, story.isLoaded ? "Nothing has happened yet." : "Loading…");
  }
  const groups = Map.groupBy(
    entriesOf(story).filter(
      ({ moment }) => !most || moment.action !== "turn" || moment.cards.length,
    ),
    ({ card }) => (!story.creature && card.group?.id) || card.id,
  );
  const items = [...groups]
    .slice(0, most)
    .map(([id, group]) => item(session, id, /** @type {[Entry, ...Entry[]]} */ (group)));
  return h("ol.timeline", {}, items);
}

/**
 * A card is current, and so keeps its buttons, until one of its creatures changes again.
 * @param {Story} story
 * @returns {Entry[]}
 */
function entriesOf({ moments }) {
  const gains = gainsIn(moments);
  const changedSince = new Set();
  const undone = undoneIn(moments);
  return moments.flatMap((moment) => {
    const entries = cardsOf(moment).map((card) => {
      const { creatures: ids = [] } = card;
      const isUndone = undone(moment, ids);
      const isCurrent = !isUndone && !ids.some((id) => changedSince.has(id));
      return { card, moment, gain: gains.get(moment), isUndone, isCurrent };
    });
    for (const { id } of moment.creatures) changedSince.add(id);
    return entries;
  });
}

/** @param {Moment[]} moments Newest first. */
function gainsIn(moments) {
  /** @type {Map<Moment, number>} */
  const gains = new Map();
  /** @type {Map<string, number>} */
  const earlier = new Map();
  for (const moment of moments.toReversed()) {
    for (const { id, hp } of moment.creatures.filter((state) => !isHpUnknown(state))) {
      if (moment.creatures.length === 1) gains.set(moment, hp - (earlier.get(id) ?? hp));
      earlier.set(id, hp);
    }
  }
  return gains;
}

/**
 * Under hidden saves the GM and the table may be told the same thing, which is shown once.
 * @param {Moment} moment
 * @returns {Card[]}
 */
function cardsOf({ seq, action, creatures, cards, removed = [], removed_names: names = [] }) {
  if (!cards.length) {
    const text = plainLine(creatures, action) || departure(names);
    const ids = [...creatures.map(({ id }) => id), ...removed];
    return [{ id: String(seq), audience: "all", kind: "plain", text, creatures: ids }];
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
  const { card } = newest;
  const isFolded = entries.length > 1;
  const faces = isFolded ? [] : dice(card);
  const isUndone = entries.every((entry) => entry.isUndone);
  const parts = () =>
    entries.map((entry) =>
      h(
        "div.part",
        { key: entry.card.id, "data-undone": entry.isUndone },
        dice(entry.card),
        h("div", {}, body(session, entry)),
      ),
    );
  return h(
    "li",
    { key: id, "data-tone": card.kind, "data-undone": isUndone },
    h("div.marker", {}, faces.length ? faces : symbol(newest)),
    h(
      "div.entry",
      {},
      isFolded
        ? h("details", {}, h("summary", {}, card.group?.text), parts())
        : body(session, newest),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Entry} entry
 */
function body(session, entry) {
  const { card, isCurrent } = entry;
  const buttons = (isCurrent ? (card.buttons ?? []) : []).map((offered) =>
    offeredButton(session, offered),
  );
  const parts = (card.parts ?? []).map((part) =>
    h("div.part", { key: part.id }, dice(part), h("p", {}, part.text)),
  );
  const isListed = card.parts?.every(({ text }) => card.text.includes(text));
  return [
    byline(entry),
    isListed ? h("div.text", {}, parts) : h("p.text", {}, card.text),
    isListed === false && h("details", {}, h("summary", {}, "Each of them"), parts),
    buttons.length > 0 && h("div.buttons", {}, buttons),
  ];
}

/** @param {Entry} entry */
function symbol({ card, gain }) {
  if (card.kind !== "plain") return icon(card.kind);
  if (!gain) return undefined;
  return h("b.gain", { "data-tone": gain > 0 ? "up" : "dying" }, SIGNED.format(gain));
}

/** @param {Card} card */
function dice({ facts = [] }) {
  return facts.flatMap(({ die }) =>
    die === undefined
      ? []
      : h("span.d20", { role: "img", "aria-label": `d20: ${die}` }, String(die)),
  );
}

/** @param {Entry} entry */
function byline({ card: { audience }, moment: { at, by, action, rules }, isUndone }) {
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
    isUndone && h("b", {}, "Undone"),
  );
}
