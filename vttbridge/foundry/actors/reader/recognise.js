/**
 * What an item is. The GM's word comes first, then its compendium source, its name, and the spell
 * that it casts. What is left and may still matter at 0 HP is a doubt.
 */

/** @import {Answer} from "./answers.js" */
/** @import {Thing} from "./identity.js" */
/** @import {Edition, Occasion, Row, Test} from "./table.js" */

import { table } from "../../core/settings.js";
import { answerFor } from "./answers.js";
import { ENDINGS } from "./endings-table.js";
import {
  activitiesOf,
  editionOf,
  identityOf,
  isFrom,
  isNaturalWeapon,
  plainName,
  sourcesOf,
  spellCastBy,
} from "./identity.js";
import { numberOf } from "./numbers.js";
import { FEATURES } from "./table.js";
import { DOUBTS, HARMLESS } from "./unplayed-table.js";

/**
 * @typedef {object} Reading
 * @property {Row} row For a doubt, its id is `doubt`.
 * @property {Why} why
 * @property {number} [number]
 * @property {string} [like] The feature that a doubt looks like.
 * @typedef {"gm" | "source" | "name" | "spell" | "text" | "property"
 *   | "unlike" | "no_number" | "unplayed" | "zero_hp"} Why
 */

/** These repeat the text of their features, which are items too. */
const SUMMARIES = ["race", "class", "subclass", "background"];
const ROWS = [...FEATURES, ...ENDINGS, ...HARMLESS];

/**
 * One item can be several things, as a mummy's fist kills and its curse blocks healing.
 * @param {Thing} thing
 * @returns {Reading[]}
 */
export function recognise(thing) {
  const answer = answerFor(thing);
  if (answer) return answered(thing, answer);
  return SUMMARIES.includes(thing.type) ? [] : byTable(thing);
}

/** @param {Thing} thing */
function byTable(thing) {
  const [rows, edition] = [[...ROWS, ...homebrew()], editionOf(thing)];
  const tries = [readBy(rows, thing, edition)];
  // dnd5e stamps an item that has no edition with the world's, so its text knows better.
  if (identityOf(thing).isEnglish && !isSure(tries[0])) {
    tries.push(readBy(rows, thing, edition === "2014" ? "2024" : "2014"));
  }
  const read = tries.find(isSure) ?? tries[0] ?? [];
  if (read.length > 0) return read.filter(({ row }) => read.length === 1 || row.id !== "nothing");
  const listed = readBy(DOUBTS, thing, edition).map(({ row }) => doubt(row.on, "unplayed"));
  return listed.length > 0 ? listed : occasionsInProse(thing).map((on) => doubt(on, "zero_hp"));
}

/** @param {Reading[]} readings */
function isSure(readings = []) {
  return readings.length > 0 && readings.every(({ row }) => row.id !== "doubt");
}

/**
 * @param {Row[]} rows
 * @param {Thing} thing
 * @param {Edition} edition
 */
function readBy(rows, thing, edition) {
  const evidence = evidenceOn(thing, edition);
  const read = rows.flatMap((row) => {
    const why = evidence(row);
    if (why === "unlike") return row.id === "nothing" ? [] : [doubt(row.on, why, row.id)];
    if (!why) return [];
    const number = row.number && numberOf(row.number, thing);
    return row.number && !number ? [doubt(row.on, "no_number", row.id)] : [{ row, why, number }];
  });
  return read.filter(
    ({ row, like }, index) =>
      index ===
      read.findIndex(
        (one) => (one.like ?? one.row.id) === (like ?? row.id) && one.row.on === row.on,
      ),
  );
}

/**
 * @param {Thing} thing
 * @param {Edition} edition
 * @returns {(row: Row) => Why | undefined}
 */
