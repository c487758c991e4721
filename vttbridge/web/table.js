/** @import {State, Update, Welcome} from "../browser/frames.js" */

import { nameOf } from "./words.js";

/** The sidecar turns this world away from any table that belongs to a real game. */
const PRACTICE_WORLD = "vttbridge-practice";

const NAMES = new Intl.Collator(undefined, { numeric: true });

/** A table as one connection has heard of it. Each welcome starts a new one. */
export class Table {
  #states;
  /** @type {State[] | undefined} */
  #sorted;

  /** @param {Welcome} welcome */
  constructor(welcome) {
    this.isGm = welcome.access === "gm";
    /** It changes when history must be read afresh. What is hidden leaves a viewer's past too. */
    this.edition = this.isGm ? welcome.epoch : Symbol();
    this.world = welcome.world;
    this.isPractice = welcome.world === PRACTICE_WORLD;
    this.maxRate = welcome.max_rate;
    this.seq = welcome.seq;
    this.rules = welcome.rules;
    this.paused = welcome.paused;
    this.clock = welcome.clock;
    this.undo = welcome.undo;
    this.redo = welcome.redo;
    this.tracker = welcome.tracker;
    this.features = welcome.features ?? [];
    this.#states = new Map(welcome.creatures.map((state) => [state.id, state]));
  }

  /** @param {Update} update */
  apply(update) {
    this.seq = update.seq;
    if (!this.isGm && (update.removed || update.rules)) this.edition = Symbol();
    this.rules = update.rules ?? this.rules;
    this.paused = update.paused ?? this.paused;
    this.clock = update.clock ?? this.clock;
    this.undo = update.undo;
    this.redo = update.redo;
    if (update.tracker) this.tracker = update.tracker.on ? update.tracker : undefined;
    this.features = update.features ?? this.features;
    for (const state of update.creatures) this.#states.set(state.id, state);
    for (const id of update.removed ?? []) this.#states.delete(id);
    if (update.creatures.length || update.removed?.length) this.#sorted = undefined;
  }

  /** @param {string} id */
  creature(id) {
    return this.#states.get(id);
  }

  /** @param {string} id */
  nameOf(id) {
    const state = this.creature(id);
    return state ? nameOf(state) : id;
  }

  /** @param {string} id */
  feature(id) {
    return this.features.find((feature) => feature.id === id);
  }

  /** @param {string} id */
  featureName(id) {
    return this.feature(id)?.name ?? id;
  }

  /** @param {"sheet" | "hit"} holder */
  featuresHeldBy(holder) {
    return this.features
      .filter((feature) => feature.held_by === holder)
      .sort((a, b) => NAMES.compare(a.name, b.name));
  }

  /**
   * Whether this connection may be told less of a creature's saves than the GM is.
   * @param {State} state
   */
  hidesSavesOf({ status, pips_hidden: isHidden }) {
    return !this.isGm && status === "dying" && (isHidden || this.rules.hidden_saves);
  }

  /** Player characters and then the rest, each by name. */
  get creatures() {
    this.#sorted ??= [...this.#states.values()].sort(
      (a, b) =>
        Number(a.kind === "npc") - Number(b.kind === "npc") ||
        NAMES.compare(nameOf(a), nameOf(b)) ||
        NAMES.compare(a.id, b.id),
    );
    return this.#sorted;
  }

  /** As the tracker has them, if it is on. */
  get inTurnOrder() {
    return this.tracker?.order.flatMap((id) => this.creature(id) ?? []) ?? this.creatures;
  }

  /** The most urgent first. */
  get inDanger() {
    return this.creatures.filter(urgency).sort((a, b) => urgency(b) - urgency(a));
  }
}

/** @param {State} state */
export function deathWaits(state) {
  return state.awaiting?.check === "confirm" && !state.awaiting.choice;
}

/**
 * What it is asked for next, if only for show.
 * @param {State} state
 */
export function owedBy(state) {
  return state.awaiting ?? state.shown?.awaiting;
}

/**
 * Whether its fate is still with the dice.
 * @param {State} state
 */
export function rollsOn(state) {
  return !deathWaits(state) && (state.status === "dying" || state.awaiting !== null);
}

/**
 * 0 for a creature that is in no danger.
 * @param {State} state
 */
export function urgency(state) {
  if (deathWaits(state)) return 3;
  if (rollsOn(state)) return 2;
  // Players still take one that died in secret to be dying, so the GM must keep it in mind.
  return Number(["stable", "knocked_out"].includes(state.status) || hasSecret(state));
}

/**
 * Whether the GM knows more of it than players do.
 * @param {State} state
 */
export function hasSecret({ shown, status, successes, failures, exhaustion }) {
  return (
    shown !== undefined &&
    (shown.status !== status ||
      shown.successes !== successes ||
      shown.failures !== failures ||
      shown.exhaustion !== exhaustion)
  );
}
