/** The sidecar serves this with the reader's language filled in: see `server/translations.py`. */

/** @type {string} */
export const LANGUAGE = "en";

/** @type {Partial<Record<Intl.LDMLPluralRule, number>>} */
export const PLURAL_FORMS = {};

/** @type {Record<string, string[]>} */
export const TRANSLATIONS = {};
