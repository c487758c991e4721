/** `foundry.utils`, as far as it is used. */

export const isPlain = (value) => value?.constructor === Object;
export const getType = (value) => {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  return [Array, Set, Map].find((type) => value instanceof type)?.name ?? "Object";
};

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, deepClone(item)]));
}

export function getProperty(object, path) {
  if (!object || !path) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((inner, key) => inner?.[key], object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  let inner = object;
  for (const key of keys) inner = inner[key] ??= {};
  inner[last] = isPlain(value) && isPlain(inner[last]) ? mergeObject(inner[last], value) : value;
}

export function expandObject(object) {
  const expanded = {};
  for (const [path, value] of Object.entries(object)) {
    setProperty(expanded, path, isPlain(value) ? expandObject(value) : value);
  }
  return expanded;
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, overwrite = true, performDeletions = false } = options;
  if (inplace && Object.keys(original).some((key) => key.includes("."))) {
    const expanded = expandObject(original);
    for (const key of Object.keys(original)) delete original[key];
    Object.assign(original, expanded);
  }
  const merged = inplace ? original : expandObject(deepClone(original));
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (performDeletions && key.startsWith("-=")) delete merged[key.slice(2)];
    else if (isPlain(value) && isPlain(merged[key])) {
      mergeObject(merged[key], value, { overwrite, performDeletions });
    } else if (overwrite || merged[key] === undefined) merged[key] = value;
  }
  return merged;
}

export function diffObject(original, other) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (JSON.stringify(value) !== JSON.stringify(original[key])) diff[key] = value;
  }
  return diff;
}

export const isEmpty = (value) => !(value?.size ?? Object.keys(value ?? {}).length);

export function randomID() {
  return Array.from({ length: 16 }, () => "abcdefghijklmnop"[Math.floor(Math.random() * 16)]).join(
    "",
  );
}

export function escapeHTML(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  getName(name) {
    return this.find((document) => document.name === name);
  }
}
for (const method of ["filter", "find", "map", "reduce", "some", "every", "forEach"]) {
  Collection.prototype[method] = function (...parameters) {
    return this.contents[method](...parameters);
  };
}

export function isNewerVersion(a, b) {
  return a.localeCompare(b, "en", { numeric: true }) > 0;
}
