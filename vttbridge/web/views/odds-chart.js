/** The chance of dying from each starting point, under the rules in force and those proposed. */

/** @import {Chances, RulesReport} from "../../browser/frames.js" */

import { h } from "../dom.js";
import { percent, spelled } from "../words.js";

/**
 * Presets count differently, so rows are paired by how far they are from a fresh drop.
 * @param {RulesReport} inForce
 * @param {RulesReport} [proposed]
 */
export function oddsChart(inForce, proposed) {
  const now = Object.entries(inForce.odds);
  const next = Object.entries(proposed?.odds ?? {});
  const rows = Array.from({ length: Math.max(now.length, next.length) }, (_, step) =>
    h("li", {}, bar(proposed ? "In force" : "", now[step]), bar("Proposed", next[step])),
  );
  return h(
    "figure.odds-chart",
    {},
    h(
      "figcaption",
      {},
      h("h2.caption", {}, "Chance of dying, unaided and unhurt"),
      h("p.headline", { role: "status" }, headline(now[0]?.[1], next[0]?.[1])),
    ),
    h("ol", {}, rows),
  );
}

/**
 * @param {Chances} [now]
 * @param {Chances} [next]
 */
function headline(now, next) {
  if (!now) return "";
  if (!next) return `A fresh drop kills ${percent(now.death)} of the time.`;
  if (next.death === now.death)
    return `A fresh drop still kills ${percent(now.death)} of the time.`;
  const change = `${next.death > now.death ? "up" : "down"} from ${percent(now.death)}`;
  return `A fresh drop would kill ${percent(next.death)} of the time, ${change}.`;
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
