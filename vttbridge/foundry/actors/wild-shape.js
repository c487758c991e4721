/** A Wild Shape that shares its druid's HP. dnd5e deletes one that is reverted, so a copy is kept. */

import { creatureId, isCreature } from "./creatures.js";
import { findingsOn } from "./features.js";

/**
 * @typedef {object} KeptShape
 * @property {Actor.CreateData & {items: Item.CreateData[]}} data Without what the host has too.
 * @property {string[]} shared The ids of those items.
 * @property {Record<string, object>} looks Of its tokens, by UUID.
 */

/**
 * The druid, if this actor is their Wild Shape. An unlinked token is left as it is: dnd5e reverts
 * one by replacing it, and it would be a new creature.
 * @param {Actor5e} shape
 */
export function wildShapeHost(shape) {
  const { isPolymorphed, transformOptions } = shape.flags.dnd5e ?? {};
  if (!isPolymorphed || shape.isToken || transformOptions?.keep?.includes("self")) return undefined;
  const host = /** @type {unknown} */ (game.actors.find(({ uuid }) => uuid === creatureId(shape)));
  const isDruid = isCreature(host) && findingsOn(host).some(({ row }) => row.id === "wild_shape");
  return isDruid ? host : undefined;
}

/**
 * @param {Actor5e} shape
 * @param {Actor5e} host
 * @returns {KeptShape}
 */
export function keepShape(shape, host) {
  const { items, flags, ...data } = shape.toObject();
  const isShared = (/** @type {{_id: string | null}} */ { _id }) => host.items.has(String(_id));
  return Object({
    data: {
      ...data,
      flags: { ...flags, vttbridge: {} },
      items: items.filter((one) => !isShared(one)),
    },
    shared: items.filter(isShared).map(({ _id }) => _id),
    looks: Object.fromEntries(
      tokensOf(shape).map((token) => [token.uuid, lookOf(token.toObject())]),
    ),
  });
}

/**
 * @param {Actor5e} shape
 * @param {Actor5e} host
 */
export async function endShape(shape, host) {
  // dnd5e sees only to the scene that this browser shows, and would leave the rest with no actor.
  for (const token of tokensOf(shape).filter(({ parent }) => parent !== canvas.scene)) {
    await token.update({ ...lookOf(host.toObject().prototypeToken), actorId: host.id });
  }
  await shape.revertOriginalForm({ renderSheet: false });
}

/**
 * With the numbers that its host has now.
 * @param {KeptShape} kept
 * @param {Actor5e} host
 */
export async function restoreShape({ data, shared, looks }, host) {
  const { hp, exhaustion, death } = host.system._source.attributes;
  const items = host.toObject().items.filter(({ _id }) => shared.includes(String(_id)));
  const now = {
    items: [...data.items, ...items],
    ownership: host.ownership,
    system: { attributes: { hp: { value: hp.value, temp: hp.temp }, exhaustion, death } },
    flags: { vttbridge: host.flags.vttbridge },
  };
  const whole = /** @type {Actor.CreateData} */ (foundry.utils.mergeObject(data, now));
  const shape = await Actor.implementation.create(whole, { keepId: true });
  for (const token of tokensOf(host).filter(({ uuid }) => uuid in looks)) {
    await token.update({ ...looks[token.uuid], actorId: shape?.id });
  }
}

/** @param {Actor5e} actor */
function tokensOf(actor) {
  return actor
    .getDependentTokens({ linked: true })
    .filter((token) => token.parent?.tokens.get(token.id ?? "") === token);
}

/** @param {object} token */
function lookOf(token) {
  const { name, texture, width, height, sight, ring } = Object(token);
  return JSON.parse(JSON.stringify({ name, texture, width, height, sight, ring }));
}
