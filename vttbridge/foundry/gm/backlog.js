/**
 * Whatever happens is kept in the world until the sidecar has answered it, so that the next active
 * GM finds it, whoever was online. It is kept on the user who did it: everyone can write to their
 * own, and no player to another's.
 */

/** @import {NewEvent} from "../../browser/frames.js" */
/** @import {HandMark} from "../actors/conditions.js" */
/** @import {Mark} from "../actors/flags.js" */

import { parsed } from "../actors/flags.js";
import { MODULE, table } from "../core/settings.js";
import { redraw } from "../core/status.js";

/**
 * Every browser makes the same one of the same change. All of them can read it, so it has no secret.
 * @typedef {object} Happening
 * @property {string} id Given where it happened.
 * @property {string} user
 * @property {NewEvent} event
 * @property {Mark | null} [mark] What the sheet bore before.
 * @property {string} [message] The id of a roll's chat message.
 * @property {{mark: HandMark, isOn: boolean, isFromItem?: boolean}} [hand] The mark behind a command.
 * @property {string} [toAllow] The name of an item whose use waits for the GM's word.
 * @property {number} [seconds] The world's clock.
 * @property {string} [epoch]
 * @property {number} [order] Above that of all that its browser knew of.
 */

/** These are nobody's doing, and have one id whoever keeps them. */
const IMPERSONAL = ["turn", "combat_end"];

/** @type {Map<string, Happening>} Heard here, and not yet seen in the world. */
const unkept = new Map();
/** @type {Set<string>} */
const heard = new Set();
/** @type {Set<string>} */
const settled = new Set();
let latestOrder = 0;

/** @param {(happening: Happening) => void} onUnheard For one that no hook has told this browser of. */
export function watchBacklog(onUnheard) {
  latestOrder = backlog().at(-1)?.order ?? 0;
  Hooks.on("updateUser", (user, changes) => {
    const entries = foundry.utils.getProperty(changes, "flags.vttbridge.backlog");
    for (const happening of keptOn(user, entries)) {
      const id = eventId(happening);
      latestOrder = Math.max(latestOrder, happening.order ?? 0);
      unkept.delete(id);
      if (settled.has(id)) settle(happening);
      else if (!heard.has(id)) onUnheard(happening);
    }
    if (entries) redraw();
  });
}

/**
 * @param {Happening} undated
 * @returns {Happening}
 */
export function hear(undated) {
  latestOrder += 1;
  const { epoch } = table() ?? {};
  const happening = { ...undated, seconds: game.time.worldTime, epoch, order: latestOrder };
  const id = eventId(happening);
  heard.add(id);
  if (!epoch || settled.has(id)) return happening;
  unkept.set(id, happening);
  if (happening.user === game.user.id) keep(happening);
  return happening;
}

/** @param {Happening} happening */
export async function keep({ id, user, ...happening }) {
  const backlog = { [keyOf(id)]: JSON.stringify(happening) };
  await game.users.get(user)?.update({ flags: { vttbridge: { backlog } } });
}

/**
 * Takes it out of the world, now or when it gets there.
 * @param {Happening} happening
 */
export async function settle(happening) {
  const [user, key] = [game.users.get(happening.user), keyOf(happening.id)];
  settled.add(eventId(happening));
  unkept.delete(eventId(happening));
  if (user?.flags.vttbridge?.backlog?.[key])
    await user.unsetFlag(MODULE, /** @type {"backlog"} */ (`backlog.${key}`));
}

/** All that has no answer yet, oldest first. */
export function backlog() {
  const kept = game.users.contents.flatMap((user) => keptOn(user, user.flags.vttbridge?.backlog));
  const all = new Map([
    ...unkept,
    ...kept.map((one) => /** @type {const} */ ([eventId(one), one])),
  ]);
  return [...all.values()].sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
}

export function backlogSize() {
  const sizeOn = (/** @type {User} */ { flags }) =>
    Object.keys(flags.vttbridge?.backlog ?? {}).length;
  return game.users.contents.reduce((sum, user) => sum + sizeOn(user), 0);
}

/**
 * The user's id goes into it, so that nobody can use up another's.
 * @param {Happening} happening
 */
export function eventId(happening) {
  return `${isImpersonal(happening) ? happening.event.type : happening.user}:${happening.id}`;
}

/** @param {Happening} happening */
export function isImpersonal({ event }) {
  return IMPERSONAL.includes(event.type);
}

/**
 * @param {User} user
 * @param {unknown} entries
 * @returns {Happening[]}
 */
function keptOn(user, entries) {
  return Object.entries(entries ?? {}).flatMap(([key, text]) => {
    if (typeof text !== "string") return [];
    const { event, order, ...rest } = parsed(text) ?? {};
    const id = key.replaceAll("/", ".");
    return [{ ...rest, id, user: user.id, event: event ?? {}, order: order | 0 }];
  });
}

/**
 * Foundry takes a dot in a key for a path.
 * @param {string} id
 */
function keyOf(id) {
  return id.replaceAll(".", "/");
}
