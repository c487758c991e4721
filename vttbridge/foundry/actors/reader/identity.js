/** All that says what an item or an effect is, gathered so that a row of the table can be tried on it. */

/** @import {Edition} from "./table.js" */

import { isEnglish, plainText, zeroHpOf } from "./prose.js";

/**
 * @typedef {Item5e | ActiveEffect} Thing
 * @typedef {object} Identity
 * @property {string} key The same for every copy of it in the world.
 * @property {string[]} names
 * @property {string} text
 * @property {boolean} isEnglish
 * @property {{holder: boolean, target: boolean}} zeroHp
 */

/** What importers and stat blocks put around a name. */
const BEFORE = /^(variant|(spell-)?scroll(-of)?)-/;
const AFTER = /-(legacy|20[12]4|trait|recharges?\b.*|\d+-?(day|(short|long)-?rest|sr|lr)\b.*)$/;

/** @type {WeakMap<Thing, {from: string[], identity: Identity}>} */
const known = new WeakMap();

/**
 * @param {Thing} thing
 * @returns {Identity}
 */
export function identityOf(thing) {
  const { system, flags, description } = Object(thing);
  const from = [
    system?.description?.value ?? description ?? "",
    thing.name,
    system?.identifier ?? "",
    flags.babele?.originalName ?? "",
    flags.ddbimporter?.originalName ?? "",
  ].map(String);
  const last = known.get(thing);
  if (last?.from.every((part, index) => part === from[index])) return last.identity;

  const [html = "", ...names] = from;
  const text = plainText(html);
  const zeroHp = zeroHpOf(text, thing instanceof Item && String(thing.type) !== "feat");
  // A hundred monsters have a Bite with the same few words.
  const owner = isNaturalWeapon(thing) && !zeroHp.target ? thing.parent?.id : "";
  const identity = {
    key: fingerprint([thing.name, text, owner].join("\n")),
    names: names.map(plainName).filter(Boolean),
    text,
    isEnglish: isEnglish(text),
    zeroHp,
  };
  known.set(thing, { from, identity });
  return identity;
}

/**
 * "Relentless (1/Short Rest)" and `revivify-legacy` as `relentless` and `revivify`.
 * @param {string} name
 */
export function plainName(name) {
  return name
    .toLowerCase()
    .replace(/\([^()]*\)|\[[^[\]]*\]|['’]/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .replace(BEFORE, "")
    .replace(AFTER, "");
}

/**
 * The ids that a document has kept from a compendium: its own, and that of its source.
 * @param {Thing | Actor} document
 * @returns {string[]}
 */
export function sourcesOf(document) {
  const { _stats, flags } = Object(document);
  const uuids = [_stats?.compendiumSource, flags.dnd5e?.sourceId, flags.core?.sourceId];
  return [document.id, ...uuids].filter(Boolean).map(idIn);
}

/**
 * Whether it came from a compendium as this item, or as this `actor/item`.
 * @param {Thing} thing
 * @param {string[]} own Its `sourcesOf`.
 * @param {string} source
 */
export function isFrom({ parent }, own, source) {
  const [item = "", holder] = source.split("/").reverse();
  if (!own.includes(item)) return false;
  if (!holder) return true;
  // A copy of a monster may have lost its source. A trait that only it has will do as well.
  const kin = parent instanceof Actor ? [parent, ...parent.items] : [];
  return kin.some((one) => sourcesOf(/** @type {Thing} */ (one)).includes(holder));
}

/**
 * The id of the spell that a scroll or a wand casts, if that is all that it does.
 * @param {Thing} thing
 */
export function spellCastBy(thing) {
  const [first, ...others] = activitiesOf(thing);
  return first?.type === "cast" && others.length === 0 ? idIn(first.spell?.uuid ?? "") : undefined;
}

/**
 * @param {Thing} thing
 * @returns {ActivityData[]}
 */
export function activitiesOf(thing) {
  return Object.values(Object(thing._source).system?.activities ?? {});
}

/**
 * @param {Thing} thing
 * @returns {Edition}
 */
export function editionOf(thing) {
  const { source, identifier } = Object(thing.system);
  const isLegacy = /legacy\)?$|2014/i.test(identifier || thing.name);
  return source?.rules || (isLegacy ? "2014" : worldEdition());
}

/** @returns {Edition} */
export function worldEdition() {
  return game.settings.get("dnd5e", "rulesVersion") === "legacy" ? "2014" : "2024";
}

/** @param {Thing} thing */
export function isNaturalWeapon(thing) {
  return String(thing.type) === "weapon" && Object(thing.system).type?.value === "natural";
}

/** @param {string} uuid */
function idIn(uuid) {
  return String(uuid).split(".").at(-1) ?? "";
}

/**
 * Two 32-bit hashes. Foundry is often served where a page has no `crypto.subtle`.
 * @param {string} text
 */
function fingerprint(text) {
  const hashes = [0x01000193, 0x5bd1e995].map((prime) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), prime);
    return (hash >>> 0).toString(36);
  });
  return hashes.join("-");
}
