/** What dnd5e would add to a death save, so that the sidecar's rolls agree with a player's. */

/** @import {DeathSave, Rules} from "../../browser/frames.js" */

import { say } from "../core/text.js";
import { worldEdition } from "./reader/identity.js";

const DICE = /([+-]?)\s*(\d*)d(\d+)\w*/g;
const ROLLS = /** @type {const} */ (["disadvantage", "normal", "advantage"]);
const MOST_DICE = 8;
const OWN = "attributes.death.roll";
const ALL_SAVES = "rolls.ability.save";

/**
 * Without exhaustion, which the sidecar adds by the table's rules.
 * @param {Actor5e} actor
 * @returns {DeathSave}
 */
export function deathSaveOf(actor) {
  const { advantage, disadvantage, bonus } = modifiers(actor, [OWN, ALL_SAVES]);
  const formula = [proficiency(actor), bonus].filter(Boolean).join(" + ");
  const roll = ROLLS[Number(advantage) - Number(disadvantage) + 1];
  if (!formula) return { roll };
  const plain = Roll.replaceFormulaData(formula, actor.getRollData(), { missing: "0" }).replace(
    /\[.*?\]/g,
    "",
  );
  const dice = [...plain.matchAll(DICE)].flatMap(([, sign, count, sides]) =>
    Array(Math.min(Number(count || 1), MOST_DICE)).fill(Number(`${sign}${sides}`)),
  );
  return { roll, bonus: evaluated(plain.replace(DICE, "$1 0")), dice: dice.slice(0, MOST_DICE) };
}

/**
 * As `rollDeathSave` would, for when dnd5e will not make that roll.
 * @param {Actor5e} actor
 * @param {object} config
 */
export async function rollRefusedDeathSave(actor, config) {
  const { bonus, ...options } = modifiers(actor, [OWN]);
  const rolls = [{ parts: [proficiency(actor), bonus].filter(Boolean), data: {}, options }];
  const kind = { saveType: "death", hookNames: ["deathSave"], rolls };
  const data = {
    flavor: say("Roll.DeathFlavor"),
    // As dnd5e 5 marks one, and 6, which throws without it.
    flags: { dnd5e: { roll: { type: "death" } } },
    system: { type: "death" },
  };
  const rolled = await actor.rollSavingThrow(
    { ...config, ...kind },
    { configure: false },
    { data },
  );
  return rolled?.[0];
}

/**
 * dnd5e takes off for exhaustion by the world's edition, which need not be the table's.
 * @param {Actor5e} actor
 * @param {Rules} rules
 */
export function exhaustionCorrection(actor, { exhaustion_save_penalty }) {
  const { reduction } = CONFIG.DND5E.conditionTypes.exhaustion;
  const taken = worldEdition() === "2024" ? reduction.rolls : 0;
  return (taken - (exhaustion_save_penalty ?? taken)) * exhaustionOf(actor);
}

/** @param {Actor5e} actor */
export function exhaustionOf({ system: { attributes, traits } }) {
  return traits.ci.value.has("exhaustion") ? 0 : attributes.exhaustion;
}

/**
 * @param {Actor5e} actor
 * @param {string[]} paths Of the fields, as dnd5e 6 has them. 5 has the same under other names.
 * @returns {RollModifiers}
 */
function modifiers(actor, paths) {
  const { system } = actor;
  const hasAllSaves = paths.includes(ALL_SAVES);
  const { D20RollModificationField } = dnd5e.dataModels.shared;
  if (D20RollModificationField) {
    // An effect can also bring a rule for saves, which may hold only for this kind.
    const rollData = { ...actor.getRollData(), roll: { type: "death" } };
    const rules = hasAllSaves ? { category: "save", actor, rollData } : {};
    return D20RollModificationField.combineFields(system, paths, { rules });
  }
  const { roll: { mode, min, max } = {}, bonuses } = system.attributes.death;
  const parts = [bonuses?.save, hasAllSaves && system.bonuses?.abilities?.save];
  const bonus = parts.filter(Boolean).join(" + ");
  return { advantage: mode === 1, disadvantage: mode === -1, minimum: min, maximum: max, bonus };
}

/** @param {Actor5e} actor */
function proficiency({ system, flags }) {
  return flags.dnd5e?.diamondSoul ? String(system.attributes.prof) : "";
}

/** @param {string} sum */
function evaluated(sum) {
  try {
    return Math.trunc(Roll.safeEval(sum.replace(/([+-])\s*\+/g, "$1")));
  } catch {
    // dnd5e cannot roll such a formula either, and says so when a player tries.
    return 0;
  }
}
