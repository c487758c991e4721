/** Items that act on a target by being used, with no damage or healing to apply. */

/** @import {Row} from "../actors/reader/table.js" */
/** @import {Use} from "../cards/post.js" */
/** @import {Happening} from "../gm/backlog.js" */

import { newId } from "../../browser/ids.js";
import { actorOf, creatureId, isCreature } from "../actors/creatures.js";
import { effectLackedBy, useOn } from "../actors/features.js";
import { shownOn } from "../actors/flags.js";
import { isGoverned } from "../actors/governance.js";
import { FEATURES } from "../actors/reader/table.js";
import { tray } from "../cards/tray.js";
import { table } from "../core/settings.js";
import { say } from "../core/text.js";
import { subjectOf } from "../gm/events.js";
import { bridge, record } from "../gm/session.js";

export function watchUses() {
  Hooks.on("dnd5e.postUseActivity", ({ item }) => {
    const targets = /** @type {unknown[]} */ ([...game.user.targets].map(({ actor }) => actor));
    const lacked = table() && effectLackedBy(item);
    if (lacked) cast(lacked, item, [...new Set(targets.filter(isCreature).map(creatureId))]);
    for (const target of new Set(targets.filter(isGoverned))) {
      const row = useOn(item, target);
      if (!row) continue;
      const use = { feature: row.id, creature: creatureId(target) };
      if (game.user.isGM || row.command === "anyone") carryOut(use);
      else record({ ...asCommand(use), toAllow: item.name });
    }
  });
  Hooks.on("vttbridge.toAllow", askToAllow);
  Hooks.on("vttbridge.toAllow", followUpCast);
}

/**
 * These spells touch one creature. With none targeted, it may or may not be the caster.
 * @param {Row} row
 * @param {Item5e} item
 * @param {string[]} creatures
 */
function cast(row, item, creatures) {
  const [creature = ""] = creatures.length === 1 ? creatures : [];
  const actor = actorOf(creature);
  if (actor && game.user.isGM) putOn(actor, row);
  else record({ ...asCommand({ feature: row.id, creature }), toAllow: item.name });
}

/**
 * A player cannot write to another's sheet, so the active GM's browser does, and says so.
 * @param {Happening} happening
 */
function followUpCast({ user, event, seconds, toAllow: item }) {
  const row = FEATURES.find(({ id, lasts }) => lasts && id === Object(event).text);
  if (!row) return;
  const actor = actorOf(subjectOf(event) ?? "");
  const values = { user: game.users.get(user)?.name, item };
  if (actor) {
    putOn(actor, row, seconds);
    tray.warn(say("Notice.Used", { ...values, name: actor.name, does: "" }).trim());
  } else tray.warn(say("Notice.NoTarget", { ...values, effect: row.named?.[0] }));
}

/**
 * @param {Actor5e} actor
 * @param {Row} row
 */
function putOn(actor, { named: [name = ""] = [], lasts }, startTime = game.time.worldTime) {
  const effect = { name, img: "icons/svg/aura.svg", duration: { seconds: lasts, startTime } };
  actor.createEmbeddedDocuments("ActiveEffect", [effect]).catch(reportError);
}

/**
 * Whatever a player's browser says, only the GM kills or raises the dead.
 * @param {Happening} happening
 */
function askToAllow({ user, event, toAllow: item }) {
  const creature = subjectOf(event) ?? "";
  const name = bridge?.roster.nameOf(creature);
  const row = FEATURES.find(({ id, on }) => on === "use" && id === Object(event).text);
  if (!name || !row) return;
  const values = { user: game.users.get(user)?.name, item, name, does: say(`Use.${row.id}`) };
  tray.warn(say("Notice.Used", values), { kind: "use", use: { feature: row.id, creature } });
}

/**
 * @param {Use} use
 * @returns {Happening}
 */
function asCommand({ feature, creature }) {
  const event = { type: /** @type {const} */ ("command"), text: feature, selected: [creature] };
  return { id: newId(), user: game.user.id, event };
}

/** @param {Use} use */
export async function carryOut({ feature, creature }) {
  const actor = actorOf(creature);
  if (FEATURES.some(({ id, command }) => command && id === feature)) {
    bridge?.introduce([creature]);
    record(asCommand({ feature, creature }));
  } else if (actor && shownOn(actor).status === "dead") {
    await actor.applyDamage(-1, { vttbridgeHit: { effects: [feature] } });
  }
}
