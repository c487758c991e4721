/** One creature's HP, a step for each change, with its drops and saves marked underneath. */

/** @import {Moment, State} from "../../../browser/frames.js" */
/** @import {Story} from "../../story.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { undoneIn } from "../../story.js";
import { isHpUnknown, nameOf } from "../../words.js";

/** @typedef {{icon: string, tone: string, label: string, die?: string | number}} Mark */

const DROP = { icon: "dying", tone: "dying", label: "Drop" };
const DEATH = { icon: "dead", tone: "dead", label: "Death" };
const PASSED = { icon: "success", tone: "up", label: "Save made" };
const FAILED = { icon: "failure", tone: "dying", label: "Save failed" };
const HIT = { icon: "warning", tone: "warning", label: "Hit at 0 HP" };
const HIDDEN = { icon: "secret", tone: "secret", label: "Hidden save" };
const TENDED = { icon: "stable", tone: "stable", label: "Medicine passed" };
const UNTENDED = { icon: "injury", tone: "info", label: "Medicine failed" };

/** By the kind of a card's fact. */
const MARKS = new Map([
  ["save_passes", PASSED],
  ["natural_20", PASSED],
  ["constitution_passes", PASSED],
  ["save_fails", FAILED],
  ["natural_1", FAILED],
  ["constitution_fails", FAILED],
  ["secret_save", HIDDEN],
  ["hit_at_zero", HIT],
  ["medicine_passes", TENDED],
  ["medicine_fails", UNTENDED],
]);

/** @param {Story} story One creature's. */
export function hpChart({ moments, before }) {
  const steps = stepsOf(moments);
  const last = steps.at(-1);
  if (!last || steps.some(({ state }) => isHpUnknown(state))) return undefined;
  const top = Math.max(1, ...steps.flatMap(({ state }) => [state.hp, state.max_hp ?? 0]));
  const columns = steps.map(({ state, marks }) =>
    h(
      "li",
      {},
      h(
        "div.column",
        { "--share": state.hp / top, "data-zero": state.hp === 0 },
        h("span", {}, String(state.hp), h("span.unseen", {}, " HP")),
      ),
      h("div.marks", {}, marks.map(markOf)),
    ),
  );
  const used = new Map(steps.flatMap(({ marks }) => marks).map((mark) => [mark.label, mark]));
  const legend = [...used.values()].map((mark) =>
    h("span", { "data-tone": mark.tone }, icon(mark.icon), mark.label),
  );
  const title = `${nameOf(last.state)}'s HP, oldest first`;
  return h(
    "figure.panel.hp-chart",
    {},
    h("figcaption", {}, h("h3.caption", {}, title), h("p.legend", {}, legend)),
    h("p.ceiling", {}, `${top} HP`),
    h("div.plot", { tabindex: 0, role: "group", "aria-label": title }, h("ol", {}, columns)),
    before !== null && h("p.quiet", {}, "This is the latest part. Show older, below, adds more."),
  );
}

/**
 * What has been undone is left out, as are moments that changed nothing charted, such as a prompt.
 * @param {Moment[]} moments
 */
function stepsOf(moments) {
  /** @type {Array<{state: State, marks: Mark[]}>} */
  const steps = [];
  /** @type {State | undefined} */
  let before;
  const isUndone = undoneIn(moments);
  for (const moment of moments.toReversed()) {
    const { creatures, cards, step } = moment;
    const state = creatures[0] ?? before;
    if (!state || isUndone(moment, [state.id])) continue;
    const facts = (step ? [] : cards).flatMap((card) => card.facts ?? []);
    /** @type {Mark[]} */
    const marks = facts.flatMap(({ kind, die }) => {
      const mark = MARKS.get(String(kind));
      return mark ? { ...mark, die } : [];
    });
    if (before && !step && hasFallen(state) && !hasFallen(before)) marks.push(DROP);
    if (before && !step && state.status === "dead" && before.status !== "dead") marks.push(DEATH);
    // The GM gets both the result and what players were told.
    const told = marks.filter((mark) => mark.label !== HIDDEN.label || marks.length === 1);
    if (told.length || state.hp !== before?.hp) steps.push({ state, marks: told });
    before = state;
  }
  return steps;
}

/**
 * At 0 HP, with no feature that may yet keep it up.
 * @param {State} state
 */
function hasFallen({ hp, conditions }) {
  return hp === 0 && conditions.length > 0;
}

/** @param {Mark} mark */
function markOf({ icon: name, tone, label, die }) {
  const title = die ? `${label}: ${die}` : label;
  const props = { role: "img", "aria-label": title, title, "data-tone": tone };
  return h("span.mark", props, icon(name), die ? String(die) : "");
}
