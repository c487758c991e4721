/**
 * Which actor is which creature. A creature's id is its actor's UUID, since unlinked tokens share
 * an `id`. Transforming a linked actor makes a second actor, which is still the same creature.
 */

/** The `id` of the actor that Check this world plays on. The real table never hears of it. */
export const SCRATCH = "vttbridgescratch";

/** @param {string | undefined} id A creature's. */
export function isScratch(id) {
  return Boolean(id?.endsWith(`Actor.${SCRATCH}`));
}

/** @param {Actor5e} actor */
export function creatureId(actor) {
  const host = !actor.isToken && actor.flags.dnd5e?.originalActor;
  return host ? `Actor.${host}` : actor.uuid;
}

/**
 * A character or an NPC of this world. Vehicles, groups and compendium entries are left alone.
 * @param {unknown} actor
 * @returns {actor is Actor5e}
 */
export function isCreature(actor) {
  return actor instanceof Actor && !actor.pack && ["character", "npc"].includes(actor.type);
}

/**
 * Whether this actor's HP is a creature's own, and not that of a shape borrowed or cast off.
 * @param {unknown} actor
 * @returns {actor is Actor5e}
 */
export function isTracked(actor) {
  if (!isCreature(actor)) return false;
  const { isPolymorphed, originalActor } = actor.flags.dnd5e ?? {};
  const isCastOff = originalActor && !isPolymorphed && !actor.isToken;
  return !isCastOff && !hasBorrowedHp(actor);
}

/**
 * A shape with HP of its own, as under the 2014 Wild Shape. At 0 it ends, and nobody is dying.
 * @param {Actor5e} actor
 */
export function hasBorrowedHp(actor) {
  const { isPolymorphed, transformOptions } = actor.flags.dnd5e ?? {};
  const kept = transformOptions?.keep ?? [];
  return Boolean(isPolymorphed) && !kept.includes("hp") && !kept.includes("self");
}

/** The transformed actors that hold a creature's HP. Finding them reads every actor. */
export function shapes() {
  /** @type {unknown[]} */
  const transformed = game.actors.filter((actor) => Boolean(actor.flags.dnd5e?.originalActor));
  return transformed.filter(isTracked);
}

/**
 * The actor that holds a creature's HP now: of its own and its shapes, the one last played.
 * @param {string} id
 * @param {Actor5e[]} among
 * @returns {Actor5e | undefined}
 */
export function actorOf(id, among = shapes()) {
  return [...among.filter((shape) => creatureId(shape) === id), documentOf(id)]
    .filter(isTracked)
    .sort((a, b) => heldBy(b) - heldBy(a))[0];
}

/** @param {Actor5e} actor */
export function heldBy(actor) {
  return Number(actor.flags.vttbridge?.held) || 0;
}

/**
 * Whether a creature came from this world and is no longer in it.
 * @param {string} id
 */
export function wasDeleted(id) {
  return /^(Actor|Scene)\./.test(id) && !documentOf(id);
}

/** The creatures worth naming in a command. Others are introduced when they are first hurt. */
export function creaturesInPlay() {
  const tokens = [game.scenes.active, canvas.scene].flatMap(
    (scene) => scene?.tokens.contents ?? [],
  );
  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  return idsOf([
    ...game.actors.filter((actor) => actor.type === "character"),
    ...[...tokens, ...combatants].map(({ actor }) => actor),
  ]);
}

export function selectedCreatures() {
  return idsOf(canvas.tokens?.controlled.map(({ actor }) => actor) ?? []);
}

/** @param {unknown[]} actors */
function idsOf(actors) {
  return [...new Set(actors.filter(isTracked).map(creatureId))];
}

/**
 * @param {string} id
 * @returns {unknown}
 */
function documentOf(id) {
  const [kind, first = "", , tokenId = ""] = id.split(".");
  const actor =
    kind === "Actor" ? game.actors.get(first) : game.scenes.get(first)?.tokens.get(tokenId)?.actor;
  return actor?.uuid === id ? actor : undefined;
}
