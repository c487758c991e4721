/** @import {Thing} from "./identity.js" */
/** @import {NumberRule} from "./table.js" */

import { activitiesOf, identityOf, isFrom, sourcesOf } from "./identity.js";

export const LARGEST_NUMBER = 1_000_000;

/**
 * A feature's N: from the item's healing, or else its text, or else the SRD.
 * @param {NumberRule} rule
 * @param {Thing} thing
 */
export function numberOf({ healing, prose, perLevel, srd = {}, misprint }, thing) {
  const own = sourcesOf(thing);
  const printed = Object.entries(srd).find(([source]) => isFrom(thing, own, source))?.[1];
  const given = [
    healing && Number(healingOf(thing)),
    Number(prose?.exec(identityOf(thing).text)?.[1]),
    perLevel && perLevel.each * levelsIn(perLevel.of, thing),
  ].find(
    (number) => Number.isInteger(number) && Number(number) > 0 && Number(number) <= LARGEST_NUMBER,
  );
  return (given === misprint ? printed : given) || printed;
}

/** @param {Thing} thing */
function healingOf(thing) {
  const healing = activitiesOf(thing)
    .flatMap(({ type, healing, damage }) => (type === "heal" ? healing : healingIn(damage)) ?? [])
    .at(0);
  if (healing?.custom?.enabled) return healing.custom.formula;
  return healing?.number && healing.denomination ? undefined : healing?.bonus;
}

/** @param {ActivityData["damage"]} damage */
function healingIn(damage) {
  return damage?.parts?.find(({ types }) => types?.includes("healing"));
}

/**
 * @param {string} name A class's identifier.
 * @param {Thing} thing
 */
function levelsIn(name, { parent }) {
  const items = /** @type {Item5e[]} */ (parent instanceof Actor ? parent.items.contents : []);
  const isIt = (/** @type {Item5e} */ item) =>
    String(item.type) === "class" && identityOf(item).names.includes(name);
  return items.find(isIt)?.system.levels ?? 0;
}
