/** Plays a short fall on a scratch actor, through the real Foundry and the table's own rules. */

/** @import {Bridge} from "../gm/bridge.js" */

import { applyLimit } from "../actors/limit.js";
import { numbersOf } from "../actors/sheet.js";
import { say } from "../core/text.js";
import { inTime } from "../core/time-limit.js";
import { owedRoll, rollSave } from "../hooks/rolls.js";
import { differs, failIf, PATIENCE_MS, waitOut } from "./problems.js";
import { Scratch } from "./scratch.js";

/** @typedef {{step: string, isPassed: boolean, detail: string}} Result */

const HP = 20;

/** @type {Record<string, (scratch: Scratch) => Promise<unknown>>} In order. */
const STEPS = {
  actor: (scratch) => scratch.agree(),
  async limit(scratch) {
    await applyLimit(scratch.actor, HP / 2);
    const { effectiveMax } = scratch.actor.system.attributes.hp;
    await applyLimit(scratch.actor, undefined);
    failIf(differs("max_hp", effectiveMax, HP / 2));
  },
  async drop(scratch) {
    await scratch.play(() => scratch.actor.applyDamage(HP + 1), { type: "hp", damage: HP + 1 });
  },
  async card(scratch) {
    await waitOut(
      () => scratch.messages.every(({ flags }) => !flags.vttbridge) && say("Check.NoCard"),
    );
    const html = await scratch.messages.findLast(({ flags }) => flags.vttbridge)?.renderHTML();
    failIf(!html?.querySelector(".vttbridge-card") && say("Check.NotDrawn"));
  },
  hit: (scratch) => scratch.play(() => scratch.actor.applyDamage(1), { type: "hp", damage: 1 }),
  undo: (scratch) => scratch.undo(),
  async save(scratch) {
    const { actor } = scratch;
    const owed = owedRoll(actor);
    await scratch.play(() =>
      owed ? rollSave(actor, owed) : actor.rollDeathSave({}, { configure: false }),
    );
  },
  async heal(scratch) {
    // Under some rules one save kills.
    if (scratch.state?.status === "dead") await scratch.undo();
    await scratch.play(() => scratch.actor.applyDamage(-5), { type: "hp" });
  },
  async exhaustion(scratch) {
    const exhaustion = Math.abs(numbersOf(scratch.actor).exhaustion - 1);
    const edit = () => scratch.actor.update({ system: { attributes: { exhaustion } } });
    await scratch.play(edit, { type: "hp" });
  },
  async rest(scratch) {
    const quietly = { dialog: false, chat: false, advanceTime: false, advanceBastionTurn: false };
    await scratch.play(() => scratch.actor.longRest(quietly), { type: "rest", kind: "long" });
  },
};

/**
 * A step that fails does not stop the rest, so that one run tells as much as it can.
 * @param {Bridge} bridge
 * @returns {AsyncGenerator<Result>}
 */
export async function* playOnScratchActor(bridge) {
  // Left by a check that a reload cut short.
  for (const left of game.actors.filter(({ flags }) => Boolean(flags.vttbridge?.scratch))) {
    await inTime(left.delete());
  }
  const made = await inTime(
    Actor.implementation.create({
      name: say("Check.ActorName"),
      type: "character",
      system: { attributes: { hp: { value: HP, max: HP } } },
      flags: { vttbridge: { scratch: true } },
    }),
  );
  if (!made) throw new Error(say("Check.NoActor"));
  const scratch = new Scratch(bridge, /** @type {Actor5e} */ (made));
  for (const [step, act] of Object.entries(STEPS)) {
    yield await attempt(step, async () => {
      await act(scratch);
      return scratch.summary;
    });
  }
  yield await attempt("remove", () => scratch.remove());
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
