/** Values as people read them. */

/** @import {Choice, State} from "../browser/frames.js" */

const MOST_NAMED = 3;
const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });

/** @param {number} chance */
export function percent(chance) {
  return PERCENT.format(chance);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.ceil(Math.max(0, seconds) / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ""}`;
}

/**
 * A name or value from the protocol: `npc_at_zero` reads "NPC at zero".
 * @param {Choice} value
 */
export function spelled(value) {
  if (typeof value === "boolean") return value ? "On" : "Off";
  return String(value)
    .replaceAll("_", " ")
    .replace(/\b(npc|dc)\b|^./g, (letters) => letters.toUpperCase());
}

/**
 * Text to compare without case or accents.
 * @param {string} text
 */
export function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {State} state */
export function nameOf(state) {
  return state.name.trim() || state.id;
}

/**
 * For a change that came with no card.
 * @param {State[]} states
 */
export function standing(states) {
  const named = states.slice(0, MOST_NAMED).map((state) => {
    const status = state.status === "up" ? "" : `${spelled(state.status).toLowerCase()} `;
    return `${nameOf(state)} is ${status}at ${state.hp} HP.`;
  });
  const others = states.length - named.length;
  return [...named, ...(others ? [`And ${counted(others, "other")}.`] : [])].join(" ");
}
