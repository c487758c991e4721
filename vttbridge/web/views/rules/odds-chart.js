/** The chance of dying, under the rules in force and those proposed. */

/** @import {Chances, RulesReport} from "../../../browser/frames.js" */

import { h } from "../../dom.js";
import { allOf, t } from "../../language.js";
import { percent } from "../../words.js";

/**
 * @param {RulesReport} inForce
 * @param {RulesReport} [proposed]
 */
export function oddsCharts(inForce, proposed) {
  const { features = [] } = proposed ?? inForce;
  const leftOut = features.filter(({ held_by }) => held_by !== "everyone").map(({ name }) => name);
  return [
    chart(t("Chance of dying at each drop of one day"), inForce.day ?? {}, proposed?.day),
    chart(t("Chance of dying, by how far it has gone"), inForce.odds, proposed?.odds),
    h(
      "p.quiet.assumes",
      {},
      t(
        "These are for a character with no bonuses, dropped by an ordinary hit, who gets no help and no further hit. Each earlier drop was healed before any save.",
      ),
      " ",
      t("They leave out features that only some have, such as Death Ward, and revival."),
      leftOut.length > 0 && [" ", t("So they leave out {features}.", { features: allOf(leftOut) })],
    ),
  ];
}

/**
 * @param {RulesReport} inForce
 * @param {RulesReport} [proposed]
 */
export function headline(inForce, proposed) {
  const [now, next] = [inForce, proposed].map(
    (report) => Object.values(report?.day ?? {})[0]?.death,
  );
  if (now === undefined) return "";
  if (Object.values((proposed ?? inForce).day ?? {})[0]?.undecided === 1) {
    return t("Unaided and unhurt, the dying stay as they are. Only further hits kill.");
  }
  const odds = { now: percent(now), next: percent(next ?? now) };
  if (next === undefined)
    return t("Unaided and unhurt, a fresh drop kills {now} of the time.", odds);
  if (next === now)
    return t("Unaided and unhurt, a fresh drop still kills {now} of the time.", odds);
  return next > now
    ? t("Unaided and unhurt, a fresh drop would kill {next} of the time, up from {now}.", odds)
    : t("Unaided and unhurt, a fresh drop would kill {next} of the time, down from {now}.", odds);
}

/**
 * Presets count differently, so rows are paired by their place and not by their labels.
 * @param {string} title
 * @param {Record<string, Chances>} inForce
 * @param {Record<string, Chances>} [proposed]
 */
function chart(title, inForce, proposed) {
  const now = Object.entries(inForce).map(([start, { death }]) =>
    proposed ? bar(t("In force: {start}", { start }), death, "in-force") : bar(start, death),
  );
  const next = Object.entries(proposed ?? {}).map(([start, { death }]) =>
    bar(t("Proposed: {start}", { start }), death, "proposed"),
  );
  const rows = Array.from({ length: Math.max(now.length, next.length) }, (_, step) =>
    h("li", {}, now[step], next[step]),
  );
  return h("figure.odds-chart", {}, h("figcaption.caption", {}, title), h("ol", {}, rows));
}

/**
 * @param {string} label
 * @param {number} death
 * @param {"in-force" | "proposed"} [series]
 */
function bar(label, death, series) {
  return h(
    "div.chance",
    { "data-series": series },
    h("span", {}, label),
    h("div.bar", {}, h("span", { "--share": death })),
    h("b", {}, percent(death)),
  );
}
