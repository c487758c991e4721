/** An amount, with Hit and Heal. Where the kind of a hit matters, it asks and does not assume. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { form, select, tick, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { t, tc } from "../../language.js";
import { afterDrawing } from "../../screen.js";
import { DAMAGE_TYPES } from "../../words.js";

export const MOST_HP = 9999;

/** By the words of the command that each sends. */
const ATTACKS = { "hit melee": t("Melee"), "hit ranged": t("Ranged"), "hit ": t("No attack") };

/** @param {Session} session */
export function hitForm(session) {
  /** @type {Map<string, string>} For each card that is asking, the verb that it asks about. */
  const asking = new Map();

  /**
   * @param {State} state
   * @param {Table} table
   * @param {FormData} fields
   * @param {HTMLFormElement} element
   */
  function submit(state, table, fields, element) {
    const [verb = "", attack] = String(fields.get("deal")).split(" ");
    const amount = Number(fields.get("amount"));
    const mustAsk =
      verb === "hit"
        ? attack === undefined && kindMatters(state, table, amount)
        : isDead(state) && !fields.has("effect");
    if (mustAsk) {
      asking.set(state.id, verb);
      /** @type {() => HTMLElement | null} */
      const answer = () => element.querySelector(verb === "hit" ? ".attacks button" : "select");
      return afterDrawing(() => answer()?.focus());
    }
    const words = [verb, amount, attack, ...detailsIn(fields, verb)].filter(Boolean);
    session.command(words.join(" "), { selected: [state.id] });
    asking.delete(state.id);
    // So that no amount or effect is dealt again by accident.
    return element.reset();
  }

  /**
   * @param {State} state
   * @param {Table} table
   * @param {boolean} isOpen Whether the card shows all that it has.
   */
  return (state, table, isOpen) => {
    const isGone = isDead(state);
    if (isGone && state.kind === "npc" && !isOpen) return undefined;
    const asked = asking.get(state.id);
    const attacks = Object.entries(ATTACKS).map(([value, label]) => deal(value, label));
    return form(
      "form.hit-form",
      (fields, element) => submit(state, table, fields, element),
      h(
        "div.deal",
        {},
        wholeNumber(1, MOST_HP, {
          name: "amount",
          required: true,
          "aria-label": t("Amount"),
          placeholder: t("HP"),
          oninput: ({ target }) => target.value || asking.delete(state.id),
        }),
        // Enter presses the first button, and so never heals.
        deal("hit", tc("deal damage", "Hit"), isGone),
        deal("heal", t("Heal")),
      ),
      (isOpen || asked) &&
        h(
          "div.hit-details",
          { "data-asks": asked !== undefined },
          asked && h("p", {}, isGone ? t("Which spell brings them back?") : t("What kind of hit?")),
          isGone ? effects(table) : details(table),
          !isGone && h("div.attacks", {}, attacks),
        ),
    );
  };
}

/** @param {Table} table */
export function details(table) {
  const types = [["", t("Type")], ...DAMAGE_TYPES];
  return [
    tick(t("Critical"), { name: "critical", value: "crit" }),
    select(types, { name: "type", "aria-label": t("Damage type") }),
    effects(table),
  ];
}

/**
 * The words that follow the amount in a command.
 * @param {FormData} fields
 * @param {string} verb
 */
export function detailsIn(fields, verb) {
  const names = verb === "hit" ? ["critical", "type", "effect"] : ["effect"];
  return names.map((name) => fields.get(name)).filter(Boolean);
}

/** @param {Table} table */
function effects(table) {
  const choices = table.featuresHeldBy("hit").map(({ id, name }) => [id, name]);
  return select([["", t("Effect")], ...choices], { name: "effect", "aria-label": t("Effect") });
}

/**
 * @param {string} value
 * @param {string} label
 */
function deal(value, label, disabled = false) {
  return h("button", { key: value, name: "deal", value, disabled }, label);
}

/** @param {State} state One that died in secret is still hit, or players could tell. */
function isDead(state) {
  return (state.shown ?? state).status === "dead";
}

/**
 * @param {State} state
 * @param {Table} table
 * @param {number} amount
 */
function kindMatters({ status, hp, temp_hp: temporary = 0, features = [] }, table, amount) {
  const moments = amount >= hp + temporary ? ["hit", "drop"] : ["hit"];
  const held = table.features.filter(
    ({ id, held_by: holder }) => holder === "everyone" || features.some((each) => each.id === id),
  );
  return status !== "up" || hp === 0 || held.some(({ minds = "" }) => moments.includes(minds));
}
