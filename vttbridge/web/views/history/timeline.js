/** Cards in order, newest first, with their dice and reasons. */

/** @import {Button, Card, Moment, Undoable, Update} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Story} from "../../story.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { LOCALE, t } from "../../language.js";
import { diceOf, isReply, wordsOf } from "../../news.js";
import { undoneIn } from "../../story.js";
import { offeredButton } from "../table/actions.js";

/**
 * @typedef {object} Entry
 * @property {Card} card
 * @property {Moment} moment
 * @property {boolean} isUndone
 * @property {Button[]} buttons Those of the card's that still work.
 */

/** These have no symbol of their own, so the HP gained or lost takes its place. */
const QUIET_KINDS = ["plain", "info"];
const SIGNED = new Intl.NumberFormat(LOCALE, { signDisplay: "always" });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/**
 * @param {Session} session
 * @param {Story} story
 * @param {number} [most] For a short list, which has no room for what is routine.
 */
export function timeline(session, story, most) {
  if (!story.moments.length) {
    return h("p.quiet", {}, story.isLoaded ? t("Nothing has happened yet.") : t("Loading…"));
  }
  const entries = entriesOf(story, session.table?.undo).filter(
    (entry) => !most || !isRoutine(entry),
  );
  const groups = Map.groupBy(entries, ({ card }) => card.group?.id ?? card.id);
  /** A summary names all of its group, so it is no longer true once some are undone. */
  const isWhole = (/** @type {string} */ id) =>
    new Set(groups.get(id)?.map(({ isUndone }) => isUndone)).size === 1;
  const items = [
    ...Map.groupBy(entries, ({ card: { id, group } }) =>
      group && !story.creature && isWhole(group.id) ? group.id : id,
    ),
  ]
    .slice(0, most)
    .map(([id, group]) => item(session, id, /** @type {[Entry, ...Entry[]]} */ (group)));
  return h("ol.timeline", {}, items);
}

/** @param {Entry} entry */
function isRoutine({ card, moment }) {
  return isReply(card) || (card.kind === "plain" ? moment.action : card.kind) === "turn";
}

/**
 * A card keeps its buttons until one of its creatures changes again, or leaves.
 * @param {Story} story
 * @param {Undoable} [latest] The one step that an Undo for nobody in particular can take back.
 * @returns {Entry[]}
 */
function entriesOf({ moments, unread }, latest) {
  const changedSince = new Set(unread.flatMap(idsIn));
  const undone = undoneIn(moments);
  return moments.flatMap((moment) => {
    /** @param {Card} card */
    const isUndone = ({ creatures = [] }) => undone(moment, creatures);
    /** @param {Button} offered */
    const works = ({ kind, selected = [], prompt }) =>
      selected.length
        ? !selected.some((id) => changedSince.has(id))
        : kind !== "undo" || prompt === latest?.prompt;
    const entries = cardsOf(moment)
      .flatMap((card) => (card.parts?.some(isUndone) && !isUndone(card) ? card.parts : card))
      .map((card) => {
        const buttons = isUndone(card) ? [] : (card.buttons ?? []).filter(works);
        return { card, moment, buttons, isUndone: isUndone(card) };
      });
    for (const id of idsIn(moment)) changedSince.add(id);
    return entries;
  });
}

/** @param {Moment | Update} change */
function idsIn({ creatures, removed = [] }) {
  return [...creatures.map(({ id }) => id), ...removed];
}

/**
 * The GM and the table may be told the same story, which is shown once, at its fullest.
 * @param {Moment} moment
 * @returns {Card[]}
 */
function cardsOf(moment) {
  const { seq, cards, text = "" } = moment;
  if (!cards.length) {
    return [{ id: String(seq), audience: "all", kind: "plain", text, creatures: idsIn(moment) }];
  }
  const alike = Map.groupBy(cards, ({ kind, creatures, text }) =>
    creatures?.length ? `${kind} ${creatures}` : text,
  );
  return [...alike.values()].map((twins) => ({
    ...twins.reduce((best, card) =>
      card.audience === (card.text === best.text ? "all" : "gm") ? card : best,
    ),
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
  const { card } = entry;
  const buttons = entry.buttons.map((offered) => offeredButton(session, offered));
  const parts = (card.parts ?? []).map((part) =>
    h("div.part", { key: part.id }, dice(part), h("p", {}, wordsOf(part))),
  );
  const isListed = card.parts?.every(({ text }) => card.text.includes(text));
  return [
    byline(entry),
    isListed ? h("div.text", {}, parts) : h("p.text", {}, wordsOf(card)),
    isListed === false && h("details", {}, h("summary", {}, t("Each of them")), parts),
    buttons.length > 0 && h("div.buttons", {}, buttons),
  ];
}

/** @param {Entry} entry */
function symbol(entry) {
  const { kind } = entry.card;
  const gain = gainIn(entry);
  if (gain && QUIET_KINDS.includes(kind)) {
    return h("b.gain", { "data-tone": gain > 0 ? "up" : "dying" }, SIGNED.format(gain));
  }
  return !["plain", "turn"].includes(kind) && icon(kind);
}

/** @param {Entry} entry */
function gainIn({ card: { creatures = [] }, moment: { episodes = [] } }) {
  const [only, ...others] = creatures;
  return others.length ? 0 : (episodes.find(({ creature }) => creature === only)?.gain ?? 0);
}

/** @param {Card} card */
function dice(card) {
  return diceOf(card).map((die) =>
    h("span.d20", { role: "img", "aria-label": t("d20: {die}", { die }) }, String(die)),
  );
}

/** @param {Entry} entry */
function byline(entry) {
  const {
    card: { audience, kind },
    moment: { at, by, action, rules },
    isUndone,
  } = entry;
  const gain = QUIET_KINDS.includes(kind) ? 0 : gainIn(entry);
  const date = new Date(at * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return h(
    "p.byline",
    {},
    h("time", { datetime: date.toISOString() }, (isToday ? TIME : DATE_AND_TIME).format(date)),
    h("bdi", {}, by),
    action.startsWith("/") && h("bdi.under", {}, action),
    h("span.under", {}, rules),
    gain !== 0 && h("span", {}, t("{hp} HP", { hp: SIGNED.format(gain) })),
    audience === "gm" && h("b", {}, t("GM only")),
    isUndone && h("b", {}, t("Undone")),
  );
}
