/** Wild Shape, Polymorph and the like. */

/** @import {Hit} from "../../browser/frames.js" */

import {
  actorOf,
  creatureId,
  hasBorrowedHp,
  heldBy,
  isCreature,
  isTracked,
} from "../actors/creatures.js";
import { noted, ownWrite, shownOn } from "../actors/flags.js";
import { applyLimit } from "../actors/limit.js";
import { numbersOf } from "../actors/sheet.js";
import { wildShapeHost } from "../actors/wild-shape.js";
import { tray } from "../cards/tray.js";
import { notify, say } from "../core/text.js";
import { bridge } from "../gm/session.js";
import { newNoteIn, stampOf } from "./stamps.js";

export function followShapes() {
  carryAcrossShapes();
  Hooks.on("createActor", (actor, _options, userId) => liftInheritedLimit(actor, userId));
  Hooks.on("updateActor", (actor, changes, options, userId) => {
    if (foundry.utils.hasProperty(changes, "flags.dnd5e")) liftInheritedLimit(actor, userId);
    if (isCreature(actor) && hasBorrowedHp(actor)) offerToRevert(actor, changes, options);
    else if (isTracked(actor)) warnOfFallenShape(actor, options);
  });
  Hooks.on("deleteToken", warnOfReplacedToken);
}

/**
 * Ends a borrowed shape that is at 0 HP, and gives its host the rest of the hit.
 * @param {string} uuid
 * @param {Hit} hit
 */
export async function revertShape(uuid, hit) {
  const shape = /** @type {unknown} */ (fromUuidSync(uuid));
  if (!isCreature(shape) || !hasBorrowedHp(shape) || numbersOf(shape).hp > 0) {
    notify(say("Notice.ShapeGone"));
    return;
  }
  const restored = await shape.revertOriginalForm({ renderSheet: false });
  const host = restored instanceof TokenDocument ? restored.actor : restored;
  if (isCreature(host) && hit.damage) await host.applyDamage(hit.damage, { vttbridgeHit: hit });
}

/**
 * @param {Actor5e} shape
 * @param {object} changes
 * @param {object} options
 */
function offerToRevert(shape, changes, options) {
  const hit = newNoteIn(shape, changes, options)?.hit;
  const before = stampOf(options).before?.[String(shape.id)];
  if (!bridge || !hit?.damage || !before || numbersOf(shape).hp > 0) return;
  const left = hit.damage - before.hp;
  tray.warn(say("Notice.ShapeSpent", { name: shape.name, left }), {
    kind: "revert",
    shape: shape.uuid,
    hit: { ...hit, damage: left },
  });
}

/**
 * Polymorph ends at 0 HP and True Polymorph does not, and dnd5e keeps no note of which it was.
 * @param {Actor5e} shape
 * @param {object} options
 */
function warnOfFallenShape(shape, options) {
  const hasFallen = stampOf(options).before?.[String(shape.id)]?.hp && numbersOf(shape).hp <= 0;
  if (!bridge || !hasFallen || !shape.flags.dnd5e?.isPolymorphed || wildShapeHost(shape)) return;
  tray.warn(say("Notice.ShapeFell", { name: shape.name }));
}

/**
 * A shape inherits its host's effects, and the limit was worked out for the host's maximum.
 * @param {unknown} actor
 * @param {string} userId
 */
function liftInheritedLimit(actor, userId) {
  if (userId === game.user.id && isCreature(actor) && hasBorrowedHp(actor))
    applyLimit(actor, undefined);
}

/**
 * dnd5e reverts an unlinked token by replacing it, and carries over the HP alone.
 * @param {TokenDocument} token
 * @param {object} options
 */
function warnOfReplacedToken({ id, name, actor, actorLink }, options) {
  const isReplaced = foundry.utils.hasProperty(options, `replacements.${id}`);
  if (!bridge || actorLink || !isReplaced || !isTracked(actor)) return;
  const { status, successes, failures } =
    bridge.roster.states.get(creatureId(actor)) ?? shownOn(actor);
  if (status === "up") return;
  tray.warn(say("Notice.Replaced", { name, status: say(`Kind.${status}`), successes, failures }));
}

/** A shape that shares its host's HP is the same creature, but dnd5e copies only the HP. */
function carryAcrossShapes() {
  Hooks.on("preCreateActor", (actor) => {
    if (!actor.flags.dnd5e?.isPolymorphed) return;
    const holder = isCreature(actor) ? actorOf(creatureId(actor)) : undefined;
    const held = holder ? heldBy(holder) + 1 : 0;
    actor.updateSource({ flags: { vttbridge: { unsettled: true, held } } });
  });
  Hooks.on("dnd5e.revertOriginalForm", (shape) => {
    const host = game.actors.find(({ uuid }) => uuid === creatureId(shape));
    if (!isTracked(shape) || !host) return;
    const { hp, exhaustion, death } = shape.system._source.attributes;
    const { shown = "null" } = shape.flags.vttbridge ?? {};
    const changes = {
      system: {
        attributes: {
          hp: { value: hp.value },
          exhaustion,
          death: { success: death.success, failure: death.failure },
        },
      },
      "flags.vttbridge.shown": shown,
    };
    // The note makes the host the holder of the HP, even if no number differs.
    /** @type {object} */
    const options = { ...ownWrite(), vttbridge: { swap: true } };
    host.update({ ...changes, ...noted({}) }, options);
  });
}
