/** Plays a short fall on a scratch actor, through the real Foundry and the table's own rules. */

/** @import {Bridge} from "../gm/bridge.js" */

import { statusEffect } from "../actors/conditions.js";
import { SCRATCH } from "../actors/creatures.js";
import { deathSaveOf, rollRefusedDeathSave } from "../actors/death-save.js";
import { applyLimit } from "../actors/limit.js";
import { numbersOf, PATHS, profileOf } from "../actors/sheet.js";
import { messageData } from "../cards/post.js";
import { table } from "../core/settings.js";
import { say } from "../core/text.js";
import { inTime } from "../core/time-limit.js";
import { owedRoll, rollDeathSave, rollSave } from "../hooks/rolls.js";
import { differs, failIf, PATIENCE_MS } from "./problems.js";
import { HP, Scratch } from "./scratch.js";

/** @typedef {{step: string, isPassed: boolean, detail: string}} Result */

const QUIETLY = { dialog: false, chat: false, advanceTime: false, advanceBastionTurn: false };
/** As dnd5e 5 and 6 have them. Each drops what it does not know. */
const BLESSINGS = {
  "system.bonuses.abilities.save": "2",
  "system.rolls.ability.save": { bonus: "2", mode: 1 },
};

/** @type {Record<string, (scratch: Scratch) => Promise<unknown>>} In order. */
const STEPS = {
  actor: (scratch) => scratch.introduce(scratch.actor),
  async limit({ actor }) {
    await applyLimit(actor, HP / 2);
    const { effectiveMax } = actor.system.attributes.hp;
    await applyLimit(actor, undefined);
    failIf(differs("max_hp", effectiveMax, HP / 2));
  },
  async modifiers(scratch) {
    const copy = scratch.leftToDnd5e({ ...BLESSINGS, [PATHS.hp]: 0 });
    const leaveUncounted = () => false;
    Hooks.on("dnd5e.rollDeathSave", leaveUncounted);
    const rolls = await copy
      .rollDeathSave({}, { configure: false })
      .finally(() => Hooks.off("dnd5e.rollDeathSave", leaveUncounted));
    const [roll, told] = [rolls?.[0], deathSaveOf(copy)];
    if (!roll?.d20) throw new Error(say("Check.NoRoll"));
    failIf(differs("death_save.roll", told.roll, roll.hasAdvantage ? "advantage" : "normal"));
    failIf(differs("death_save.bonus", told.bonus ?? 0, roll.total - roll.d20.total));
  },
  async refusedSave(scratch) {
    failIf(!(await rollRefusedDeathSave(scratch.leftToDnd5e({}), {})) && say("Check.NoRoll"));
  },
  async tokenRest(scratch) {
    const actor = /** @type {Actor5e} */ (scratch.token.actor);
    await scratch.introduce(actor);
    await scratch.play(() => actor.update(exhaustedTo(1)), { type: "hp" }, actor);
    await scratch.play(() => actor.longRest(QUIETLY), { type: "rest" }, actor);
  },
  async combat(scratch) {
    const actor = /** @type {Actor5e} */ (scratch.token.actor);
    const combatants = [{ sceneId: SCRATCH, tokenId: scratch.token.id, actorId: SCRATCH }];
    const data = { _id: SCRATCH, scene: SCRATCH, combatants };
    const combat = await Combat.implementation.create(data, { keepId: true });
    await scratch.play(async () => combat?.update({ round: 1, turn: 0 }), { type: "turn" }, actor);
    await scratch.play(async () => combat?.delete(), { type: "combat_end" }, actor);
  },
  async drop(scratch) {
    await scratch.play(() => scratch.actor.applyDamage(HP + 1), { type: "hp", damage: HP + 1 });
  },
  async card({ rehearsal }) {
    const cards = rehearsal.played.flatMap(({ answer }) => ("cards" in answer ? answer.cards : []));
    const card = cards.at(-1);
    if (!card) throw new Error(say("Check.NoCard"));
    const data = { ...messageData({ ...card, epoch: "" }), _id: SCRATCH, author: game.user.id };
    const html = await new ChatMessage.implementation(data).renderHTML();
    failIf(!html.querySelector(".vttbridge-card") && say("Check.NotDrawn"));
  },
  hit: (scratch) => scratch.play(() => scratch.actor.applyDamage(1), { type: "hp", damage: 1 }),
  undo: (scratch) => scratch.undo(),
  async save(scratch) {
    const { actor } = scratch;
    const owed = owedRoll(actor);
    if (owed) await scratch.play(() => rollSave(actor, owed));
    else if (scratch.state?.status === "dying" && table()?.rules.death_saves === "turn")
      await scratch.play(() => rollDeathSave(actor));
  },
  async heal(scratch) {
    // Under some rules one save kills.
    if (scratch.state?.status === "dead") await scratch.undo();
    await scratch.play(() => scratch.actor.applyDamage(-5), { type: "hp" });
  },
  async exhaustion(scratch) {
    const { actor } = scratch;
    const level = numbersOf(actor).exhaustion === 1 ? 2 : 1;
    await scratch.play(() => actor.update(exhaustedTo(level)), { type: "hp" });
    failIf(differs("con_save", profileOf(actor).con_save, 0));
  },
  async hud(scratch) {
    const { actor } = scratch;
    const [effect, level] = [statusEffect(actor, "exhaustion"), numbersOf(actor).exhaustion + 1];
    // dnd5e 6's HUD raises the effect's level, as a macro may in 5.
    const click = async () =>
      "level" in Object(effect?.system)
        ? actor.toggleStatusEffect("exhaustion")
        : effect?.update({ flags: { dnd5e: { exhaustionLevel: level } } });
    await scratch.play(click, { type: "hp", previous_exhaustion: level - 1 });
  },
  async rest(scratch) {
    await scratch.play(() => scratch.actor.longRest(QUIETLY), { type: "rest", kind: "long" });
  },
};

/**
 * A step that fails does not stop the rest, so that one run tells as much as it can.
 * @param {Bridge} bridge
 * @returns {AsyncGenerator<Result>}
 */
export async function* playOnScratchActor(bridge) {
  const scratch = await inTime(Scratch.make(bridge));
  for (const [step, act] of Object.entries(STEPS)) {
    yield await attempt(step, async () => {
      await act(scratch);
      return scratch.summary;
    });
  }
  yield await attempt("remove", () => scratch.remove());
}

/** @param {number} exhaustion */
function exhaustedTo(exhaustion) {
  return { system: { attributes: { exhaustion } } };
}

/**
 * @param {string} step
 * @param {() => Promise<string>} act
 * @returns {Promise<Result>}
 */
async function attempt(step, act) {
  try {
    return { step, isPassed: true, detail: await inTime(act(), 3 * PATIENCE_MS) };
  } catch (error) {
    return { step, isPassed: false, detail: error instanceof Error ? error.message : `${error}` };
  }
}