function evidenceOn(thing, edition) {
  const { names, text, isEnglish } = identityOf(thing);
  if (!(thing instanceof Item)) {
    return ({ named, item }) => {
      const known = named ? [...named.map(plainName), ...(item?.is ?? [])] : [];
      return known.some((name) => names.includes(name)) ? "name" : undefined;
    };
  }
  const [own, spell] = [sourcesOf(thing), spellCastBy(thing)];
  const { properties = [] } = Object(thing.system);

  /** @param {Test} test */
  function kinship({ from = [], is, generic, property, edition: only = edition }) {
    if (from.some((source) => isFrom(thing, own, source))) return "source";
    const isArmour = String(thing.type) === "equipment";
    if (property && isArmour && [...properties].includes(property)) return "property";
    const isNamed = is ? is.some((name) => names.includes(name)) : generic;
    if (isNamed && only === edition) return generic ? "text" : "name";
    return spell && from.includes(spell) ? "spell" : undefined;
  }

  return ({ item: test }) => {
    const why = test && kinship(test);
    if (!why || why === "spell" || why === "property") return why;
    const mustSay = isEnglish || why === "text";
    const agrees = !test.lacks?.test(text) && !(mustSay && test.says?.test(text) === false);
    if (agrees) return why;
    return why === "text" ? undefined : "unlike";
  };
}

/**
 * @param {Thing} thing
 * @param {Answer} answer
 * @returns {Reading[]}
 */
function answered(thing, { is, rides, number }) {
  // A trait may have an effect that has nothing to do with it, as Misty Escape has Paralyzed.
  const isTrait =
    String(thing.type) === "feat" && !ROWS.some((row) => row.id === is && row.on === "effect");
  const held = isApplied(thing) && !isTrait ? "effect" : "sheet";
  if (is === "doubt") {
    const occasions = byTable(thing).map(({ row }) => (row.id === "nothing" ? held : row.on));
    /** @type {Occasion} */
    const likely = strikes(thing) ? "hit" : held;
    return [...new Set(occasions.length > 0 ? occasions : [likely])].map((on) => doubt(on, "gm"));
  }
  const usual = ROWS.find(({ id }) => id === is);
  const { target, command, needs, spends } = usual ?? {};
  const on = usual?.on === "use" ? "use" : rides ? "hit" : usual?.reach ? "effect" : held;
  const row = { id: is, on, target, command, needs, spends, reach: usual?.reach };
  return [{ row: /** @type {Row} */ (row), why: "gm", number }];
}

/**
 * @param {Thing} thing
 * @returns {Occasion[]}
 */
function occasionsInProse(thing) {
  const { holder, target } = identityOf(thing).zeroHp;
  if (!(thing instanceof Item)) {
    // A condition's text is the general rule, and our own effects are known.
    const isOrdinary = thing.statuses.size > 0 || thing.flags.vttbridge;
    return target && !isOrdinary ? ["effect"] : [];
  }
  const isHeld = !isNaturalWeapon(thing) && (String(thing.type) !== "spell" || isReaction(thing));
  /** @type {[Occasion, boolean][]} */
  const occasions = [
    ["sheet", holder && isHeld],
    ["effect", target && isApplied(thing)],
    ["hit", target],
  ];
  return occasions.flatMap(([on, applies]) => (applies ? [on] : []));
}

/**
 * Whether it works through an effect that is put on someone, and not by being had.
 * @param {Thing} thing
 */
function isApplied(thing) {
  if (!(thing instanceof Item)) return true;
  const isCast = String(thing.type) === "spell" && !isReaction(thing);
  return isCast || thing.effects.some(({ transfer }) => !transfer);
}

/**
 * Whether it has damage to deal.
 * @param {Thing} thing
 */
export function strikes(thing) {
  return (
    String(thing.type) === "weapon" ||
    activitiesOf(thing).some(({ type, damage }) => type === "attack" || damage?.parts?.length)
  );
}

/** @param {Thing} thing */
function isReaction(thing) {
  return Object(thing.system).activation?.type === "reaction";
}

/**
 * @param {Occasion} on
 * @param {Why} why
 * @param {string} [like]
 * @returns {Reading}
 */
function doubt(on, why, like) {
  return { row: { id: "doubt", on }, why, like };
}

/**
 * The rows of the GM's rule file.
 * @returns {Row[]}
 */
function homebrew() {
  return (table()?.features ?? []).flatMap(({ id, held_by, dnd5e_item, dnd5e_effect }) => {
    /** @type {Row[]} */
    const rows = [];
    const on = held_by === "hit" ? "hit" : "sheet";
    if (dnd5e_item) rows.push({ id, on, item: { is: [plainName(dnd5e_item)] } });
    if (dnd5e_effect && on === "sheet") rows.push({ id, on: "effect", named: [dnd5e_effect] });
    return rows;
  });
}
