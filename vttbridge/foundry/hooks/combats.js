/** Turns, and who is in a fight. A creature is in one only while it is in a started combat. */

import { newId } from "../../browser/ids.js";
import { creatureId, isCreature, isScratch } from "../actors/creatures.js";
import { bridge, record } from "../gm/session.js";

export function watchCombats() {
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const isSameTurn = prior.round === current.round && prior.combatantId === current.combatantId;
    if (current.round && !isSameTurn) startTurn(combat, current);
  });
  Hooks.on("preUpdateCombat", (combat, changes) => {
    // If it is started again, its rounds are new ones.
    if (combat.started && changes.round === 0)
      foundry.utils.setProperty(changes, "flags.vttbridge.run", newId());
  });
  Hooks.on("updateCombat", (combat, changes, _options, userId) => {
    if (foundry.utils.hasProperty(changes, "flags.vttbridge.run"))
      leave(combat, creaturesIn(combat.combatants), `reset:${runOf(combat)}`, userId);
  });
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (combat.started) leave(combat, creaturesIn(combat.combatants), runOf(combat), userId);
  });
  Hooks.on("deleteCombatant", (combatant, _options, userId) => {
    const combat = combatant.parent;
    if (!combat?.started) return;
    const staying = creaturesIn(combat.combatants);
    const leaving = creaturesIn([combatant]).filter((id) => !staying.includes(id));
    leave(combat, leaving, `${runOf(combat)}:${combatant.id}`, userId);
  });
}

/**
 * @param {Combat} combat
 * @param {Combat.HistoryData} current
 */
function startTurn(combat, { combatantId, round }) {
  const actor = combat.combatants.get(combatantId ?? "")?.actor;
  if (!isCreature(actor)) return;
  // Named for the round alone, so an actor with two tokens in the fight has one turn in it.
  const [creature, turn] = [creatureId(actor), `${runOf(combat)}:${round}`];
  const creatures = creaturesIn(combat.combatants);
  const mover = game.users.get(combat._stats.lastModifiedBy ?? "");
  const user = (mover?.active ? mover : (game.users.activeGM ?? game.user)).id ?? "";
  bridge?.introduce(creatures);
  // An effect runs out with no hook to say so.
  bridge?.refresh(actor);
  record({ id: `${turn}:${creature}`, user, event: { type: "turn", creature, turn, creatures } });
}

/**
 * Worlds have combats that nobody ended, so of a creature's, only the one last played is its fight.
 * @param {Combat} combat
 * @param {string[]} leaving
 * @param {string} id
 * @param {string} user
 */
function leave(combat, leaving, id, user) {
  const playedAt = (/** @type {Combat} */ { _stats }) => _stats.modifiedTime ?? 0;
  const started = game.combats.filter((other) => other.started);
  const later = started.filter((other) => playedAt(other) > playedAt(combat));
  const busy = creaturesIn(later.flatMap((other) => other.combatants.contents));
  const isLast = started.length === 0 && !leaving.some(isScratch);
  const creatures = isLast ? undefined : leaving.filter((one) => !busy.includes(one));
  if (creatures?.length !== 0) record({ id, user, event: { type: "combat_end", creatures } });
}

/** @param {Combat} combat */
function runOf({ id, flags }) {
  return [id, flags.vttbridge?.run].filter(Boolean).join(":");
}

/** @param {Iterable<Combatant>} combatants */
function creaturesIn(combatants) {
  /** @type {unknown[]} */
  const actors = [...combatants].map(({ actor }) => actor);
  return [...new Set(actors.filter(isCreature).map(creatureId))];
}
