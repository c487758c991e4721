/** Reads an actor as the protocol's sheet. */

/** @import {Sheet} from "../../browser/frames.js" */

import { creatureId } from "./creatures.js";
import { deathSaveOf } from "./death-save.js";
import { featuresOf } from "./features.js";
import { trueMaximum } from "./limit.js";

export const PATHS = /** @type {const} */ ({
  hp: "system.attributes.hp.value",
  temp_hp: "system.attributes.hp.temp",
  exhaustion: "system.attributes.exhaustion",
  successes: "system.attributes.death.success",
  failures: "system.attributes.death.failure",
});

/** The numbers that a sheet carries only when they are news to the sidecar. */
export const COUNTS = /** @type {const} */ (["exhaustion", "successes", "failures"]);
export const PIPS = /** @type {const} */ (["successes", "failures"]);

const LONGEST_NAME = 256;
const OTHER_ABILITIES = ["str", "dex", "int", "wis", "cha"];

/**
 * As stored. dnd5e's prepared HP is cut by our own limit, and its exhaustion lags an effect.
 * @param {Actor5e} actor
 */
export function numbersOf(actor) {
  const { hp, exhaustion, death } = actor.system._source.attributes;
  return {
    hp: Math.min(hp.value ?? 0, trueMaximum(actor)),
    exhaustion,
    successes: death.success,
    failures: death.failure,
  };
}

/**
 * @param {Actor5e} actor
 * @param {readonly (typeof COUNTS)[number][]} counts Those to include.
 * @returns {Sheet}
 */
export function sheetOf(actor, counts = []) {
  const numbers = numbersOf(actor);
  return {
    ...profileOf(actor),
    hp: numbers.hp,
    temp_hp: actor.system.attributes.hp.temp ?? 0,
    ...Object.fromEntries(counts.map((name) => [name, numbers[name]])),
  };
}

/**
 * The part of a sheet that the sidecar reads and never writes.
 * @param {Actor5e} actor
 * @returns {Omit<Sheet, "hp">}
 */
export function profileOf(actor) {
  const { attributes, traits, _source } = actor.system;
  const isNpc = actor.type === "npc";
  const hasClass = actor.items.some(({ type }) => String(type) === "class");
  const isUnset = !attributes.hp.max && _source.attributes.hp.max === null;
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  return {
    id: creatureId(actor),
    name: publicName(actor).slice(0, LONGEST_NAME),
    kind: isNpc ? "npc" : "pc",
    max_hp: isUnset ? null : trueMaximum(actor),
    con_save: saveBonus(actor, "con"),
    saves: Object.fromEntries(OTHER_ABILITIES.map((key) => [key, saveBonus(actor, key)])),
    death_save: deathSaveOf(actor),
    ...featuresOf(actor),
    immune: [...traits.ci.value, ...(actor.flags.vttbridge?.awake ? ["unconscious"] : [])],
    makes_saves: isNpc && Boolean(traits.important || hasClass),
    owners: owners.map(({ id }) => id),
    hidden: owners.length === 0 && !tokensOf(actor).some(isInPlayersView),
  };
}

/**
 * Players know an NPC by its token, and its sheet's name may be a secret.
 * @param {Actor5e} actor
 */
export function publicName(actor) {
  const token = actor.type === "npc" || actor.isToken ? tokensOf(actor)[0] : undefined;
  return token?.name || actor.name;
}

/**
 * The active scene is always theirs, since nobody logs in at a table in one room.
 * @param {TokenDocument} token
 */
function isInPlayersView({ hidden, parent: scene }) {
  const isViewing = (/** @type {User} */ user) =>
    user.active && !user.isGM && user.viewedScene === scene?.id;
  return !hidden && (scene === game.scenes.active || game.users.some(isViewing));
}

/**
 * Without exhaustion, which the sidecar adds by the table's rules, and dnd5e 6 has in the number.
 * @param {Actor5e} actor
 * @param {string} ability
 */
function saveBonus({ system, conditionRollReduction = 0 }, ability) {
  const save = system.abilities[ability]?.save;
  return save ? Math.trunc(save.value - conditionRollReduction) : 0;
}

/** @param {Actor5e} actor */
function tokensOf(actor) {
  if (actor.token) return [actor.token];
  // Foundry also lists copies that are in no scene, such as the preview of a dragged token.
  return actor
    .getDependentTokens({ linked: true })
    .filter((token) => token.parent?.tokens.get(token.id ?? "") === token);
}
