/** The chance of dying, under the rules in force and those proposed. */

/** @import {Chances, RulesReport} from "../../../browser/frames.js" */

import { h } from "../../dom.js";
import { percent, spelled } from "../../words.js";

/**
 * @param {RulesReport} inForce
 * @param {RulesReport} [proposed]
 */
export function oddsCharts(inForce, proposed) {
  return [
    chart("Chance of dying at each drop of one day", inForce.day ?? {}, proposed?.day),
    chart("Chance of dying, by how far it has gone", inForce.odds, proposed?.odds),
  ];
}

/**
 * @param {RulesReport} inForce
 * @param {RulesReport} [proposed]
 */
export function headline(inForce, proposed) {
  const [now, next] = [inForce, proposed].map(
    (report) => Object.values(report?.odds ?? {})[0]?.death,
  );
  if (now === undefined) return "";
  const lead = "Unaided and unhurt, a fresh drop";
  if (next === undefined) return `${lead} kills ${percent(now)} of the time.`;
  if (next === now) return `${lead} still kills ${percent(now)} of the time.`;
  const change = `${next > now ? "up" : "down"} from ${percent(now)}`;
  return `${lead} would kill ${percent(next)} of the time, ${change}.`;
}

/**
 * Presets count differently, so rows are paired by their place and not by their labels.
 * @param {string} title
 * @param {Record<string, Chances>} inForce
 * @param {Record<string, Chances>} [proposed]
 */
function chart(title, inForce, proposed) {
  const now = Object.entries(inForce);
  const next = Object.entries(proposed ?? {});
  const rows = Array.from({ length: Math.max(now.length, next.length) }, (_, step) =>
    h("li", {}, bar(proposed ? "In force" : "", now[step]), bar("Proposed", next[step])),
  );
  return h("figure.odds-chart", {}, h("figcaption.caption", {}, title), h("ol", {}, rows));
}

/**
 * @param {string} series
 * @param {[string, Chances]} [start]
 */
function bar(series, start) {
  if (!start) return undefined;
  const [label, { death }] = start;
  return h(
    "div.chance",
    { "data-series": series },
    h("span", {}, series ? `${series}: ${label}` : spelled(label)),
    h("div.bar", {}, h("span", { "--share": death })),
    h("b", {}, percent(death)),
  );
}
