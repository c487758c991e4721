/** Marking a token dead or stable by hand, or clearing that, is the matching command. */

/** @import {GameEvent, State} from "../../browser/frames.js" */
/** @import {HandMark} from "../actors/conditions.js" */
/** @import {Bridge} from "./bridge.js" */

import { newId } from "../../browser/ids.js";
import { isMarked, MARKS } from "../actors/conditions.js";
import { actorOf } from "../actors/creatures.js";
import { isGoverned } from "../actors/governance.js";
import { tray } from "../cards/tray.js";
import { table } from "../core/settings.js";
import { linkStatus } from "../core/status.js";
import { say } from "../core/text.js";

const SETS = { dead: "kill", stable: "stabilise" };
/** An item's effect is no ruling: Death Ward stops the one, and any player may bring the other. */
const BRINGS = { dead: "slay", stable: "tend" };
const CLEARS = { dead: "revive", stable: "unstabilise" };

/**
 * Unlike a typed command it waits out a broken link, since the mark is there for all to see.
 * @param {Bridge} bridge
 * @param {object} change
 * @param {string} change.creature
 * @param {HandMark} change.mark
 * @param {boolean} change.isOn
 * @param {User} change.user
 * @param {string} [change.id]
 * @param {boolean} [change.isFromItem]
 */
export async function reportHandMark(
  bridge,
  { creature, mark, isOn, user, isFromItem, id = newId() },
) {
  if (linkStatus().state === "standby") return;
  const send = (/** @type {string} */ text) =>
    bridge.report(
      { type: "command", text, selected: [creature], batch: id },
      `hand:${id}:${text}`,
      user,
    );
  const shown = bridge.roster.states.get(creature)?.shown;
  const mayBeSecret = shown?.status === "dying" || (table()?.rules.hidden_saves && !bridge.active);

  bridge.introduce([creature]);
  // Spare the Dying both tends its target and offers an effect.
  const isKnown = isFromItem && isOn && shownStatus(bridge, creature) === mark;
  const answered = isKnown ? undefined : send((isOn ? (isFromItem ? BRINGS : SETS) : CLEARS)[mark]);
  if (user.isGM && mayBeSecret && !isFromItem) send("reveal");
  const answer = await answered;
  if (answer?.type === "error" && answer.code === "withdrawn") return;
  const wasSoAlready = (bridge.roster.states.get(creature)?.status === mark) === isOn;
  if (answer?.type === "error" && user.isGM && !wasSoAlready) tray.warn(answer.message);
  await restateMark(bridge, creature, mark);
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
  if (!state || (shownStatus(bridge, creature) === mark) === isOn) return;
  tray.warn(
    say("Notice.AutomaticMark", { name: state.label ?? state.name, mark: say(`Kind.${mark}`) }),
  );
}

/**
 * @param {Bridge} bridge
 * @param {string} creature
 * @param {HandMark} mark
 */
async function restateMark(bridge, creature, mark) {
  await bridge.answered();
  const state = bridge.roster.states.get(creature);
  if (!state || !isGoverned(actorOf(creature))) return undefined;
  await bridge.writer.restate(state, mark);
  return state;
}

/**
 * @param {Bridge} bridge
 * @param {string} creature
 */
function shownStatus(bridge, creature) {
  const state = bridge.roster.states.get(creature);
  return (state?.shown ?? state)?.status;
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
  if (mark) reportHandMark(bridge, { creature: id, mark, isOn: true, user: game.user });
  return mark !== undefined;
}

/** @param {GameEvent} event */
export function isHandMark({ id, user }) {
  return id.startsWith(`${user?.id}:hand:`);
}
