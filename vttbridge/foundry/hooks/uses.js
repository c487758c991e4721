/** Items that act on a target by being used, with no damage or healing to apply. */

/** @import {Messages} from "../core/relay.js" */

import { actorOf, creatureId } from "../actors/creatures.js";
import { useOn } from "../actors/features.js";
import { shownOn } from "../actors/flags.js";
import { isGoverned } from "../actors/governance.js";
import { FEATURES } from "../actors/reader/table.js";
import { tray } from "../cards/tray.js";
import { broadcast, onBroadcast } from "../core/relay.js";
import { say } from "../core/text.js";
import { bridge } from "../gm/session.js";
import { sendCommand } from "./commands.js";

export function watchUses() {
  Hooks.on("dnd5e.postUseActivity", ({ item }) => {
    const targets = /** @type {unknown[]} */ ([...game.user.targets].map(({ actor }) => actor));
    for (const target of new Set(targets.filter(isGoverned))) {
      const row = useOn(item, target);
      if (!row) continue;
      const use = { feature: row.id, creature: creatureId(target), item: item.name };
      if (game.user.isGM || row.command === "anyone") carryOut(use);
      else broadcast("used", use);
    }
  });
  // Whatever a player's browser says, only the GM kills or raises the dead.
  onBroadcast("used", (use, sender) => {
    const name = bridge?.roster.nameOf(String(use.creature));
    if (!name) return;
    const row = FEATURES.find(({ id, on }) => on === "use" && id === use.feature);
    if (!row) return;
    const text = say("Notice.Used", {
      user: sender.name,
      item: use.item,
      name,
      does: say(`Use.${row.id}`),
    });
    tray.warn(text, { kind: "use", use });
  });
}

/** @param {Messages["used"]} use */
export async function carryOut({ feature, creature }) {
  const actor = actorOf(creature);
  if (FEATURES.some(({ id, command }) => command && id === feature)) {
    await sendCommand({ text: feature, selected: [creature] });
  } else if (actor && shownOn(actor).status === "dead") {
    await actor.applyDamage(-1, { vttbridgeHit: { effects: [feature] } });
  }
}
