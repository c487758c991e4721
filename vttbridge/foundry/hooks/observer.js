/** Turns what every browser is told into events. It does something only in a paired GM's. */

/** @import {NewEvent} from "../../browser/frames.js" */
/** @import {Bridge} from "../gm/bridge.js" */
/** @import {Stamp} from "./stamps.js" */

import {
  actorOf,
  creatureId,
  creaturesInPlay,
  isCreature,
  isTracked,
} from "../actors/creatures.js";
import { COUNTS, numbersOf, PATHS } from "../actors/sheet.js";
import { hitFields, rollEvent } from "../gm/notes.js";
import { bridge, waitForDice } from "../gm/session.js";
import { newNoteIn, stampOf } from "./stamps.js";

export function observe() {
  Hooks.on("updateActor", (actor, changes, options, userId) => {
    const user = game.users.get(userId);
    if (bridge && user && isTracked(actor)) onActorChange(bridge, actor, changes, options, user);
  });
  observeProfiles();
  observeComingsAndGoings();
  observeTime();
}

/**
 * @param {Bridge} bridge
 * @param {Actor5e} actor
 * @param {object} changes
 * @param {object} options
 * @param {User} user
 */
function onActorChange(bridge, actor, changes, options, user) {
  const { getProperty, hasProperty } = foundry.utils;
  const { roster } = bridge;
  const note = newNoteIn(actor, changes, options);
  const [stamp, numbers] = [stampOf(options), numbersOf(actor)];
  const before = stamp.before?.[String(actor.id)];
  const id = before?.id;
  const report = (/** @type {NewEvent} */ draft) =>
    bridge.reportChange(creatureId(actor), draft, id, user);
  const seen = roster.seen(actor, before?.mark);
  const edited = COUNTS.filter(
    (name) => hasProperty(changes, PATHS[name]) && numbers[name] !== before?.[name],
  ).filter((name) => name === "exhaustion" || !actor.flags.vttbridge?.unsettled);

  if (stamp.own && user.isGM) return;
  if (stamp.swap || hasProperty(changes, "flags.dnd5e.previousActorIds")) {
    bridge.sync([creatureId(actor)]);
  } else if (note?.roll) {
    bridge.introduce([creatureId(actor)]);
    if (!hasProperty(changes, PATHS.hp)) bridge.refresh(actor);
    waitForDice(creatureId(actor), note.message);
    report(rollEvent(creatureId(actor), note.roll));
  } else if (note?.rest) {
    // A party's rest reaches the host of a shape too, whose HP is not the creature's now.
    if (actorOf(creatureId(actor)) !== actor) return;
    // Even an unchanged level is given, if dnd5e has decided whether this rest lifts one.
    const hasLevel = note.setsExhaustion && (before?.exhaustion ?? 0) > 0;
    const creature = roster.sheet(actor, hasLevel ? ["exhaustion", ...edited] : edited);
    report({ type: "rest", kind: note.rest, creature, seen, batch: note.batch });
  } else if (note?.hit || edited.length > 0 || hasProperty(changes, PATHS.hp)) {
    const previous = {
      previous_hp: before?.hp ?? Number(getProperty(options, "dnd5e.hp.value")),
      previous_exhaustion: edited.includes("exhaustion") ? before?.exhaustion : undefined,
    };
    const creature = roster.sheet(actor, edited);
    const { batch = stamp.id, ...hit } = hitFields(note);
    report({ ...hit, type: "hp", creature, ...previous, seen, batch });
  } else bridge.refresh(actor);
}

/** Effects, items and tokens decide a creature's maximum, features, name and visibility. */
function observeProfiles() {
  const refresh = (/** @type {unknown} */ actor) => {
    // Afterwards, so that a change of HP in the same update is reported first, as what it is.
    if (isTracked(actor)) queueMicrotask(() => bridge?.refresh(actor));
  };
  for (const verb of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${verb}ActiveEffect`, (/** @type {ActiveEffect} */ { parent }) =>
      refresh(parent instanceof Item ? parent.actor : parent),
    );
    Hooks.on(`${verb}Item`, (/** @type {Item} */ { actor }) => refresh(actor));
    Hooks.on(`${verb}Token`, (/** @type {TokenDocument} */ token) => {
      if (token.actorLink || verb === "update") refresh(token.actor);
    });
  }
}

function observeComingsAndGoings() {
  /**
   * @param {string} creature
   * @param {Stamp} stamp
   */
  function remove(creature, { id }) {
    const isKnown = !bridge?.active || bridge.roster.knows(creature);
    if (isKnown) bridge?.report({ type: "remove", creature, batch: id }, id && `${id}:${creature}`);
  }
  Hooks.on("createActor", (actor) => {
    if (isTracked(actor) && actor.flags.dnd5e?.isPolymorphed) bridge?.sync([creatureId(actor)]);
    else if (actor.type === "character") bridge?.introduce([actor.uuid]);
  });
  Hooks.on("createToken", ({ actor }) => {
    if (isTracked(actor)) bridge?.introduce([creatureId(actor)]);
  });
  Hooks.on("canvasReady", () => bridge?.introduce(creaturesInPlay()));
  Hooks.on("deleteActor", (actor, options) => {
    remove(actor.uuid, stampOf(options));
    removeOrphans((id) => id.endsWith(`.${actor.uuid}`), stampOf(options).id);
  });
  Hooks.on("deleteToken", (token, options) => {
    if (token.actorLink || !token.actorId) return;
    remove(`${token.uuid}.Actor.${token.actorId}`, stampOf(options));
  });
  Hooks.on("deleteScene", (scene) =>
    removeOrphans((id) => id.startsWith(`${scene.uuid}.`), scene.uuid),
  );
}

/**
 * Unlinked tokens go with their scene or their base actor, and get no hook of their own.
 * @param {(id: string) => boolean} isOrphan
 * @param {string | undefined} batch
 */
function removeOrphans(isOrphan, batch) {
  for (const creature of [...(bridge?.roster.states.keys() ?? [])].filter(isOrphan)) {
    bridge?.report({ type: "remove", creature, batch });
  }
}

function observeTime() {
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const actor = combat.combatants.get(current.combatantId ?? "")?.actor;
    const isSameTurn = prior.round === current.round && prior.combatantId === current.combatantId;
    if (!isCreature(actor) || !current.round || isSameTurn) return;
    // Named for the round alone, so an actor with two tokens in the fight has one turn in it.
    const [creature, turn] = [creatureId(actor), `${combat.id}:${current.round}`];
    bridge?.introduce([creature]);
    // An effect runs out with no hook to say so.
    bridge?.refresh(actor);
    bridge?.report({ type: "turn", creature, turn }, `turn:${turn}:${creature}`);
  });
  Hooks.on("deleteCombat", (combat) => {
    const goesOn = game.combats.some((other) => other !== combat && other.started);
    if (combat.started && !goesOn) bridge?.report({ type: "combat_end" }, `end:${combat.id}`);
  });
  Hooks.on("updateWorldTime", (seconds) => bridge?.tick(seconds));
}
