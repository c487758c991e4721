/** A creature's numbers. Each has words or a shape, as well as a colour. */

/** @import {Chances, State} from "../../../browser/frames.js" */
/** @import {Table} from "../../table.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { percents, spelled } from "../../words.js";

/** @param {State} state */
export function statusBadge({ status }) {
  return h("span.badge", { "data-tone": status }, icon(status), spelled(status));
}

/**
 * @param {State} state
 * @param {number} [temporary]
 */
export function hitPoints({ hp, max_hp: max, hp_limit: limit }, temporary) {
  const share = max ? Math.min(1, hp / max) : 0;
  return h(
    "div.hp",
    {},
    h(
      "p",
      {},
      h("b", {}, String(hp)),
      ` / ${max ?? "?"} HP`,
      limit ? " (limited)" : "",
      temporary ? ` + ${temporary} temporary` : "",
    ),
    h("div.bar", { "data-low": share <= 0.5 }, h("span", { "--share": share })),
  );
}

/**
 * @param {State} state
 * @param {Table} table
 */
export function counters(state, table) {
  const { status, successes, failures, exhaustion } = state;
  const { rules } = table;
  const isDying = status === "dying";
  const mayBeMore = table.hidesSavesOf(state);
  const countsFailures = rules.failure_cost === "failure";
  const shown = [
    isDying && pips("successes", successes, rules.successes, mayBeMore),
    countsFailures &&
      (isDying || failures > 0) &&
      pips("failures", failures, rules.failures, mayBeMore),
    (exhaustion > 0 || (isDying && !countsFailures)) &&
      pips("exhaustion", exhaustion, rules.fatal_exhaustion, mayBeMore && !countsFailures),
  ];
  return shown.some(Boolean) && h("div.counters", {}, shown);
}

/** @param {Chances} [chances] Until they come, their place is kept so that no button moves. */
export function odds(chances) {
  const { death = 0, stable = 0, up = 0, undecided = 0 } = chances ?? {};
  const outcomes = [
    { tone: "dying", label: "dies", chance: death },
    { tone: "stable", label: "stable", chance: stable },
    { tone: "up", label: "gets up", chance: up },
    { tone: "prompt", label: "undecided", chance: undecided },
  ].filter(({ chance }) => chance > 0);
  const bands = outcomes.map(({ tone, chance }) =>
    h("span", { "data-tone": tone, "--share": chance }),
  );
  const rounded = percents(outcomes.map(({ chance }) => chance));
  const figures = outcomes.map(({ tone, label }, index) =>
    h("span", { "data-tone": tone }, h("b", {}, rounded[index]), ` ${label} `),
  );
  return h(
    "div.odds",
    {},
    h("span.caption", {}, "Odds, unaided and unhurt"),
    h("div.bar", {}, bands),
    h("p", {}, chances ? figures : "…"),
  );
}

/**
 * @param {"successes" | "failures" | "exhaustion"} name
 * @param {number} count
 * @param {number} most
 * @param {boolean} mayBeMore Whether the count leaves out what only the GM knows.
 */
function pips(name, count, most, mayBeMore) {
  const mark = name === "successes" ? "success" : "failure";
  const row = Array.from({ length: most }, (_, index) =>
    h("span.pip", { "data-filled": index < count }, index < count ? icon(mark) : mayBeMore && "?"),
  );
  return h(
    `div.pip-row.${name}`,
    {
      role: "img",
      "aria-label": `${spelled(name)}: ${mayBeMore ? "at least " : ""}${count} of ${most}`,
    },
    h("span.caption", {}, spelled(name)),
    h("span.pips", {}, row),
  );
}
