/** From a happening to the event that tells the sidecar of it. */

/** @import {NewEvent} from "../../browser/frames.js" */
/** @import {Happening} from "./backlog.js" */
/** @import {Roster} from "./roster.js" */

import { actorOf } from "../actors/creatures.js";
import { eventId, isImpersonal } from "./backlog.js";

/**
 * A player writes their own backlog, so it is held to what they could have done.
 * @param {Happening} happening
 */
export function isUsable(happening) {
  const [{ event }, user] = [happening, game.users.get(happening.user)];
  if (!user) return false;
  if (event.type === "roll") return outcomeOf(happening).die !== undefined;
  if (event.type !== "hp" && event.type !== "rest")
    return event.type === "command" || isImpersonal(happening);
  const id = subjectOf(event);
  return Boolean(id && (user.isGM || actorOf(id)?.testUserPermission(user, "OWNER")));
}

/**
 * @param {Happening} happening
 * @param {Roster} roster
 * @returns {NewEvent}
 */
export function eventOf(happening, roster) {
  const { event, mark = null, epoch = roster.epoch } = happening;
  const author = isImpersonal(happening) ? undefined : game.users.get(happening.user);
  const told = { ...event, id: eventId(happening), user: author && vouchFor(author) };
  if (epoch !== roster.epoch) {
    // The store may have had it before it was restored, and the baseline has taken that back.
    Object.assign(told, { id: `${told.id}@${roster.epoch}`, prompt: undefined, seen: undefined });
  }
  if (told.type === "roll") Object.assign(told, outcomeOf(happening));
  if (told.type === "hp" || told.type === "rest") {
    told.seen ??= roster.seenAt(told.creature.id, mark);
    told.creature = roster.toTell(told.creature);
  }
  return told;
}

/**
 * The one creature that an event is about, if any.
 * @param {NewEvent} event
 * @returns {string | undefined}
 */
export function subjectOf(event) {
  const named = event.type === "command" ? event.selected?.[0] : Object(event).creature;
  const id = named?.id ?? named;
  return typeof id === "string" ? id : undefined;
}

/** @param {User} user */
export function vouchFor(user) {
  return { id: user.id ?? undefined, name: user.name, gm: user.isGM };
}

/** @param {D20Roll} roll */
export function dieAndTotal({ d20, dice, total, options }) {
  return { die: (d20 ?? dice[0])?.total, total: Math.trunc(total) - (options.vttbridgeBonus ?? 0) };
}

/**
 * A private roll is kept without its die, which is read from its chat message.
 * @param {Happening} happening
 * @returns {{die?: number, total?: number}}
 */
function outcomeOf({ event, message = "" }) {
  const { die, total } = Object(event);
  const roll = /** @type {D20Roll | undefined} */ (game.messages.get(message)?.rolls[0]);
  return die === undefined && roll ? dieAndTotal(roll) : { die, total };
}
