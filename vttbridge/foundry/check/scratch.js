/** @import {NewEvent, Refusal, State, Update} from "../../browser/frames.js" */
/** @import {Bridge} from "../gm/bridge.js" */

import { statusEffect } from "../actors/conditions.js";
import { COUNTS, numbersOf } from "../actors/sheet.js";
import { tray } from "../cards/tray.js";
import { say } from "../core/text.js";
import { differs, failIf, waitOut } from "./problems.js";

const CHECKED_CONDITIONS = /** @type {const} */ (["unconscious", "dying", "stable", "dead"]);

/** The scratch actor, and what the sidecar makes of it. */
export class Scratch {
  #bridge;
  actor;

  /**
   * @param {Bridge} bridge
   * @param {Actor5e} actor
   */
  constructor(bridge, actor) {
    this.#bridge = bridge;
    this.actor = actor;
  }

  get state() {
    return this.#bridge.roster.states.get(this.actor.uuid);
  }

  get messages() {
    return game.messages.filter(
      ({ speaker, flags }) =>
        speaker.actor === this.actor.id || flags.vttbridge?.about === this.actor.uuid,
    );
  }

  get summary() {
    return [say("Check.Sheet", numbersOf(this.actor)), ...this.actor.statuses].join(", ");
  }

  /**
   * Does something in Foundry, which must reach the sidecar and come back to the sheet.
   * @param {() => Promise<unknown>} act
   * @param {Record<string, unknown>} expected Fields of the event that it must make.
   */
  async play(act, expected = {}) {
    /** @type {[NewEvent, Update | Refusal][]} */
    const heard = [];
    /** @type {(event: NewEvent, answer: Update | Refusal) => void} */
    const listen = (event, answer) => {
      if (JSON.stringify(event).includes(this.actor.uuid)) heard.push([event, answer]);
    };
    Hooks.on("vttbridge.answered", listen);
    try {
      await act();
      await waitOut(() => heard.length === 0 && say("Check.NotHeard"));
      await this.agree();
    } finally {
      Hooks.off("vttbridge.answered", listen);
    }
    for (const [, answer] of heard) failIf(answer.type === "error" && answer.message);
    const sent = Object(heard[0]?.[0]);
    for (const [name, value] of Object.entries(expected)) failIf(differs(name, sent[name], value));
  }

  undo() {
    const selected = [this.actor.uuid];
    return this.play(() => this.#bridge.command({ type: "command", text: "undo", selected }));
  }

  agree() {
    return waitOut(() =>
      this.state ? disagreement(this.actor, this.state) : say("Check.NotHeard"),
    );
  }

  async remove() {
    const { uuid } = this.actor;
    await this.actor.delete();
    try {
      await waitOut(() => this.state && say("Check.NotHeard"));
    } finally {
      await this.#bridge.cards.posted;
      for (const message of this.messages) await message.delete();
      tray.dismiss(tray.cards.filter(({ creatures }) => creatures?.includes(uuid)));
    }
    return "";
  }
}

/**
 * The first way in which a sheet does not show what the sidecar has said.
 * @param {Actor5e} actor
 * @param {State} state
 */
function disagreement(actor, state) {
  const [view, numbers] = [state.shown ?? state, numbersOf(actor)];
  const { hp, exhaustion } = actor.system.attributes;
  return [
    differs("hp", hp.value, view.hp),
    differs("max_hp", hp.effectiveMax, view.max_hp),
    differs("exhaustion", exhaustion, view.exhaustion),
    ...COUNTS.map((name) => differs(name, numbers[name], view[name])),
    ...CHECKED_CONDITIONS.map((name) =>
      differs(name, Boolean(statusEffect(actor, name)), view.conditions.includes(name)),
    ),
  ].find(Boolean);
}
