/**
 * Views describe the page with `h`, and `patch` makes the page match. Elements that stay keep
 * their focus and typing, and a string only ever becomes a text node.
 */

/**
 * Attributes, except that `key` tells siblings apart, `on...` listens, `.name` sets a property and
 * `--name` sets a style variable.
 * @typedef {{
 *   onclick?: (event: MouseEvent) => unknown,
 *   onmousedown?: (event: MouseEvent) => unknown,
 *   onkeydown?: (event: KeyboardEvent) => unknown,
 *   oninput?: (event: {target: HTMLInputElement}) => unknown,
 *   onchange?: (event: {target: HTMLInputElement}) => unknown,
 *   onsubmit?: (event: SubmitEvent & {target: HTMLFormElement}) => unknown,
 *   [name: string]: unknown,
 * }} Props
 * @typedef {{selector: string, props: Props, children: Array<View | string>}} View
 * @typedef {View | string | false | null | undefined} Child
 * @typedef {{node: Node, props: Props}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, Map<string, Drawn>>} */
const drawnIn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as `button.primary`.
 * @param {Props} props
 * @param {...(Child | Child[])} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children: children.flat().flatMap((child) => child || []) };
}

/**
 * @param {Element} parent
 * @param {Array<View | string>} children
 */
export function patch(parent, children) {
  const before = drawnIn.get(parent) ?? new Map();
  const wanted = byIdentity(children);
  for (const [identity, { node }] of before) if (!wanted.has(identity)) node.remove();

  /** @type {Map<string, Drawn>} */
  const after = new Map();
  /** @type {Node | null} */
  let place = parent.firstChild;
  for (const [identity, child] of wanted) {
    const drawn = update(before.get(identity) ?? { node: create(parent, child), props: {} }, child);
    if (drawn.node === place) place = drawn.node.nextSibling;
    else parent.insertBefore(drawn.node, place);
    after.set(identity, drawn);
  }
  drawnIn.set(parent, after);
}

/** @param {Array<View | string>} children */
function byIdentity(children) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map(
    children.map((child) => {
      const kind = typeof child === "string" ? "" : `${child.selector} ${child.props.key}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return [`${counts.get(kind)} ${kind}`, child];
    }),
  );
}

/**
 * @param {Element} parent
 * @param {View | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return new Text();
  const [tag = "", ...classes] = child.selector.split(".");
  const element = document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
  element.classList.add(...classes);
  return element;
}

/**
 * @param {Drawn} drawn
 * @param {View | string} child
 * @returns {Drawn}
 */
function update({ node, props: old }, child) {
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return { node, props: {} };
  }
  const element = /** @type {HTMLElement} */ (node);
  patch(element, child.children);
  for (const name of Object.keys({ ...old, ...child.props })) {
    const was = name.startsWith(".") ? Reflect.get(element, name.slice(1)) : old[name];
    if (name !== "key" && child.props[name] !== was) set(element, name, child.props[name]);
  }
  return { node, props: child.props };
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function set(element, name, value) {
  if (name.startsWith("on")) Reflect.set(element, name, value);
  else if (name.startsWith(".")) Reflect.set(element, name.slice(1), value);
  else if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}
