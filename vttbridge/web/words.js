/** Values as people read them. */

/** @import {Awaiting, State, Status} from "../browser/frames.js" */

import { LOCALE, t, tn } from "./language.js";

export const DAMAGE_TYPES = new Map([
  ["acid", t("Acid")],
  ["bludgeoning", t("Bludgeoning")],
  ["cold", t("Cold")],
  ["fire", t("Fire")],
  ["force", t("Force")],
  ["lightning", t("Lightning")],
  ["necrotic", t("Necrotic")],
  ["piercing", t("Piercing")],
  ["poison", t("Poison")],
  ["psychic", t("Psychic")],
  ["radiant", t("Radiant")],
  ["slashing", t("Slashing")],
  ["thunder", t("Thunder")],
]);

export const CONDITIONS = new Map([
  ["blinded", t("Blinded")],
  ["charmed", t("Charmed")],
  ["deafened", t("Deafened")],
  ["frightened", t("Frightened")],
  ["grappled", t("Grappled")],
  ["incapacitated", t("Incapacitated")],
  ["invisible", t("Invisible")],
  ["paralyzed", t("Paralyzed")],
  ["petrified", t("Petrified")],
  ["poisoned", t("Poisoned")],
  ["prone", t("Prone")],
  ["restrained", t("Restrained")],
  ["stunned", t("Stunned")],
  ["unconscious", t("Unconscious")],
]);

export const SAVES = new Map([
  ["str", t("Strength save")],
  ["dex", t("Dexterity save")],
  ["con", t("Constitution save")],
  ["int", t("Intelligence save")],
  ["wis", t("Wisdom save")],
  ["cha", t("Charisma save")],
]);

export const COUNTERS = {
  exhaustion: t("Exhaustion"),
  successes: t("Successes"),
  failures: t("Failures"),
};

const STATUSES = {
  up: t("Up"),
  dying: t("Dying"),
  stable: t("Stable"),
  knocked_out: t("Knocked out"),
  dead: t("Dead"),
};
const DAY_MINUTES = 24 * 60;
const PERCENT = new Intl.NumberFormat(LOCALE, { style: "percent", minimumFractionDigits: 1 });

/** @param {Status} status */
export function statusName(status) {
  return STATUSES[status];
}

/** @param {Awaiting} roll */
export function rollName({ check, ability = "con" }) {
  return check === "death" ? t("Death save") : (SAVES.get(ability) ?? t("Flat d20"));
}

/** @param {number} chance */
export function percent(chance) {
  return PERCENT.format(chance);
}

/**
 * Chances that add up to 1, rounded so that they still do. The first is never the one adjusted.
 * @param {number[]} chances
 */
export function percents(chances) {
  const tenths = chances.map((chance) => Math.round(chance * 1000));
  const excess = tenths.reduce((sum, each) => sum + each, -1000);
  const largest = tenths.lastIndexOf(Math.max(...tenths.slice(1)));
  return tenths.map((each, index) => percent((each - (index === largest ? excess : 0)) / 1000));
}

/** @param {number} seconds */
export function duration(seconds) {
  const total = Math.ceil(Math.max(0, seconds) / 60);
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  const days = Math.floor(total / DAY_MINUTES);
  if (days >= 2) return tn("{count} day", "{count} days", { count: days });
  if (!hours) return t("{minutes} min", { minutes });
  return minutes ? t("{hours} h {minutes} min", { hours, minutes }) : t("{hours} h", { hours });
}

/** @param {number} seconds */
export function gameTime(seconds) {
  const day = Math.floor(seconds / 60 / DAY_MINUTES) + 1;
  return t("Day {day}, {time}", {
    day,
    time: new Date(seconds * 1000).toISOString().slice(11, 16),
  });
}

/** @param {string} creature */
export function cardId(creature) {
  return `creature-${encodeURIComponent(creature)}`;
}

/**
 * Text to compare without case, accents, curly apostrophes or double spaces.
 * @param {string} text
 */
export function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\s+/g, " ")
    .toLowerCase();
}

/** @param {State} state */
export function nameOf(state) {
  return (state.label ?? state.name).trim() || state.id;
}

/**
 * Whether this is a viewer's copy with a stand-in for its HP.
 * @param {State} state
 */
export function isHpUnknown(state) {
  return Boolean(state.hp_hidden) && state.max_hp === null;
}
