/** What the reader's findings come to for a creature, a hit or a use, and how a feature is spent. */

/** @import {Thing} from "./reader/identity.js" */
/** @import {Reading} from "./reader/recognise.js" */
/** @import {Row} from "./reader/table.js" */

import { table } from "../core/settings.js";
import { ownWrite, shownOn } from "./flags.js";
import { isInForce, itemsInUse, sourceOf } from "./items.js";
import { answerFor } from "./reader/answers.js";
import { identityOf, worldEdition } from "./reader/identity.js";
import { recognise } from "./reader/recognise.js";
import { FEATURES } from "./reader/table.js";

/**
 * A reading, with the item or the effect that it is of, and the effect that it acts through.
 * @typedef {Reading & {thing: Thing, effect?: ActiveEffect}} Finding
 */

/** What the module acts on by itself, and the sidecar does not know. */
export const OWN_IDS = ["nothing", "doubt", "ends", "pauses", "rage", "wild_shape"];
const MOST_NAMED = 16;
const LONGEST_NAME = 256;

/**
 * The sheet's fields for what applies to a creature now.
 * @param {Actor5e} actor
 */
export function featuresOf(actor) {
  const found = findingsOn(actor).filter(isReady);
  const hasNeeds = (/** @type {Finding} */ { row }) =>
    !row.needs || found.some((other) => other.row.id === row.needs);
  const held = found.filter((finding) => !OWN_IDS.includes(finding.row.id) && hasNeeds(finding));
  const ids = [...held.map(({ row }) => row), ...traitsOf(actor)].map(({ id }) => id);
  // A raging barbarian's player may not have switched Rage on.
  const idle = found.filter((finding) => !hasNeeds(finding));
  return {
    features: [...new Set(ids)],
    feature_numbers: Object.fromEntries(
      held.flatMap(({ row, number }) => (number ? [[row.id, number]] : [])),
    ),
    reminders: Object.values(named(idle.map(({ thing }) => thing))),
    doubts: named(found.filter(({ row }) => row.id === "doubt").map(({ thing }) => thing)),
  };
}

/**
 * What a creature has by its items in use, and by its effects, whether those are on or not.
 * @param {Actor5e} actor
 * @returns {Finding[]}
 */
export function findingsOn(actor) {
  return [
    ...itemsInUse(actor).flatMap((item) => findings(item, "sheet")),
    ...[...actor.allApplicableEffects()].flatMap(findingsThrough),
  ];
}

/**
 * The rows that apply by the actor's own data, with no item.
 * @param {Actor5e} actor
 */
export function traitsOf({ statuses, flags, system }) {
  return FEATURES.filter(({ actor: test }) => {
    const { status = "", flag = "", immune = "", world = worldEdition() } = test ?? {};
    const has =
      statuses.has(status) || Object(flags.dnd5e)[flag] || system.traits.di?.value.has(immune);
    return test && has && world === worldEdition();
  });
}

/**
 * What its features do to a creature's death save, in dnd5e's words.
 * @param {Actor5e} actor
 */
export function featureRollOptions(actor) {
  const ids = [...(shownOn(actor).granted ?? []), ...featuresOf(actor).features];
  const held = (table()?.features ?? []).filter(
    ({ id, held_by }) => held_by === "everyone" || ids.includes(id),
  );
  return {
    ...(held.some(({ advantage }) => advantage) && { advantage: true }),
    ...(held.some(({ reroll_ones }) => reroll_ones) && { halflingLucky: true }),
  };
}

/**
 * The ids that ride on an item's damage or healing.
 * @param {Item5e | undefined} item
 * @param {string[]} types
 */
export function effectsOfHit(item, types) {
  return (item ? findings(item, "hit") : [])
    .filter(({ row }) => row.id !== "doubt" && (!row.damage || types.join() === row.damage))
    .map(({ row }) => row.id);
}

/**
 * The item, if nobody can be sure what its damage does at 0 HP.
 * @param {Item5e | undefined} item
 * @param {string[]} types
 */
export function doubtsOfHit(item, types) {
  const mayBe = (/** @type {string} */ type) =>
    types.length === 0 || (types.length > 1 && types.includes(type));
  const unsure = (item ? findings(item, "hit") : []).filter(
    ({ row }) => row.id === "doubt" || (row.damage && mayBe(row.damage)),
  );
  return named(unsure.map(({ thing }) => thing));
}

/**
 * What using an item does to a target, if anything.
 * @param {Item5e} item
 * @param {Actor5e} target
 */
export function useOn(item, { system }) {
  return findings(item, "use")
    .map(({ row }) => row)
    .find(
      ({ id, target: { atMostHp = Number.POSITIVE_INFINITY, notTypes = [] } = {} }) =>
        id !== "doubt" &&
        (system.attributes.hp.value ?? 0) <= atMostHp &&
        !notTypes.includes(system.details?.type?.value ?? ""),
    );
}

/**
 * The row of a spell that works through an effect, if this copy of it has none to apply.
 * @param {Item5e} item
 */
export function effectLackedBy(item) {
  if (item.effects.size > 0) return undefined;
  const ids = findings(item, "effect").map(({ row }) => row.id);
  return FEATURES.find(({ id, lasts }) => lasts && ids.includes(id));
}

/**
 * Doing either twice changes nothing. An effect is switched off, not deleted, for undo's sake.
 * @param {Actor5e} actor
 * @param {string} feature
 * @param {boolean} spent
 */
export async function markFeature(actor, feature, spent) {
  for (const { row, thing, effect } of findingsOn(actor)) {
    if (row.id !== feature || !row.spends) continue;
    if (!effect) {
      const item = /** @type {Item5e} */ (thing);
      const uses = { spent: spent ? item.system.uses?.max || 0 : 0 };
      await item.update({ system: { uses } }, ownWrite());
    } else if (spent ? effect.active : effect.flags.vttbridge?.spent) {
      await effect.update({ disabled: spent, flags: { vttbridge: { spent } } }, ownWrite());
    }
  }
}

/**
 * Knowing a spell is not enough, nor concentrating on it: its effect must be on the creature.
 * @param {ActiveEffect} effect
 * @returns {Finding[]}
 */
function findingsThrough(effect) {
  if (String(effect.type) === "enchantment" || effect.statuses.has("concentrating")) return [];
  const item = answerFor(effect) ? undefined : sourceOf(effect);
  const byItem = item ? findings(item, "effect") : [];
  const isSettled = item && (answerFor(item) || byItem.some(({ row }) => row.id !== "doubt"));
  // An effect's text is mostly a copy of its item's, and that has been read.
  const byName = isSettled
    ? []
    : findings(effect, "effect").filter(({ why }) => !item || why === "name");
  return (byName.length > 0 ? byName : byItem).map((finding) => ({ ...finding, effect }));
}

/**
 * @param {Thing} thing
 * @param {Row["on"]} occasion
 * @returns {Finding[]}
 */
function findings(thing, occasion) {
  return recognise(thing)
    .filter(({ row }) => row.on === occasion)
    .map((reading) => ({ ...reading, thing }));
}

/** @param {Finding} finding */
function isReady({ row, thing, effect }) {
  if (effect) return isInForce(effect);
  const { uses } = /** @type {Item5e} */ (thing).system;
  return !row.spends || !uses?.max || uses.spent < uses.max;
}

/**
 * By their keys.
 * @param {Thing[]} things
 */
function named(things) {
  const pairs = things.map((thing) => [identityOf(thing).key, thing.name.slice(0, LONGEST_NAME)]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(pairs.slice(0, MOST_NAMED)));
}
