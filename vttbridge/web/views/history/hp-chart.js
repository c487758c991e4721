/** One creature's HP, a step for each change, with its drops and rolls marked underneath. */

/** @import {Mark, Moment, State} from "../../../browser/frames.js" */
/** @import {Story} from "../../story.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { t } from "../../language.js";
import { undoneIn } from "../../story.js";
import { isHpUnknown, nameOf } from "../../words.js";

/** @type {Record<Mark["kind"], {icon: string, tone: string, label: string}>} */
const LOOKS = {
  drop: { icon: "dying", tone: "dying", label: t("Drop") },
  death: { icon: "dead", tone: "dead", label: t("Death") },
  hit: { icon: "warning", tone: "warning", label: t("Hit at 0 HP") },
  save_made: { icon: "success", tone: "up", label: t("Save made") },
  save_failed: { icon: "failure", tone: "dying", label: t("Save failed") },
  save_hidden: { icon: "secret", tone: "secret", label: t("Hidden save") },
  medicine_made: { icon: "stable", tone: "stable", label: t("Medicine passed") },
  medicine_failed: { icon: "injury", tone: "info", label: t("Medicine failed") },
  roll: { icon: "prompt", tone: "info", label: t("Roll") },
};

/** @param {Story} story One creature's. */
export function hpChart({ moments, hasOlder }) {
  const steps = stepsOf(moments);
  const last = steps.at(-1);
  if (!last || steps.some(({ state }) => isHpUnknown(state))) return undefined;
  const top = Math.max(1, ...steps.flatMap(({ state }) => [state.hp, state.max_hp ?? 0]));
  const columns = steps.map(({ state: { hp }, marks }) =>
    h(
      "li",
      {},
      h(
        "div.column",
        { "--share": hp / top, "data-zero": hp === 0 },
        h("span", { title: t("{hp} HP", { hp }) }, String(hp)),
      ),
      h("div.marks", {}, marks.map(markOf)),
    ),
  );
  const used = new Set(steps.flatMap(({ marks }) => marks.map(({ kind }) => LOOKS[kind])));
  const legend = [...used].map((look) =>
    h("span", { "data-tone": look.tone }, icon(look.icon), look.label),
  );
  const title = t("{name}'s HP, oldest first", { name: nameOf(last.state) });
  return h(
    "figure.panel.hp-chart",
    {},
    h("figcaption", {}, h("h3.caption", {}, title), h("p.legend", {}, legend)),
    h("p.ceiling", {}, t("{hp} HP", { hp: top })),
    h("div.plot", { tabindex: 0, role: "group", "aria-label": title }, h("ol", {}, columns)),
    hasOlder && h("p.quiet", {}, t("This is the latest part. Show older, below, adds more.")),
  );
}

/**
 * What has been undone is left out, as are moments that changed nothing charted, such as a turn.
 * @param {Moment[]} moments
 */
function stepsOf(moments) {
  /** @type {Array<{state: State, marks: Mark[]}>} */
  const steps = [];
  const isUndone = undoneIn(moments);
  for (const moment of moments.toReversed()) {
    const previous = steps.at(-1)?.state;
    const state = moment.creatures[0] ?? previous;
    if (!state || isUndone(moment, [state.id])) continue;
    const { gain = 0, marks = [] } = moment.episodes?.[0] ?? {};
    const isNews = state.hp !== previous?.hp && (gain !== 0 || !previous);
    if (marks.length || isNews) steps.push({ state, marks });
  }
  return steps;
}

/** @param {Mark} mark */
function markOf({ kind, die }) {
  const look = LOOKS[kind];
  const title = die ? t("{what}: {die}", { what: look.label, die }) : look.label;
  const props = { role: "img", "aria-label": title, title, "data-tone": look.tone };
  return h("span.mark", props, icon(look.icon), die ? String(die) : "");
}
