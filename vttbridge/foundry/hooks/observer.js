/** Turns the changes that every browser is told of into happenings, and keeps the roster up to date. */

/** @import {NewEvent} from "../../browser/frames.js" */
/** @import {Before, Note} from "../actors/flags.js" */

import { actorOf, creatureId, creaturesInPlay, isTracked } from "../actors/creatures.js";
import { shownOn } from "../actors/flags.js";
import { COUNTS, numbersOf, PATHS, sheetOf } from "../actors/sheet.js";
import { broadcast, onBroadcast } from "../core/relay.js";
import { bridge, record } from "../gm/session.js";
import { newNoteIn, stampOf } from "./stamps.js";

export function observe() {
  Hooks.on("updateActor", (actor, changes, options, userId) => {
    const isOurs = stampOf(options).own && game.users.get(userId)?.isGM;
    if (isTracked(actor) && !isOurs) onActorChange(actor, changes, options, userId);
  });
  Hooks.on("updateWorldTime", (seconds) => bridge?.tick(seconds));
  observeProfiles();
  observeViews();
  observeComingsAndGoings();
}

/**
 * @param {Actor5e} actor
 * @param {object} changes
 * @param {object} options
 * @param {string} user
 */
function onActorChange(actor, changes, options, user) {
  const { getProperty, hasProperty } = foundry.utils;
  const [creature, stamp] = [creatureId(actor), stampOf(options)];
  if (stamp.swap || hasProperty(changes, "flags.dnd5e.previousActorIds")) {
    bridge?.sync([creature]);
    return;
  }
  const note = newNoteIn(actor, changes, options);
  const stamped = stamp.before?.[String(actor.id)];
  const [before, id] = [stamped ?? note?.before, note?.id ?? stamped?.id];
  const event = eventFor(actor, changes, note, before);
  if (event?.type === "hp") {
    event.batch ??= stamp.id;
    event.previous_hp ??= Object(getProperty(options, "dnd5e.hp")).value;
  }
  if (event?.type === "roll") bridge?.introduce([creature]);
  if (!event || (event.type === "roll" && !hasProperty(changes, PATHS.hp))) bridge?.refresh(actor);
  if (event)
    record({ id, user, event, mark: (before ?? shownOn(actor)).mark, message: note?.message });
}

/**
 * @param {Actor5e} actor
 * @param {object} changes
 * @param {Note | undefined} note
 * @param {Before | undefined} before
 * @returns {NewEvent | undefined}
 */
function eventFor(actor, changes, note, before) {
  const has = (/** @type {keyof typeof PATHS} */ name) =>
    foundry.utils.hasProperty(changes, PATHS[name]);
  const edited = COUNTS.filter(
    (name) => has(name) && numbersOf(actor)[name] !== before?.[name],
  ).filter((name) => name === "exhaustion" || !actor.flags.vttbridge?.unsettled);

  // A player writes the notes on their own actor, so only these fields are taken.
  if (note?.roll) {
    const { check, die, total, prompt, private: isPrivate } = note.roll;
    const roll = { creature: creatureId(actor), check, die, total, prompt, private: isPrivate };
    return /** @type {NewEvent} */ ({ type: "roll", ...roll });
  }
  if (note?.rest) {
    // A party's rest reaches the host of a shape too, whose HP is not the creature's now.
    if (actorOf(creatureId(actor)) !== actor) return undefined;
    // Even an unchanged level is given, if dnd5e has decided whether this rest lifts one.
    const hasLevel = note.setsExhaustion && (before?.exhaustion ?? 0) > 0;
    const creature = sheetOf(actor, hasLevel ? ["exhaustion", ...edited] : edited);
    return { type: "rest", kind: note.rest, creature, seconds: note.seconds, batch: note.batch };
  }
  if (!note?.hit && edited.length === 0 && !has("hp") && !has("temp_hp")) return undefined;
  const { damage, critical, attack, distance, damage_types, effects, doubts } = note?.hit ?? {};
  return {
    ...{ damage, critical, attack, distance, damage_types, effects, doubts },
    type: "hp",
    creature: sheetOf(actor, edited),
    previous_hp: before?.hp,
    previous_exhaustion: edited.includes("exhaustion") ? before?.exhaustion : undefined,
    batch: note?.batch,
  };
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

/** What players can see depends on the active scene, and on those that they are looking at. */
function observeViews() {
  function lookAgain() {
    bridge?.introduce(creaturesInPlay());
    bridge?.refreshAll();
  }
  Hooks.on("canvasReady", () => (game.user.isGM ? lookAgain() : broadcast("viewing", {})));
  Hooks.on("userConnected", lookAgain);
  Hooks.on("updateScene", (_scene, changes) => {
    if ("active" in changes) lookAgain();
  });
  onBroadcast("viewing", lookAgain);
}

/** Whatever of this is missed, the next `sync` finds. */
function observeComingsAndGoings() {
  Hooks.on("createActor", (actor) => {
    if (isTracked(actor) && actor.flags.dnd5e?.isPolymorphed) bridge?.sync([creatureId(actor)]);
    else if (actor.type === "character") bridge?.introduce([actor.uuid]);
  });
  Hooks.on("createToken", ({ actor }) => {
    if (isTracked(actor)) bridge?.introduce([creatureId(actor)]);
  });
  Hooks.on("deleteActor", (actor, options) => {
    remove((id) => id === actor.uuid || id.endsWith(`.${actor.uuid}`), stampOf(options).id);
  });
  Hooks.on("deleteToken", (token, options) => {
    remove((id) => id.startsWith(`${token.uuid}.`), stampOf(options).id);
  });
  Hooks.on("deleteScene", (scene) => remove((id) => id.startsWith(`${scene.uuid}.`), scene.uuid));
}

/**
 * Unlinked tokens go with their scene or their base actor, and get no hook of their own.
 * @param {(id: string) => boolean} isGone
 * @param {string | undefined} batch
 */
function remove(isGone, batch) {
  for (const creature of bridge?.roster.known().filter(isGone) ?? [])
    bridge?.tell({ type: "remove", creature, batch });
}
