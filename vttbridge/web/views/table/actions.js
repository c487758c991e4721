/** The overrides offered on a creature. The sidecar says which apply, and judges each one. */

/** @import {Button, State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { confirmed } from "../../confirm.js";
import { button, field, form, select, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { owedBy } from "../../table.js";
import { nameOf, spelled } from "../../words.js";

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
 * @param {Session} session
 * @param {State} state
 */
export function likelyActions(session, state) {
  const owed = answers(session, state);
  const overrides = (state.buttons ?? []).filter((offered) => !isAnswer(offered, state));
  // It holds the place of Roll, or the next button would slide under a finger that presses twice.
  const idle = h("button", { type: "button", key: "idle", disabled: true }, "No save owed");
  return [
    !owed.length && (state.shown ?? state).status === "dying" && idle,
    ...owed,
    ...overrides.map((offered) => offeredButton(session, offered)),
  ];
}

/**
 * @param {Session} session
 * @param {State} state
 */
export function otherActions(session, state) {
  return (state.verbs ?? []).map((verb) => {
    const label = session.verbs.find(({ name }) => name === verb)?.label ?? spelled(verb);
    const act = async () => {
      const warning = `${nameOf(state)} owes no save, but this one will count.`;
      if (verb === "roll" && !(await confirmed("Roll an extra save?", warning, "Roll"))) return;
      session.command(verb, { selected: [state.id] });
    };
    return button(label, act, { key: verb });
  });
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 */
export function counterForm(session, { id }, { rules }) {
  const failures = rules.failure_cost === "failure" ? ["failures"] : [];
  const counters = ["exhaustion", "successes", ...failures].map((name) => [name, spelled(name)]);
  return form(
    "form.inline.counter",
    (fields) =>
      session.command(`set ${fields.get("counter")} ${Number(fields.get("count"))}`, {
        selected: [id],
      }),
    field("Counter", select(counters, { name: "counter" })),
    field("New value", wholeNumber(0, 99, { name: "count", required: true })),
    h("button", {}, "Set"),
  );
}

/**
 * @param {Button} offered
 * @param {State} state
 */
function isAnswer({ prompt }, state) {
  return prompt !== undefined && prompt === owedBy(state)?.prompt;
}
