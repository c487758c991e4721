/** Dead, Stable and Unconscious, when somebody else sets or clears them. */

import { newId } from "../../browser/ids.js";
import { effectId, markOf } from "../actors/conditions.js";
import { creatureId, isTracked } from "../actors/creatures.js";
import { shownOn } from "../actors/flags.js";
import { isGoverned } from "../actors/governance.js";
import { sourceOf } from "../actors/items.js";
import { PATHS } from "../actors/sheet.js";
import { handMark, overruleAutomaticMark, restateMark } from "../gm/hand-marks.js";
import { bridge, record } from "../gm/session.js";
import { stamp, stampOf } from "./stamps.js";

/** No person answers a hit faster than this. */
const QUICKEST_PERSON_MS = 1_000;
/** A module may take this long, in a browser that is busy with a fireball. */
const SLOWEST_MODULE_MS = 10_000;
const PROVOKING = [PATHS.hp, PATHS.failures, "flags.vttbridge.note"];

/** @type {WeakMap<object, number>} When each actor last had a change that a module might answer. */
const changedAt = new WeakMap();
let pressedAt = 0;

export function watchMarks() {
  tellPeopleFromModules();
  Hooks.on("createActiveEffect", (effect, options, userId) => {
    if (effect.active) onToggle(effect, true, options, userId);
  });
  Hooks.on("updateActiveEffect", (effect, changes, options, userId) => {
    if ("disabled" in changes) onToggle(effect, !effect.disabled, options, userId);
  });
  Hooks.on("deleteActiveEffect", (effect, options, userId) => {
    if (!effect.disabled) onToggle(effect, false, options, userId);
  });
}

/** Other modules mark a token from the GM's browser, in the GM's name, as soon as its HP changes. */
function tellPeopleFromModules() {
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(
      type,
      () => {
        pressedAt = performance.now();
      },
      { capture: true },
    );
  }
  /** @type {(actor: Actor, changes: object) => void} */
  const noteChange = (actor, changes) => {
    const provokes = PROVOKING.some((path) => foundry.utils.hasProperty(changes, path));
    if (provokes) changedAt.set(actor, performance.now());
  };
  Hooks.on("preUpdateActor", noteChange);
  Hooks.on("updateActor", noteChange);
  Hooks.on("preCreateActiveEffect", (effect, _data, options) => {
    if (stampToggle(effect, options))
      effect.updateSource({ flags: { vttbridge: { automatic: true } } });
  });
  Hooks.on(
    "preUpdateActiveEffect",
    (effect, _changes, options) => void stampToggle(effect, options),
  );
  Hooks.on("preDeleteActiveEffect", (effect, options) => void stampToggle(effect, options));
}

/**
 * @param {ActiveEffect} effect
 * @param {object} options
 * @returns {boolean} Whether it is another module's doing.
 */
function stampToggle(effect, options) {
  const stamped = stamp(options);
  const isWatched = markOf(effect) || effect.id === effectId("unconscious");
  if (stamped.own || !isWatched || !isGoverned(effect.parent)) return false;
  const changed = changedAt.get(effect.parent) ?? Number.NEGATIVE_INFINITY;
  const limit = pressedAt > changed ? QUICKEST_PERSON_MS : SLOWEST_MODULE_MS;
  stamped.automatic = performance.now() - changed < limit;
  return stamped.automatic;
}

/**
 * @param {ActiveEffect} effect
 * @param {boolean} isOn
 * @param {object} options
 * @param {string} userId
 */
function onToggle(effect, isOn, options, userId) {
  const [actor, mark, user] = [effect.parent, markOf(effect), game.users.get(userId)];
  const { id, own, automatic } = stampOf(options);
  if (!user || !isTracked(actor) || (own && user.isGM) || effect.flags.dnd5e?.autoDowned) return;
  if (effect.id === effectId("unconscious") && user === game.user && user.isGM && !automatic) {
    const awake = !isOn && !["up", "dead"].includes(shownOn(actor).status);
    if (awake !== Boolean(actor.flags.vttbridge?.awake))
      actor.update({ flags: { vttbridge: { awake } } });
  }
  if (!mark) return;
  const [creature, isFromItem] = [creatureId(actor), sourceOf(effect) !== undefined];
  if (automatic) {
    if (bridge) overruleAutomaticMark(bridge, creature, mark, isOn);
  } else if (isFromItem && isOn && shownOn(actor).status === mark) {
    // Spare the Dying both tends its target and offers an effect.
    if (bridge) restateMark(bridge, creature, mark);
  } else {
    bridge?.introduce([creature]);
    const hand = handMark(
      creature,
      { mark, isOn, isFromItem },
      userId,
      `${id ?? newId()}:${actor.uuid}`,
    );
    record({ ...hand, id: id && hand.id });
  }
}
