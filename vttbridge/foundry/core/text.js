/** Words and markup. Names and the sidecar's text only ever become text nodes. */

/**
 * @param {string} key Under `VTTBRIDGE` in the language file. A sentence that changes with its
 *   `count` has a form for each of the language's plurals, such as `one` and `other`.
 * @param {Record<string, unknown>} values
 */
export function say(key, values = {}) {
  const strings = Object.entries(values).map(([name, value]) => [name, String(value)]);
  return game.i18n.format(formOf(`VTTBRIDGE.${key}`, values.count), Object.fromEntries(strings));
}

/**
 * @param {string} key
 * @param {unknown} count
 */
function formOf(key, count) {
  if (typeof count !== "number" || !game.i18n.has(`${key}.other`)) return key;
  const form = `${key}.${new Intl.PluralRules(game.i18n.lang).select(count)}`;
  return game.i18n.has(form) ? form : `${key}.other`;
}

/** @param {string[]} items */
export function allOf(items) {
  return new Intl.ListFormat(game.i18n.lang).format(items);
}

/**
 * Whether the language has this sentence, and there is a value for each of its placeholders.
 * @param {string} key
 * @param {Record<string, unknown>} values
 */
export function canSay(key, values) {
  if (!game.i18n.has(`VTTBRIDGE.${key}`)) return false;
  const placeholders = game.i18n.localize(`VTTBRIDGE.${key}`).matchAll(/{(\w+)}/g);
  return [...placeholders].every(([, name = ""]) => values[name] !== undefined);
}

/**
 * @param {string} message
 * @param {"info" | "warning"} level
 */
export function notify(message, level = "warning") {
  ui.notifications.notify(foundry.utils.escapeHTML(message), level);
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} name Of a Font Awesome icon, which Foundry ships. */
export function icon(name) {
  return element("i", { className: `fa-solid fa-${name}`, ariaHidden: "true" });
}
