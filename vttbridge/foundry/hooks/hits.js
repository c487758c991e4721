/** Notes what is known of a hit, or of healing. Only the browser that applies the damage is ever told. */

/** @import {Hit} from "../../browser/frames.js" */

import { newId } from "../../browser/ids.js";
import { isCreature } from "../actors/creatures.js";
import { doubtsOfHit, effectsOfHit } from "../actors/features.js";
import { noted } from "../actors/flags.js";
import { limitCut, TEMPORARY_MAXIMUM } from "../actors/limit.js";
import { feetBetween } from "./distance.js";

/** @type {Map<string, string>} The ids of the hits being applied at this instant. */
const underWay = new Map();

export function noteHits() {
  // The types ride on the options. Midi-QOL calculates a hit in parts, then applies it elsewhere.
  Hooks.on("dnd5e.calculateDamage", (_actor, damages, options) => {
    const dealt = damages.flatMap(({ type, value }) => (type && value > 0 ? [type] : []));
    const earlier = (options.midi && options.vttbridgeTypes) ?? [];
    options.vttbridgeTypes = [...new Set([...earlier, ...dealt])];
  });
  Hooks.on("dnd5e.preApplyDamage", (actor, amount, updates, options) => {
    if (!isCreature(actor)) return;
    if (options.midi) leaveLimitOut(actor, updates);
    const damage = Math.trunc(amount - (actor.system.attributes.hp.temp ?? 0));
    // A total typed into the token's bar may be a correction, so it is an edit like any other.
    if ((damage <= 0 && amount >= 0) || options.isDelta === false) return;
    /** @type {Hit} */
    const hit = amount < 0 ? {} : { damage, damage_types: options.vttbridgeTypes };
    try {
      const [item, types] = [cardOf(options)?.getAssociatedItem(), hit.damage_types ?? []];
      const [effects, doubts] = [effectsOfHit(item, types), doubtsOfHit(item, types)];
      if (effects.length > 0) hit.effects = effects;
      if (hit.damage && Object.keys(doubts).length > 0) hit.doubts = doubts;
      if (hit.damage) Object.assign(hit, sourceOf(actor, options));
    } catch (error) {
      // Other modules and later dnd5e shape their cards differently. The hit still happened.
      console.warn("vttbridge: could not read the card of a hit", error);
    }
    Object.assign(hit, options.vttbridgeHit, { damage: hit.damage });
    Object.assign(updates, noted({ id: hitId(actor, options), hit, batch: cardOf(options)?.id }));
  });
}

/**
 * With two tokens of one actor selected, dnd5e applies a card's damage twice at once, and the
 * sheet takes it once. One id makes it one hit.
 * @param {Actor5e} actor
 * @param {DamageOptions} options
 */
function hitId(actor, { originatingMessage }) {
  if (!originatingMessage) return newId();
  const key = `${actor.uuid} ${originatingMessage.id}`;
  const id = underWay.get(key) ?? newId();
  underWay.set(key, id);
  queueMicrotask(() => underWay.delete(key));
  return id;
}

/**
 * Whatever is unknown is left out, and never guessed.
 * @param {Actor5e} target
 * @param {DamageOptions} options
 * @returns {Hit}
 */
function sourceOf(target, options) {
  const [message, { midi }] = [cardOf(options), options];
  const critical = Boolean(midi?.isCritical ?? message?.rolls.some(({ isCritical }) => isCritical));
  const activity = message?.getAssociatedActivity();
  if (!message || activity?.type !== "attack") return { critical };

  const attackRoll = message.getOriginatingMessage().getAssociatedRolls("attack").at(-1)?.rolls[0];
  const mode = message.rolls[0]?.options.attackMode ?? attackRoll?.options.attackMode;
  const { scene, token } = message.speaker;
  const attacker = game.scenes.get(scene ?? "")?.tokens.get(token ?? "");
  return {
    critical,
    attack: activity.getActionType(mode).startsWith("m") ? "melee" : "ranged",
    distance: attacker && feetBetween(attacker, target),
  };
}

/** @param {DamageOptions} options */
function cardOf({ originatingMessage, midi }) {
  const id = midi?.itemCardUuid?.split(".").at(-1) ?? "";
  const message = /** @type {unknown} */ (originatingMessage ?? game.messages.get(id));
  return /** @type {DamageOptions["originatingMessage"]} */ (message);
}

/**
 * Midi-QOL stores a temporary maximum that it has worked out from the prepared one. The HP limit's
 * effect is in that already, and would count twice.
 * @param {Actor5e} actor
 * @param {Record<string, unknown>} updates
 */
function leaveLimitOut(actor, updates) {
  const given = updates[TEMPORARY_MAXIMUM];
  if (typeof given === "number") updates[TEMPORARY_MAXIMUM] = given + limitCut(actor);
}
