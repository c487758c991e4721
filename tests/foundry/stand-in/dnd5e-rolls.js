/** What goes into the stand-in dnd5e's saves, and what comes of a death save. */

import { getProperty } from "./utils.js";

export const isSix = game.system.version.startsWith("6");
export const HP = "system.attributes.hp.value";

export function exhaustionPenalty({ system }) {
  const isModern = game.settings.get("dnd5e", "rulesVersion") === "modern";
  const perLevel = isModern ? CONFIG.DND5E.conditionTypes.exhaustion.reduction.rolls : 0;
  return -perLevel * (system.attributes?.exhaustion ?? 0);
}

/** 6's fields for a roll, with the rules that effects bring for its category and type. */
export function combineFields(system, paths, { rules: { actor, category, rollData } = {} } = {}) {
  const rules = (actor?.appliedEffects ?? [])
    .flatMap((effect) => effect.system.changes ?? [])
    .filter(({ key, only }) => key === category && (!only || only === rollData.roll.type));
  const fields = [
    ...paths.map((path) => getProperty(system, path) ?? {}),
    ...rules.map(({ type, value }) =>
      type === "dnd5e.bonus" ? { bonus: value } : { mode: Number(value) },
    ),
  ];
  return {
    advantage: fields.some(({ mode }) => mode === 1),
    disadvantage: fields.some(({ mode }) => mode === -1),
    bonus: fields.flatMap(({ bonus }) => bonus || []).join(" + "),
  };
}

globalThis.dnd5e = {
  dataModels: { shared: isSix ? { D20RollModificationField: { combineFields } } : {} },
};

/** The last success leaves no trace on the sheet, and the last failure no status. */
export function deathSaveResult({ total, d20, options }, { success, failure }) {
  const pips = (death) => ({ "system.attributes.death": death });
  const cleared = pips({ success: 0, failure: 0 });
  if (total < options.target) {
    return { updates: pips({ failure: Math.min(3, failure + (d20.total === 1 ? 2 : 1)) }) };
  }
  if (d20.total === 20) return { updates: { ...cleared, [HP]: 1 } };
  if (success < 2) return { updates: pips({ success: success + 1 }) };
  return {
    updates: cleared,
    ...(isSix ? { outcome: "stable" } : { chatString: "DND5E.DeathSaveSuccess" }),
  };
}
