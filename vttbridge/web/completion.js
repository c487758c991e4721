/** What could come next on the command line. */

/** @import {RulesReport} from "../browser/frames.js" */
/** @import {Table} from "./table.js" */

import { t } from "./language.js";
import { DAMAGE_TYPES, folded, nameOf, statusName } from "./words.js";

/**
 * @typedef {{name: string, takes: string, does: string, label: string, tracker: boolean}} Verb
 * @typedef {{line: string, label: string, hint: string}} Suggestion `line` replaces what is typed.
 * @typedef {{verbs: Verb[], table: Table, rulebook?: RulesReport}} Vocabulary
 * @typedef {{word: string, hint?: string}} Word
 */

const MOST = 8;

/** @type {Record<string, (table: Table) => Word[]>} By a placeholder in what a verb takes. */
const WORDS = {
  FIELD: () => plain(["successes", "failures", "exhaustion"]),
  TYPE: () => plain([...DAMAGE_TYPES.keys()]),
  ID: (table) => table.featuresHeldBy("sheet").map(({ id, text }) => ({ word: id, hint: text })),
  EFFECT: (table) => table.featuresHeldBy("hit").map(({ id, text }) => ({ word: id, hint: text })),
};

/**
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 * @returns {Suggestion[]}
 */
export function suggest(typed, { verbs, table, rulebook }) {
  const [, start = "", rest] = /^\s*\/?(?:dying\s+)?(\S*)(?:\s+(.*))?$/is.exec(typed) ?? [];
  const verb = start.toLowerCase();
  const slots = verbs.find(({ name }) => name === verb)?.takes.match(/\w+/g) ?? [];
  /** @type {Suggestion[]} */
  let found = [];
  if (rest === undefined) found = verb ? verbsFrom(verb, verbs) : [];
  else if (slots[0] === "PRESET") found = rulebook ? ruleWords(typed, rest, rulebook) : [];
  else {
    if (slots[0] === "NAME") found = names(typed, rest, table, slots.length > 1 ? " " : "");
    if (!found.length) found = otherWords(typed, slots, table);
  }
  return found.filter(({ line }) => line !== typed).slice(0, MOST);
}

/**
 * @param {string} start
 * @param {Verb[]} verbs
 */
function verbsFrom(start, verbs) {
  return verbs
    .filter(({ name }) => name.startsWith(start))
    .sort((a, b) => a.name.length - b.name.length)
    .map(({ name, takes, does }) => ({
      line: takes ? `${name} ` : name,
      label: `${name} ${takes}`,
      hint: does,
    }));
}

/**
 * @param {string} typed
 * @param {string} rest Of which the part after the last comma or semicolon is the start of a name.
 * @param {Table} table
 * @param {string} ending
 */
function names(typed, rest, table, ending) {
  const start = rest.replace(/^.*[,;]\s*/s, "");
  const before = typed.slice(0, typed.length - start.length);
  return table.creatures
    .filter((state) => ` ${folded(nameOf(state))}`.includes(` ${folded(start)}`))
    .map((state) => ({
      line: before + nameOf(state) + ending,
      label: nameOf(state),
      hint: t("{status}, {hp} HP", { status: statusName(state.status), hp: state.hp }),
    }));
}

/**
 * @param {string} typed
 * @param {string[]} slots
 * @param {Table} table
 */
function otherWords(typed, slots, table) {
  const next = slots[Number(slots[0] === "NAME")] ?? "";
  const isNumberNext = !(next in WORDS) && next !== next.toLowerCase();
  if (isNumberNext && typed.endsWith(" ")) return [];
  const literals = slots.filter(
    (slot) => slot === slot.toLowerCase() && !["or", "hp"].includes(slot),
  );
  const words = slots.flatMap((slot) => WORDS[slot]?.(table) ?? []);
  return lastWord(typed, [...plain(literals), ...words], " ");
}

/**
 * @param {string} typed
 * @param {string} rest
 * @param {RulesReport} rulebook
 */
function ruleWords(typed, rest, { presets, options }) {
  const option = options.find(({ name }) => rest.split(" ").at(-1)?.startsWith(`${name}=`));
  if (option) {
    return lastWord(typed, plain(option.choices.map((choice) => `${option.name}=${choice}`)), " ");
  }
  const starts = rest.includes(" ") ? [] : presets.map((word) => ({ word, hint: t("a preset") }));
  const names = options.map(({ name, help }) => ({ word: name, hint: help }));
  return [...lastWord(typed, starts, " "), ...lastWord(typed, names, "=")];
}

/**
 * @param {string} typed
 * @param {Word[]} words
 * @param {string} ending
 */
function lastWord(typed, words, ending) {
  const from = typed.lastIndexOf(" ") + 1;
  return words
    .filter(({ word }) => word.startsWith(typed.slice(from).toLowerCase()))
    .map(({ word, hint = "" }) => ({
      line: typed.slice(0, from) + word + ending,
      label: word,
      hint,
    }));
}

/** @param {string[]} words */
function plain(words) {
  return words.map((word) => ({ word }));
}
