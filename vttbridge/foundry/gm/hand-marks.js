/** Marking a token dead or stable by hand, or clearing that, is the matching command. */

/** @import {GameEvent, Refusal, State, Update} from "../../browser/frames.js" */
/** @import {HandMark} from "../actors/conditions.js" */
/** @import {Happening} from "./backlog.js" */
/** @import {Bridge} from "./bridge.js" */

import { newId } from "../../browser/ids.js";
import { isMarked, MARKS } from "../actors/conditions.js";
import { actorOf } from "../actors/creatures.js";
import { isGoverned } from "../actors/governance.js";
import { tray } from "../cards/tray.js";
import { say } from "../core/text.js";
import { hear } from "./backlog.js";
import { subjectOf } from "./events.js";

const SETS = { dead: "kill", stable: "stabilise" };
/** An item's effect is no ruling: Death Ward stops the one, and any player may bring the other. */
const BRINGS = { dead: "slay", stable: "tend" };
const CLEARS = { dead: "revive", stable: "unstabilise" };

/**
 * Unlike a typed command it waits out a broken link, since the mark is there for all to see.
 * @param {string} creature
 * @param {NonNullable<Happening["hand"]>} hand
 * @param {string} user
 * @param {string} id
 * @returns {Happening}
 */
export function handMark(creature, hand, user, id) {
  const text = (hand.isOn ? (hand.isFromItem ? BRINGS : SETS) : CLEARS)[hand.mark];
  const event = { type: /** @type {const} */ ("command"), text, selected: [creature], batch: id };
  return { id: `hand:${id}:${text}`, user, event, hand };
}

/**
 * A GM's mark lifts the secret of hidden saves. Any other stays only if the sidecar has taken it.
 * @param {Bridge} bridge
 * @param {Happening} happening
 * @param {Update | Refusal} answer
 */
export async function followUpHandMark(bridge, { id, user, event, hand }, answer) {
  const [creature = "", isGms] = [subjectOf(event), game.users.get(user)?.isGM];
  if (!hand) return;
  const state = bridge.roster.states.get(creature);
  if (isGms && !hand.isFromItem && state?.shown?.status === "dying" && !state.hidden) {
    const reveal = { ...event, text: "reveal" };
    await bridge.report(hear({ id: `${id}:reveal`, user, event: reveal }));
  }
  const wasSoAlready = (state?.status === hand.mark) === hand.isOn;
  if (answer.type === "error" && isGms && !wasSoAlready) tray.warn(answer.message);
  await restateMark(bridge, creature, hand.mark);
}

/**
 * Another module's mark is no command, and stays only if the sidecar agrees with it.
 * @param {Bridge} bridge
 * @param {string} creature
 * @param {HandMark} mark
 * @param {boolean} isOn
 */
export async function overruleAutomaticMark(bridge, creature, mark, isOn) {
  const state = await restateMark(bridge, creature, mark);
  if (!state || ((state.shown ?? state).status === mark) === isOn) return;
  tray.warn(
    say("Notice.AutomaticMark", { name: state.label ?? state.name, mark: say(`Kind.${mark}`) }),
  );
}

/**
 * @param {Bridge} bridge
 * @param {string} creature
 * @param {HandMark} mark
 */
export async function restateMark(bridge, creature, mark) {
  await bridge.answered();
  const state = bridge.roster.states.get(creature);
  if (!state || !bridge.active || !isGoverned(actorOf(creature))) return undefined;
  await bridge.writer.restate(state, mark);
  return state;
}

/**
 * A character who was marked dead or stable before the sidecar met them is not newly dying.
 * @param {Bridge} bridge
 * @param {State} state Of a creature that the sidecar has just met.
 * @returns {boolean} Whether a better state is on its way.
 */
export function adoptHandMark(bridge, { id, status }) {
  const actor = status === "dying" ? actorOf(id) : undefined;
  const mark = actor && MARKS.find((condition) => isMarked(actor, condition));
  if (mark) bridge.report(hear(handMark(id, { mark, isOn: true }, game.user.id, newId())));
  return mark !== undefined;
}

/** @param {GameEvent} event */
export function isHandMark({ id, user }) {
  return id.startsWith(`${user?.id}:hand:`);
}
