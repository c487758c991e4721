/** @import {Button} from "../../browser/frames.js" */
/** @import {DatedCard, Fix} from "../cards/post.js" */

import { actorOf, creatureId } from "../actors/creatures.js";
import { shownOn } from "../actors/flags.js";
import { isGoverned } from "../actors/governance.js";
import { messageId } from "../cards/post.js";
import { tray } from "../cards/tray.js";
import { turnOff } from "../check/conflicts.js";
import { table } from "../core/settings.js";
import { element, say } from "../core/text.js";
import { bridge } from "../gm/session.js";
import { sendCommand } from "../hooks/commands.js";
import { owedRoll, rollMedicine, rollSave } from "../hooks/rolls.js";
import { revertShape } from "../hooks/shapes.js";
import { carryOut } from "../hooks/uses.js";
import { FeaturesDialog } from "./features-dialog.js";

/** @typedef {{kind: string, label: string, act: (event: Event) => Promise<void>}} Action */

const WORLD_CHANGES = /** @type {const} */ ([
  "vttbridge.redraw",
  "updateActor",
  "createChatMessage",
]);

/**
 * A card's buttons. They are worked out from the world as it is now, for this user, so they
 * outlast a reload, go when the prompt is answered, and come back if that is undone.
 */
export class CardButtons extends HTMLElement {
  /** @type {DatedCard | undefined} */
  #card;
  #drawn = "";
  #isBusy = false;

  /** @param {DatedCard} card */
  static of(card) {
    const buttons = new CardButtons();
    buttons.#card = card;
    return buttons;
  }

  connectedCallback() {
    for (const hook of WORLD_CHANGES) Hooks.on(hook, this.#draw);
    this.#draw();
  }

  disconnectedCallback() {
    for (const hook of WORLD_CHANGES) Hooks.off(hook, this.#draw);
  }

  #draw = () => {
    const actions = this.#card ? actionsOn(this.#card) : [];
    const disabled = this.#isBusy || (!this.#card?.fix && this.#card?.epoch !== table()?.epoch);
    const look = JSON.stringify([disabled, actions]);
    if (look === this.#drawn) return;
    this.#drawn = look;
    this.replaceChildren(
      ...actions.map(({ kind, label, act }) => {
        const onclick = (/** @type {Event} */ event) => this.#press(() => act(event));
        return element("button", { type: "button", name: kind, disabled, onclick }, label);
      }),
    );
  };

  /** @param {() => Promise<void>} act */
  async #press(act) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#draw();
    try {
      await act();
    } finally {
      this.#isBusy = false;
      this.#draw();
    }
  }
}

customElements.define("vttbridge-buttons", CardButtons);

/**
 * @param {DatedCard} card
 * @returns {Action[]}
 */
function actionsOn(card) {
  if (card.fix) return [fixAction(card, card.fix)];
  const [id, ...others] = card.creatures ?? [];
  const mayAsk = card.asks || !["up", "dead"].includes(card.kind);
  const actor = id && others.length === 0 && mayAsk ? actorOf(id) : undefined;
  const rolls = actor ? [...saveAction(card, actor), ...medicineAction(card, actor)] : [];
  const isOpen = actor && card.asks && openPrompts(actor).includes(card.asks.prompt);
  const buttons = (tray.buttonsOf(card) ?? card.buttons ?? [])
    .filter(({ who }) => game.user.isGM || (who === "owner" && actor?.isOwner))
    .filter(({ prompt }) => !card.asks || prompt !== card.asks.prompt || isOpen)
    .filter(({ kind }) => kind !== "roll" || !card.asks?.hidden || rolls[0]?.kind !== "save");
  return [...rolls, ...doubtActions(card), ...buttons.map(commandAction)];
}

/**
 * For each item that the card names, for as long as a creature's fate hangs on it.
 * @param {DatedCard} card
 * @returns {Action[]}
 */
function doubtActions({ creatures = [], audience, text }) {
  const states = audience === "gm" ? creatures.map((id) => bridge?.roster.states.get(id)) : [];
  const doubts = new Map(states.flatMap((state) => Object.entries(state?.doubts ?? {})));
  return [...doubts]
    .filter(([, item]) => text.includes(item))
    .map(([doubt, item]) => ({
      kind: "doubt",
      label: say("Features.Settle", { item }),
      act: () => FeaturesDialog.show({ doubt }),
    }));
}

/**
 * Under hidden saves, the GM may be asked something that the sheet does not show.
 * @param {Actor5e} actor
 */
function openPrompts(actor) {
  const known = [shownOn(actor), bridge?.roster.states.get(creatureId(actor))];
  return known
    .flatMap((state) => state?.awaiting?.prompt ?? [])
    .filter((prompt) => prompt !== actor.flags.vttbridge?.rolled);
}

/**
 * @param {DatedCard} card
 * @param {Actor5e} actor
 * @returns {Action[]}
 */
function saveAction({ asks }, actor) {
  const owed = owedRoll(actor);
  if (!actor.isOwner || !owed || owed.prompt !== asks?.prompt) return [];
  const kind = owed.check === "death" ? "death" : owed.ability === "none" ? "bare" : "ability";
  const label = say(`Roll.${kind}`, {
    ability: say(`Ability.${owed.ability ?? "con"}`),
    dc: owed.dc ?? "?",
  });
  return [{ kind: "save", label, act: (event) => rollSave(actor, owed, event) }];
}

/**
 * On the latest card about the patient, for anyone who has somebody else to give it.
 * @param {DatedCard} card
 * @param {Actor5e} patient
 * @returns {Action[]}
 */
function medicineAction(card, patient) {
  const { id, status, awaiting, isDownByFeature } = shownOn(patient);
  const isDown = status === "dying" || (status === "knocked_out" && !isDownByFeature);
  const isUndecided = awaiting?.feature || awaiting?.check === "confirm";
  if (!isDown || isUndecided || !isGoverned(patient) || !table()?.rules.medicine_dc) return [];
  const latest = game.messages.contents.findLast(({ flags }) => flags.vttbridge?.about === id);
  const hasHealer = game.actors.some((actor) => actor.isOwner && actor.uuid !== id);
  if (latest?.id !== messageId(card) || !hasHealer) return [];
  const label = say("Roll.medicine", { dc: table()?.rules.medicine_dc });
  return [{ kind: "medicine", label, act: (event) => rollMedicine(patient, event) }];
}

/**
 * @param {Button} button
 * @returns {Action}
 */
function commandAction({ kind, label, command, selected = [], prompt }) {
  return { kind, label, act: () => sendCommand({ text: command, selected, prompt }) };
}

/**
 * @param {DatedCard} card
 * @param {Fix} fix
 * @returns {Action}
 */
function fixAction(card, fix) {
  async function act() {
    if (fix.kind === "revert") await revertShape(fix.shape, fix.hit);
    else if (fix.kind === "use") await carryOut(fix.use);
    else await turnOff(fix);
    tray.dismiss([card]);
  }
  return { kind: fix.kind, label: say(`Fix.${fix.kind}`), act };
}
