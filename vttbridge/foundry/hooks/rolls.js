/** Foundry rolls the dice, with all that the sheet adds to them. The sidecar does the counting. */

/** @import {Awaiting, NewEvent, RollCheck} from "../../browser/frames.js" */

import { newId } from "../../browser/ids.js";
import { creatureId, isCreature } from "../actors/creatures.js";
import { exhaustionCorrection, exhaustionOf, rollRefusedDeathSave } from "../actors/death-save.js";
import { featureRollOptions } from "../actors/features.js";
import { noted, shownOn } from "../actors/flags.js";
import { isGoverned } from "../actors/governance.js";
import { numbersOf, PATHS, PIPS, publicName } from "../actors/sheet.js";
import { table } from "../core/settings.js";
import { isLive } from "../core/status.js";
import { notify, say } from "../core/text.js";
import { dieAndTotal } from "../gm/events.js";
import { record } from "../gm/session.js";
import { sendCommand } from "./commands.js";

/** dnd5e will not roll a death save once either row has this many pips. */
const FULL_ROW = 3;
const NO_DIALOG = { configure: false };

/** @type {WeakMap<Actor5e, Promise<unknown>>} */
const reporting = new WeakMap();

export function takeOverDeathSaves() {
  Hooks.on("dnd5e.preRollDeathSave", (config) => {
    const rules = table()?.rules;
    if (!rules || !isGoverned(config.subject)) return true;
    const { awaiting } = shownOn(config.subject);
    config.target = (awaiting?.check === "death" && awaiting.dc) || rules.save_dc;
    Object.assign(config, beyondDnd5e(config.subject));
    return mayRollDeathSave(config.subject);
  });
  Hooks.on("dnd5e.postBuildDeathSaveRollConfig", ({ subject }, roll) => {
    const rules = table()?.rules;
    if (!rules || !isGoverned(subject)) return;
    const correction = exhaustionCorrection(subject, rules);
    if (!rules.save_modifiers) roll.parts = [];
    else if (correction) roll.parts = [...roll.parts, String(correction)];
    // The sidecar adds it, so it is in the roll only for chat to show the true total.
    const bonus = owedRoll(subject)?.check === "death" && owedRoll(subject)?.bonus;
    if (!bonus) return;
    roll.parts = [...roll.parts, String(bonus)];
    roll.options = { ...roll.options, vttbridgeBonus: bonus };
  });
  Hooks.on("dnd5e.rollDeathSave", ([roll], details) => {
    const actor = details.subject;
    if (!roll || !isGoverned(actor)) return true;
    const stopgap = isLive() || isPrivate(roll) ? {} : pipsMeanwhile(details.updates);
    reporting.set(actor, reportSave(actor, "death", roll, stopgap));
    return false;
  });
}

/**
 * The roll that a creature owes, unless it is already on its way.
 * @param {Actor5e} actor
 */
export function owedRoll(actor) {
  const { awaiting } = shownOn(actor);
  const isRoll = awaiting?.check === "death" || awaiting?.check === "constitution";
  return isRoll && awaiting.prompt !== actor.flags.vttbridge?.rolled ? awaiting : undefined;
}

/**
 * @param {Actor5e} actor
 * @param {Awaiting} awaiting
 * @param {Event} [event] Its modifier keys give advantage or disadvantage.
 */
export async function rollSave(actor, { check, dc, prompt, ability = "con", hidden }, event) {
  const config = { target: dc, event };
  if (hidden) await sendCommand({ text: "roll", selected: [creatureId(actor)], prompt });
  else if (check === "death") await rollDeathSave(actor, config);
  else {
    const rolls =
      ability === "none"
        ? await rollBareDie(actor)
        : await actor.rollSavingThrow({ ...config, ability }, NO_DIALOG);
    if (rolls?.[0]) await reportSave(actor, "constitution", rolls[0]);
  }
}

/**
 * dnd5e refuses one with any HP or a full row of pips, and the table's rules may still ask for it.
 * @param {Actor5e} actor
 * @param {object} config
 */
export async function rollDeathSave(actor, config = {}) {
  const isRefused =
    Number(actor.system.attributes.hp.value) > 0 ||
    PIPS.some((pip) => numbersOf(actor)[pip] >= FULL_ROW);
  if (!isRefused) {
    await actor.rollDeathSave(config, NO_DIALOG);
    await reporting.get(actor);
    return;
  }
  const roll = await rollRefusedDeathSave(actor, config);
  if (roll) await reportSave(actor, "death", roll);
}

