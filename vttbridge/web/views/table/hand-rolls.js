/** Dice that were rolled by hand, from a creature's card or typed. */

/** @import {RollCheck, State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */
/** @import {Tabletop} from "../../tracker/tabletop.js" */
/** @import {Verb} from "../../typed.js" */

import { field, form, select, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { owedBy } from "../../table.js";
import { creatureNamed, numberBetween, partsOf } from "../../typed.js";
import { nameOf, saveName } from "../../words.js";

/**
 * @param {Session} session
 * @param {() => Tabletop | undefined} tabletop This page's own, if it is the tracker.
 */
export function handRolls(session, tabletop) {
  /**
   * The kind of roll that each card was last set to. It holds until a new save is owed.
   * @type {Map<string, {check: RollCheck, prompt?: string}>}
   */
  const chosen = new Map();

  /**
   * @param {State} state
   * @param {RollCheck} check
   */
  function sheetBonus(state, check) {
    const sheet = tabletop()?.sheetOf(state);
    const ability = owedBy(state)?.ability;
    if (check === "medicine") return 0;
    if (check === "death") return sheet?.death_save?.bonus ?? 0;
    return (ability ? sheet?.saves?.[ability] : sheet?.con_save) ?? 0;
  }

  /**
   * @param {State} state
   * @param {RollCheck} check
   * @param {number} die
   * @param {number} [bonus]
   */
  function send(state, check, die, bonus = sheetBonus(state, check)) {
    const owed = owedBy(state);
    const prompt = owed?.check === check ? owed.prompt : undefined;
    return session.send(
      { type: "roll", creature: state.id, check, die, total: die + bonus, prompt },
      `the d20 for ${nameOf(state)}`,
    );
  }

  /**
   * @param {State} state
   * @param {Table} table
   */
  function dieForm(state, table) {
    const checks = checksFor(state, table, tabletop()?.turn !== undefined);
    const prompt = owedBy(state)?.prompt;
    const choice = chosen.get(state.id);
    const isKept = choice && (!prompt || prompt === choice.prompt);
    const check = (checks.find(([kind]) => isKept && kind === choice.check) ?? checks[0])?.[0];
    if (!check) {
      chosen.delete(state.id);
      return undefined;
    }
    const kind = select(
      checks,
      {
        name: "check",
        onchange: ({ target }) =>
          chosen.set(state.id, { check: /** @type {RollCheck} */ (target.value), prompt }),
        ".value": check,
      },
      check,
    );
    const usual = { name: "bonus", placeholder: sheetBonus(state, check) };
    return form(
      "form.inline.die",
      (fields, element) => {
        const bonus = fields.get("bonus") ? Number(fields.get("bonus")) : undefined;
        send(
          state,
          /** @type {RollCheck} */ (fields.get("check")),
          Number(fields.get("die")),
          bonus,
        );
        element.reset();
      },
      field("Rolled by hand", kind),
      field("d20", wholeNumber(1, 20, { name: "die", required: true })),
      field("Bonus", wholeNumber(-99, 99, usual)),
      h("button", {}, "Enter"),
    );
  }

  /**
   * @param {(state: State) => RollCheck} checkOf
   * @returns {Verb["run"]}
   */
  const typed = (checkOf) => (words, table) => {
    const [who = "", die = "", bonus] = partsOf(/^(.+)\s(\d+)\s*([+-]\s*\d{1,2})?$/, words, table);
    const state = creatureNamed(who, table);
    const added = bonus ? Number(bonus.replace(/\s/g, "")) : undefined;
    return send(state, checkOf(state), numberBetween(die, 1, 20), added);
  };

  /** @type {Verb[]} */
  const verbs = [
    {
      name: "save",
      takes: "NAME D20 [+BONUS]",
      does: "enter a save that was rolled by hand (“roll NAME” rolls it for you)",
      run: typed((state) => (owedBy(state)?.check === "constitution" ? "constitution" : "death")),
    },
    {
      name: "medicine",
      takes: "NAME D20 [+BONUS]",
      does: "enter a Medicine check on that patient",
      run: typed(() => "medicine"),
    },
  ];

  return { dieForm, verbs };
}

/**
 * @param {State} state
 * @param {Table} table
 * @param {boolean} isCombat Turns then bring the death saves, so none is offered between them.
 */
function checksFor(state, { rules }, isCombat) {
  const owed = owedBy(state);
  /** @type {Array<[RollCheck, string]>} */
  const checks = [];
  if (owed && owed.check !== "death" && owed.check !== "constitution") return checks;
  if (owed?.check === "constitution") checks.push(["constitution", saveName(owed)]);
  else if (owed || (state.status === "dying" && !isCombat)) checks.push(["death", "Death save"]);
  if (rules.medicine_dc && !state.down_by && ["dying", "knocked_out"].includes(state.status)) {
    checks.push(["medicine", "Medicine"]);
  }
  return checks;
}
