/** @import {State} from "../../browser/frames.js" */
/** @import {Bridge} from "../gm/bridge.js" */

import { statusEffect } from "../actors/conditions.js";
import { isCreature, SCRATCH } from "../actors/creatures.js";
import { COUNTS, numbersOf, sheetOf } from "../actors/sheet.js";
import { say } from "../core/text.js";
import { differs, failIf, waitOut } from "./problems.js";
import { Rehearsal } from "./rehearsal.js";

export const HP = 20;
const CHECKED_CONDITIONS = /** @type {const} */ (["unconscious", "dying", "stable", "dead"]);

/** An actor that no player can see, with an unlinked token on a scene of its own. */
export class Scratch {
  rehearsal;
  actor;
  token;

  /** @param {Bridge} bridge */
  static async make(bridge) {
    await deleteDocuments(); // Left by a check that a reload cut short.
    const common = { _id: SCRATCH, name: say("Check.ActorName") };
    const system = { attributes: { hp: { value: HP, max: HP } } };
    const options = { keepId: true };
    const actor = await Actor.implementation.create(
      { ...common, type: "character", system },
      options,
    );
    const tokens = [{ ...common, actorId: SCRATCH, actorLink: false }];
    const data = { ...common, active: false, navigation: false, tokens };
    const token = (await Scene.implementation.create(data, options))?.tokens.contents[0];
    if (isCreature(actor) && token) return new Scratch(new Rehearsal(bridge), actor, token);
    await deleteDocuments();
    throw new Error(say("Check.NoActor"));
  }

  /**
   * @param {Rehearsal} rehearsal
   * @param {Actor5e} actor
   * @param {TokenDocument} token
   */
  constructor(rehearsal, actor, token) {
    this.rehearsal = rehearsal;
    this.actor = actor;
    this.token = token;
    Hooks.on("vttbridge.scratch", rehearsal.report);
    Hooks.on("preCreateChatMessage", keepOutOfChat);
  }

  get state() {
    return this.rehearsal.roster.states.get(this.actor.uuid);
  }

  get summary() {
    return [say("Check.Sheet", numbersOf(this.actor)), ...this.actor.statuses].join(", ");
  }

  /** @param {Actor5e} actor */
  introduce(actor) {
    // The first starts the rehearsal afresh.
    const sync = { creatures: [sheetOf(actor, COUNTS)], baseline: actor === this.actor };
    return this.play(() => this.rehearsal.send({ type: "sync", ...sync }), {}, actor);
  }

  /**
   * Does something in Foundry, which must reach the sidecar and come back to the sheet.
   * @param {() => Promise<unknown>} act
   * @param {Record<string, unknown>} expected Fields of the event that it must make.
   */
  async play(act, expected = {}, actor = this.actor) {
    const { played, roster } = this.rehearsal;
    const first = played.length;
    await act();
    await waitOut(() => played.length === first && say("Check.NotHeard"));
    const sent = Object(played[first]?.event);
    for (const [name, value] of Object.entries(expected)) failIf(differs(name, sent[name], value));
    for (const { answer } of played.slice(first)) failIf(answer.type === "error" && answer.message);
    await waitOut(() => disagreement(actor, roster.states.get(actor.uuid)));
  }

  undo() {
    const selected = [this.actor.uuid];
    return this.play(() => this.rehearsal.send({ type: "command", text: "undo", selected }));
  }

  /**
   * An unsaved copy that the module leaves alone, to see what dnd5e does by itself.
   * @param {Record<string, unknown>} changes
   */
  leftToDnd5e(changes) {
    const shown = JSON.stringify({ id: this.actor.uuid, ignored: true });
    const data = /** @type {Actor.CreateData} */ ({ ...changes, flags: { vttbridge: { shown } } });
    return /** @type {Actor5e} */ (this.actor.clone(data, { keepId: true }));
  }

  async remove() {
    Hooks.off("vttbridge.scratch", this.rehearsal.report);
    Hooks.off("preCreateChatMessage", keepOutOfChat);
    await deleteDocuments();
    return "";
  }
}

async function deleteDocuments() {
  for (const documents of [game.combats, game.scenes, game.actors])
    await documents.get(SCRATCH)?.delete();
}

/** @param {ChatMessage} message */
function keepOutOfChat({ speaker }) {
  return speaker.actor !== SCRATCH;
}

/**
 * The first way in which a sheet does not show what the sidecar has said.
 * @param {Actor5e} actor
 * @param {State | undefined} state
 */
function disagreement(actor, state) {
  if (!state) return say("Check.NotHeard");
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
