/** The overrides offered on a creature. The sidecar says which apply, and judges each one. */

/** @import {Button, State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { confirmed } from "../../confirm.js";
import { button, field, form, select, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { owedBy } from "../../table.js";
import { COUNTERS, nameOf } from "../../words.js";

/**
 * It carries its prompt, so what a player has just answered is not answered again.
 * @param {Session} session
 * @param {Button} offered
 */
export function offeredButton(session, offered, isPrimary = false) {
  return button(offered.label, () => session.command(offered.command, offered), {
    key: offered.kind,
    "data-look": isPrimary && "primary",
  });
}

/**
 * The answers to what it owes.
 * @param {Session} session
 * @param {State} state
 */
export function answers(session, state) {
  return (state.buttons ?? [])
    .filter((offered) => isAnswer(offered, state))
    .map((offered, index) => offeredButton(session, offered, index === 0));
}

/**
 * The likeliest first.
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 */
export function overrides(session, state, table) {
  const onTheFace = ["check", state.unmet && "reveal"];
  const likely = (state.buttons ?? []).filter(
    (offered) => !isAnswer(offered, state) && !onTheFace.includes(offered.kind),
  );
  const others = (state.verbs ?? []).map((verb) => {
    const label = session.verbs.find(({ name }) => name === verb)?.label ?? verb;
    const act = () =>
      verb === "roll"
        ? extraSave(session, state, table, verb)
        : session.command(verb, { selected: [state.id] });
    return button(label, act, { key: verb });
  });
  return [...likely.map((offered) => offeredButton(session, offered)), ...others];
}

/**
 * Asks first, unless it is known that no turn will bring a save.
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 * @param {string} command
 */
export async function extraSave(session, state, { tracker }, command) {
  const warning = t("{name} owes no save, but this one will count.", { name: nameOf(state) });
  if (tracker?.round === 0 || (await confirmed(t("Make an extra save?"), warning, t("Make it")))) {
    session.command(`${command} extra`, { selected: [state.id] });
  }
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 */
export function counterForm(session, { id }, { rules }) {
  const counters = Object.entries(COUNTERS).filter(
    ([name]) => name !== "failures" || rules.failure_cost === "failure",
  );
  return form(
    "form.inline.counter",
    (fields) =>
      session.command(`set ${fields.get("counter")} ${Number(fields.get("count"))}`, {
        selected: [id],
      }),
    field(t("Counter"), select(counters, { name: "counter" })),
    field(t("New value"), wholeNumber(0, 99, { name: "count", required: true })),
    h("button", {}, t("Set")),
  );
}

/**
 * @param {Button} offered
 * @param {State} state
 */
function isAnswer({ prompt }, state) {
  return prompt !== undefined && prompt === owedBy(state)?.prompt;
}
