/** A creature's numbers. Each has words or a shape, as well as a colour. */

/** @import {Chances, State} from "../../../browser/frames.js" */
/** @import {Child, View} from "../../dom.js" */
/** @import {Table} from "../../table.js" */

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { rich, t } from "../../language.js";
import { COUNTERS, percents, statusName } from "../../words.js";

/** @param {State} state */
export function statusBadge({ status }) {
  return h("span.badge", { "data-tone": status }, icon(status), statusName(status));
}

/** @param {State} state */
export function hitPoints({ hp, max_hp: most, hp_limit: limit, temp_hp: temporary }) {
  const share = most ? Math.min(1, hp / most) : 0;
  const numbers = { hp: h("b", {}, String(hp)), max: String(most ?? "?") };
  return h(
    "div.hp",
    {},
    h(
      "p",
      {},
      limit ? rich("{hp} / {max} HP (limited)", numbers) : rich("{hp} / {max} HP", numbers),
      temporary ? ` ${t("+ {count} temporary", { count: temporary })}` : "",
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
  const countsSuccesses = rules.successes > 0 && rules.death_saves !== "never";
  const countsFailures = rules.failure_cost === "failure";
  const shown = [
    isDying && countsSuccesses && pips("successes", successes, rules.successes, mayBeMore),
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
  /** @type {Array<{tone: string, share: number, say: (chance: View) => Child[]}>} */
  const possible = [
    { tone: "dying", share: death, say: (chance) => rich("{chance} dies", { chance }) },
    { tone: "stable", share: stable, say: (chance) => rich("{chance} stable", { chance }) },
    { tone: "up", share: up, say: (chance) => rich("{chance} gets up", { chance }) },
    { tone: "prompt", share: undecided, say: (chance) => rich("{chance} undecided", { chance }) },
  ];
  const outcomes = possible.filter(({ share }) => share > 0);
  const bands = outcomes.map(({ tone, share }) =>
    h("span", { "data-tone": tone, "--share": share }),
  );
  const rounded = percents(outcomes.map(({ share }) => share));
  const figures = outcomes.map(({ tone, say }, index) =>
    h("span", { "data-tone": tone }, say(h("b", {}, rounded[index])), " "),
  );
  return h(
    "div.odds",
    { title: t("The odds if nobody helps or hurts them") },
    h("span.caption", {}, t("Left alone")),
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
  const tally = { counter: COUNTERS[name], count, most };
  return h(
    `div.pip-row.${name}`,
    {
      role: "img",
      "aria-label": mayBeMore
        ? t("{counter}: at least {count} of {most}", tally)
        : t("{counter}: {count} of {most}", tally),
    },
    h("span.caption", {}, COUNTERS[name]),
    h("span.pips", {}, row),
  );
}
