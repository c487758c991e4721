/** Sentences are written in English where they are used, and shown in the reader's language. */

/** @import {View} from "./dom.js" */
/** @typedef {Record<string, string | number>} Values */

import { LANGUAGE, PLURAL_FORMS, TRANSLATIONS } from "./translations.js";

/** For `Intl`. The English here is British. */
export const LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;

const PLACEHOLDER = /{(\w+)}/g;
const FORMS = new Map(Object.entries(TRANSLATIONS));
const PLURALS = new Intl.PluralRules(LOCALE);
const ALL = new Intl.ListFormat(LOCALE);
const ANY = new Intl.ListFormat(LOCALE, { type: "disjunction" });

document.documentElement.lang = LANGUAGE;

/**
 * @param {string} english
 * @param {Values} values
 */
export function t(english, values = {}) {
  return filled(FORMS.get(english)?.[0] ?? english, values);
}

/**
 * A sentence that changes with its `count`.
 * @param {string} one
 * @param {string} many
 * @param {Values & {count: number}} values
 */
export function tn(one, many, { count, ...values }) {
  const forms = FORMS.get(one) ?? [];
  const form = forms[PLURAL_FORMS[PLURALS.select(count)] ?? forms.length - 1];
  const template = form ?? (count === 1 ? one : many);
  return filled(template, { ...values, count: count.toLocaleString(LOCALE) });
}

/**
 * For English that means different things in different places, such as "Save".
 * @param {string} context
 * @param {string} english
 * @param {Values} values
 */
export function tc(context, english, values = {}) {
  return filled(FORMS.get(`${context}\x04${english}`)?.[0] ?? english, values);
}

/**
 * A sentence with elements in it, as children for `h`.
 * @param {string} english
 * @param {Record<string, View | string>} values
 */
export function rich(english, values) {
  const pieces = (FORMS.get(english)?.[0] ?? english).split(PLACEHOLDER);
  return pieces.map((piece, index) => (index % 2 ? values[piece] : piece));
}

/** @param {string[]} items */
export function allOf(items) {
  return ALL.format(items);
}

/** @param {string[]} items */
export function anyOf(items) {
  return ANY.format(items);
}

/**
 * @param {string} template
 * @param {Values} values
 */
function filled(template, values) {
  return template.replace(PLACEHOLDER, (whole, name) => String(values[name] ?? whole));
}
