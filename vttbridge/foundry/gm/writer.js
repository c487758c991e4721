/** @import {Condition, State} from "../../browser/frames.js" */
/** @import {Mark} from "../actors/flags.js" */
/** @import {SeenBySheet} from "./seen.js" */

import { applyConditions, markDefeated } from "../actors/conditions.js";
import { actorOf, shapes } from "../actors/creatures.js";
import { ownWrite, shownOn } from "../actors/flags.js";
import { publicName } from "../actors/sheet.js";
import { applyState } from "../actors/state.js";
import { tray } from "../cards/tray.js";
import { say } from "../core/text.js";
import { inTime } from "../core/time-limit.js";

/** @typedef {{state: State, seq: number, epoch: string, endsBacklog?: boolean}} Answer */

/** Decides when the sidecar's states go on sheets: one write at a time for each creature. */
export class Writer {
  #seen;
  #isActive;
  /** @type {Map<string, Promise<void>>} The end of each creature's queue. */
  #queues = new Map();
  /** @type {Map<string, Answer> | undefined} */
  #held;

  /**
   * @param {SeenBySheet} seen
   * @param {() => boolean} isActive
   */
  constructor(seen, isActive) {
    this.#seen = seen;
    this.#isActive = isActive;
  }

  /** The answers to a backlog tell of the past, so keep only the last for each creature. */
  hold() {
    this.#held ??= new Map();
  }

  release() {
    const answers = [...(this.#held?.values() ?? [])];
    this.#held = undefined;
    return this.#writeAll(answers.map((answer) => ({ ...answer, endsBacklog: true })));
  }

  /**
   * @param {State[]} states
   * @param {number} seq
   * @param {string} epoch
   */
  async apply(states, seq, epoch) {
    const held = this.#held;
    if (!held) return this.#writeAll(states.map((state) => ({ state, seq, epoch })));
    for (const state of states) {
      held.set(state.id, { state: superseding(state, held.get(state.id)?.state), seq, epoch });
    }
  }

  /**
   * Puts back the conditions of a state that was applied before.
   * @param {State} state
   * @param {Condition} mark One that somebody else has set or cleared.
   */
  restate(state, mark) {
    const { conditions, status } = state.shown ?? state;
    return this.#enqueue(state.id, async (actor) => {
      await applyConditions(actor, conditions, [mark]);
      await markDefeated(actor, status === "dead");
    });
  }

  /**
   * @param {string} id
   * @param {Promise<void>} moment Nothing more is written to that creature before it.
   */
  waitFor(id, moment) {
    this.#queues.set(
      id,
      Promise.resolve(this.#queues.get(id)).then(() => moment),
    );
  }

  /**
   * Offers a roll again, as the last was refused.
   * @param {string} id
   */
  reopen(id) {
    return this.#enqueue(id, (actor) =>
      actor.update({ flags: { vttbridge: { rolled: null } } }, ownWrite()),
    );
  }

  /** @param {Answer[]} answers */
  async #writeAll(answers) {
    if (answers.length === 0) return;
    const among = shapes();
    await Promise.all(
      answers.map((answer) =>
        this.#enqueue(answer.state.id, (actor) => this.#write(actor, answer), among),
      ),
    );
    this.#seen.save();
  }

  /**
   * @param {string} id
   * @param {(actor: Actor5e) => Promise<unknown>} write
   * @param {Actor5e[]} [among]
   */
  #enqueue(id, write, among) {
    const done = Promise.resolve(this.#queues.get(id)).then(async () => {
      const actor = actorOf(id, among);
      if (!actor || !this.#isActive()) return;
      try {
        await inTime(write(actor));
      } catch (error) {
        console.error(error);
        if (actorOf(id)) tray.warn(say("Notice.WriteFailed", { name: publicName(actor), error }));
      }
    });
    this.#queues.set(id, done);
    return done;
  }

  /**
   * @param {Actor5e} actor
   * @param {Answer} answer
   */
  async #write(actor, answer) {
    const { state, seq, endsBacklog } = answer;
    const mark = markAfter(shownOn(actor).mark, answer);
    this.#seen.record(state.id, mark, seq);
    if (!state.secret) await applyState(actor, state, mark, endsBacklog);
  }
}

/**
 * A new mark comes with new numbers. Under hidden saves it counts the writes, as `seq` would tell.
 * @param {Mark | null} before
 * @param {Answer} answer
 * @returns {Mark | null}
 */
function markAfter(before, { state, seq, epoch }) {
  const isOfAnotherEpoch = before && before.epoch !== epoch;
  const hasNumbers = (state.shown ?? state).write.length > 0;
  if (state.secret || !(hasNumbers || isOfAnotherEpoch)) return before;
  const earlier = before?.epoch === epoch ? before.count : 0;
  return { epoch, count: state.shown ? earlier + 1 : seq };
}

/**
 * A later state, with the one-off orders of an earlier one that it does not overrule.
 * @param {State} later
 * @param {State | undefined} earlier
 * @returns {State}
 */
function superseding(later, earlier) {
  const isNotSpent = (/** @type {string} */ feature) => !later.spent_features?.includes(feature);
  return {
    ...later,
    secret: false,
    remove: [...(earlier?.remove ?? []), ...(later.remove ?? [])],
    restored_features: [
      ...(earlier?.restored_features ?? []).filter(isNotSpent),
      ...(later.restored_features ?? []),
    ],
  };
}
