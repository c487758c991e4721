/** What could come next on the command line. */

/** @import {RulesReport, State} from "../browser/frames.js" */

import { folded, nameOf, spelled } from "./words.js";

/**
 * @typedef {{name: string, takes: string, does: string}} Verb
 * @typedef {{line: string, label: string, hint: string}} Suggestion `line` replaces what is typed.
 * @typedef {{verbs: Verb[], creatures: State[], rulebook?: RulesReport}} Vocabulary
 */

const MOST = 8;
const FIELDS = ["successes", "failures", "exhaustion"];

/**
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 * @returns {Suggestion[]}
 */
export function suggest(typed, { verbs, creatures, rulebook }) {
  const [, first = "", rest] = /^\s*(?:\/dying\s+)?(\S*)(?:\s+(.*))?$/is.exec(typed) ?? [];
  const takes = verbs.find(({ name }) => name === first.toLowerCase())?.takes ?? "";
  /** @type {Suggestion[]} */
  let found = [];
  if (rest === undefined) found = first ? verbsFrom(first, verbs) : [];
  else if (takes.includes("PRESET")) found = rulebook ? ruleWords(typed, rest, rulebook) : [];
  else if (takes.includes("NAME")) {
    found = names(first, rest, creatures, takes.includes("FIELD") ? " " : "");
    if (takes.includes("FIELD") && !found.length) found = lastWord(typed, FIELDS, " ");
  }
  return found.filter(({ line }) => line !== typed).slice(0, MOST);
}

/**
 * @param {string} start
 * @param {Verb[]} verbs
 */
function verbsFrom(start, verbs) {
  return verbs
    .filter(({ name }) => name.startsWith(start.toLowerCase()))
    .map(({ name, takes, does }) => ({
      line: takes ? `${name} ` : name,
      label: `${name} ${takes}`,
      hint: does,
    }));
}

/**
 * A name that several creatures share completes to the id.
 * @param {string} verb
 * @param {string} start
 * @param {State[]} creatures
 * @param {string} ending
 */
function names(verb, start, creatures, ending) {
  const wanted = folded(start);
  const matches = creatures.filter((state) => ` ${folded(nameOf(state))}`.includes(` ${wanted}`));
  const namesakes = Map.groupBy(matches, (state) => folded(nameOf(state)));
  return matches.map((state) => {
    const isShared = namesakes.get(folded(nameOf(state)))?.length !== 1;
    return {
      line: `${verb} ${isShared ? state.id : nameOf(state)}${ending}`,
      label: nameOf(state),
      hint: `${spelled(state.status)}, ${state.hp} HP${isShared ? ` (${state.id})` : ""}`,
    };
  });
}

/**
 * @param {string} typed
 * @param {string} rest
 * @param {RulesReport} rulebook
 */
function ruleWords(typed, rest, { presets, options }) {
  const option = options.find(({ name }) => rest.split(" ").at(-1)?.startsWith(`${name}=`));
  if (option) {
    const settings = option.choices.map((choice) => `${option.name}=${choice}`);
    return lastWord(typed, settings, " ");
  }
  return [
    ...(rest.includes(" ") ? [] : lastWord(typed, presets, " ", "a preset")),
    ...options.flatMap(({ name, help }) => lastWord(typed, [name], "=", help)),
  ];
}

/**
 * @param {string} typed
 * @param {string[]} words
 * @param {string} ending
 */
function lastWord(typed, words, ending, hint = "") {
  const from = typed.lastIndexOf(" ") + 1;
  return words
    .filter((word) => word.startsWith(typed.slice(from).toLowerCase()))
    .map((word) => ({ line: typed.slice(0, from) + word + ending, label: word, hint }));
}
