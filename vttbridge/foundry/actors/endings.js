/** Ends what a creature cannot keep up once it has fallen, and gives that back if the fall is undone. */

/** @import {State} from "../../browser/frames.js" */
/** @import {Ended} from "./ended.js" */
/** @import {Row} from "./reader/table.js" */

import { creatureId } from "./creatures.js";
import { endedFor, keepEnded } from "./ended.js";
import { findingsOn } from "./features.js";
import { ownWrite } from "./flags.js";
import { sourceOf } from "./items.js";
import { recognise } from "./reader/recognise.js";
import { endShape, keepShape, restoreShape, wildShapeHost } from "./wild-shape.js";

const OUT = ["unconscious", "dead", "incapacitated", "paralyzed", "petrified", "stunned"];

/** @param {readonly string[]} conditions */
export function isOut(conditions) {
  return conditions.some((condition) => OUT.includes(condition));
}

/**
 * @param {Actor5e} actor Without the state's conditions, as yet.
 * @param {State} state
 * @param {number} fall
 * @returns {Promise<boolean>} Whether the actor was a shape, and is gone.
 */
export async function endAtFall(actor, { hp, conditions }, fall) {
  const out = isOut(conditions);
  // One that fights on at 0 HP keeps what is cast on it there.
  const startsDying = conditions.includes("dying") && !actor.statuses.has("dying");
  if (!(out || startsDying)) return false;
  const host = out ? wildShapeHost(actor) : undefined;
  const shape = host && keepShape(actor, host);
  const { off, paused } = lapsing(actor, ({ atZero }) => (atZero ? hp === 0 : out));
  const deleted = actor.effects
    .filter(({ statuses }) => out && statuses.has("concentrating"))
    .flatMap((effect) => [effect, ...(Object(effect).getDependents?.() ?? [])])
    .map((one) => ({ uuid: one.uuid, data: one.toObject() }));
  if (!shape && off.length + paused.length + deleted.length === 0) return false;

  const id = creatureId(actor);
  const latest = endedFor(id);
  const earlier = latest?.fall === fall ? latest : undefined;
  await keepEnded(id, {
    id,
    fall,
    off: [...(earlier?.off ?? []), ...off],
    paused: [...(latest?.paused ?? []), ...paused],
    deleted: [...(earlier?.deleted ?? []), ...deleted],
    shape: shape ?? earlier?.shape,
  });
  await switchEffects([...off, ...paused], false);
  if (out) await actor.endConcentration();
  if (host) await endShape(actor, host);
  return Boolean(host);
}

/**
 * For a creature that is conscious. Its count of falls goes down when one is taken back.
 * @param {Actor5e} actor
 * @param {number} falls
 * @param {boolean} wasDown A sidecar that has lost its past counts from 0, and undoes nothing.
 */
export async function resume(actor, falls, wasDown) {
  const ended = endedFor(creatureId(actor));
  const isGone = ended && falls < ended.fall;
  if (!ended || !(isGone || ended.paused.length > 0)) return;
  await keepEnded(ended.id, isGone ? undefined : { ...ended, paused: [] });
  if (isGone && wasDown) {
    if (ended.shape) await restoreShape(ended.shape, actor);
    for (const one of ended.deleted) await recreate(one);
    await switchEffects(ended.off, true);
  }
  await switchEffects(ended.paused, true);
}

/**
 * The effects that lapse with its fall: some that it bears, and its own wherever they are.
 * @param {Actor5e} fallen
 * @param {(ending: Row) => boolean} isDue
 */
function lapsing(fallen, isDue) {
  const casts = /** @type {Item5e[]} */ (fallen.items.contents).some((item) =>
    recognise(item).some(({ row }) => row.reach === "own"),
  );
  const tokens = casts ? fallen.getDependentTokens() : [];
  const near = tokens.flatMap(({ parent }) => parent?.tokens.map(({ actor }) => actor) ?? []);
  const bearers = new Set([fallen, ...(casts ? game.actors : []), ...near]);
  /** @type {{off: string[], paused: string[]}} */
  const lapsed = { off: [], paused: [] };
  for (const bearer of /** @type {Set<Actor5e | null>} */ (bearers)) {
    if (!bearer || (bearer !== fallen && bearer.effects.size === 0)) continue;
    for (const { row, effect } of findingsOn(bearer)) {
      if (!(row.reach && effect?.active && isDue(row))) continue;
      const isHers = row.reach === "own" ? sourceOf(effect)?.actor === fallen : bearer === fallen;
      if (isHers) lapsed[row.id === "pauses" ? "paused" : "off"].push(effect.uuid);
    }
  }
  return lapsed;
}

/**
 * @param {string[]} uuids
 * @param {boolean} on
 */
async function switchEffects(uuids, on) {
  for (const uuid of uuids) {
    const effect = /** @type {unknown} */ (fromUuidSync(uuid, { strict: false }));
    if (effect instanceof ActiveEffect) await effect.update({ disabled: !on }, ownWrite());
  }
}

/** @param {Ended["deleted"][number]} deleted */
async function recreate({ uuid, data }) {
  const parts = uuid.split(".");
  const [kind] = parts.splice(-2);
  const parent = Object(fromUuidSync(parts.join("."), { strict: false }));
  if (fromUuidSync(uuid, { strict: false })) return;
  await parent.createEmbeddedDocuments?.(kind, [data], { ...ownWrite(), keepId: true });
}
