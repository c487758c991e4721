/** Makes a sheet show one of the sidecar's states. Doing it twice changes nothing. */

/** @import {SheetNumber, State} from "../../browser/frames.js" */
/** @import {Mark, Shown} from "./flags.js" */

import { applyConditions, markDefeated } from "./conditions.js";
import { endAtFall, isOut, resume } from "./endings.js";
import { waitForExhaustion } from "./exhaustion.js";
import { markFeature } from "./features.js";
import { ownWrite, shownOn } from "./flags.js";
import { applyInjuries } from "./injuries.js";
import { applyLimit } from "./limit.js";
import { PATHS, PIPS } from "./sheet.js";

/**
 * @param {Actor5e} actor
 * @param {State} state
 * @param {Mark | null} mark
 * @param {boolean} endsBacklog A prompt that is still open then never got its roll.
 */
export async function applyState(actor, state, mark, endsBacklog = false) {
  const view = state.shown ?? state;
  const [was, falls] = [shownOn(actor).status, state.falls ?? 0];
  const wasDown =
    was !== "up" || isOut([...actor.statuses]) || Boolean(state.remove?.includes("prone"));
  await applyNumbers(actor, view, toShown(state, mark), endsBacklog);
  await applyLimit(actor, view.hp_limit);
  // Before the conditions, or dnd5e 6 would ask a caster whether to end concentration.
  // The host of a shape that has ended is reported, and gets a state of its own.
  if (await endAtFall(actor, view, falls)) return;
  await applyConditions(actor, view.conditions, state.remove ?? []);
  await applyInjuries(actor, view.injuries ?? []);
  if (was === "dead" || view.status === "dead") await markDefeated(actor, view.status === "dead");
  for (const feature of state.spent_features ?? []) await markFeature(actor, feature, true);
  for (const feature of state.restored_features ?? []) await markFeature(actor, feature, false);
  if (!isOut(view.conditions)) await resume(actor, falls, wasDown);
}

/**
 * The numbers and their mark go in one update, so no browser sees one without the other.
 * @param {Actor5e} actor
 * @param {State} view
 * @param {Shown} shown
 * @param {boolean} endsBacklog
 */
async function applyNumbers(actor, view, shown, endsBacklog) {
  const { rolled, awake } = actor.flags.vttbridge ?? {};
  const changes = numbers(view, view.write);
  if (JSON.stringify(shown) !== JSON.stringify(shownOn(actor))) {
    changes["flags.vttbridge.shown"] = JSON.stringify(shown);
  }
  const isOnItsWay = rolled === view.awaiting?.prompt && !endsBacklog;
  if (rolled && !isOnItsWay) changes["flags.vttbridge.rolled"] = null;
  if (awake && ["up", "dead"].includes(view.status)) changes["flags.vttbridge.awake"] = false;
  if (Object.keys(changes).length > 0) await actor.update(changes, ownWrite());
  if (view.write.includes("exhaustion")) await waitForExhaustion(actor, view.exhaustion);
  if (actor.flags.vttbridge?.unsettled) {
    const flags = { vttbridge: { unsettled: false } };
    await actor.update({ ...numbers(view, PIPS), flags }, ownWrite());
  }
}

/**
 * @param {State} state
 * @param {Mark | null} mark
 * @returns {Shown}
 */
function toShown(state, mark) {
  const { id, status, successes, failures, exhaustion, awaiting, down_by } = state.shown ?? state;
  const granted = state.features?.filter((feature) => feature.granted).map((feature) => feature.id);
  return {
    ...{ id, mark, status, successes, failures, exhaustion, awaiting },
    ignored: Boolean(state.ignored),
    isDecoy: state.shown && true,
    isDownByFeature: down_by ? true : undefined,
    granted: granted?.length ? granted : undefined,
  };
}

/**
 * @param {State} view
 * @param {readonly SheetNumber[]} names
 * @returns {Record<string, unknown>}
 */
function numbers(view, names) {
  return Object.fromEntries(names.map((name) => [PATHS[name], view[name]]));
}