/**
 * @param {Actor5e} actor
 * @returns {Promise<D20Roll[]>}
 */
async function rollBareDie(actor) {
  const roll = await new Roll("1d20").evaluate();
  const parent = await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }) });
  return [/** @type {D20Roll} */ (/** @type {unknown} */ (Object.assign(roll, { parent })))];
}

/**
 * @param {Actor5e} patient
 * @param {Event} press
 */
export async function rollMedicine(patient, press) {
  const selected = canvas.tokens?.controlled.map(({ actor }) => actor) ?? [];
  const healer = /** @type {unknown[]} */ ([...selected, game.user.character])
    .filter(isCreature)
    .find((actor) => actor.isOwner && creatureId(actor) !== creatureId(patient));
  if (!healer) {
    notify(say("Notice.NoHealer"));
    return;
  }
  const config = { skill: "med", target: table()?.rules.medicine_dc, event: press };
  const [roll] = (await healer.rollSkill(config, NO_DIALOG)) ?? [];
  if (!roll) return;
  const event = {
    type: "roll",
    check: "medicine",
    creature: creatureId(patient),
    ...outcome(roll),
  };
  record({ ...labelsOf(roll), user: game.user.id, event: /** @type {NewEvent} */ (event) });
  if (!isLive()) notify(say("Notice.RollQueued"), "info");
}

/**
 * No hook can wait for the sidecar, so this goes by what it last had the sheet show.
 * @param {Actor5e} actor
 */
function mayRollDeathSave(actor) {
  const { status, awaiting, isDecoy } = shownOn(actor);
  const { hidden_saves, death_saves = "turn" } = table()?.rules ?? {};
  if (death_saves !== "turn" && awaiting?.check !== "death") {
    notify(say(`Notice.NoSave.${death_saves}`, { name: publicName(actor) }));
  } else if (isDecoy || hidden_saves) {
    const prompt = awaiting?.check === "death" ? awaiting.prompt : undefined;
    sendCommand({ text: "roll", selected: [creatureId(actor)], prompt });
  } else if (isLive() && (status === "stable" || status === "dead")) {
    notify(say(`Notice.NoSave.${status}`, { name: publicName(actor) }));
  } else if (isLive() && awaiting?.check === "death" && !owedRoll(actor)) {
    notify(say("Notice.AlreadyRolled"));
  } else return true;
  return false;
}

/**
 * The roll travels on the sheet, which tells the GM's browser who made it and outlasts a reload.
 * @param {Actor5e} actor
 * @param {RollCheck} check
 * @param {D20Roll} roll
 * @param {Record<string, unknown>} changes
 */
async function reportSave(actor, check, roll, changes = {}) {
  const owed = owedRoll(actor);
  const prompt = owed?.check === check ? owed.prompt : undefined;
  if (prompt) changes["flags.vttbridge.rolled"] = prompt;
  await actor.update({
    ...changes,
    ...noted({ ...labelsOf(roll), roll: { check, prompt, ...outcome(roll) } }),
  });
  if (!isLive()) notify(say("Notice.RollQueued"), "info");
}

/**
 * What the sidecar would roll with, and dnd5e leaves out.
 * @param {Actor5e} actor
 */
function beyondDnd5e(actor) {
  const from = table()?.rules.exhaustion_disadvantage_from;
  const isExhausted = from && exhaustionOf(actor) >= from;
  return { ...featureRollOptions(actor), ...(isExhausted && { disadvantage: true }) };
}

/**
 * With the link down, dnd5e's count keeps the pips moving until the sidecar's replaces it. The HP
 * that it gives for a 20 would stay, and not every table's rules give any.
 * @param {Record<string, unknown>} updates
 */
function pipsMeanwhile({ [PATHS.hp]: _hp, ...pips } = {}) {
  const { failure_cost, successes } = table()?.rules ?? {};
  return failure_cost === "failure" && successes
    ? { ...pips, "flags.vttbridge.unsettled": true }
    : {};
}

/**
 * Every browser gets what is noted, so a die that was rolled blind or in a whisper is left out.
 * @param {D20Roll} roll
 */
function outcome(roll) {
  return isPrivate(roll) ? { private: /** @type {const} */ (true) } : dieAndTotal(roll);
}

/** @param {D20Roll} roll */
function isPrivate({ parent }) {
  return Boolean(parent?.whisper.length);
}

/** @param {D20Roll} roll */
function labelsOf(roll) {
  return { id: newId(), message: roll.parent?.id };
}
