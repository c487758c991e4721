/** Notes that an update is a rest. Only the browser that takes it is ever told. */

import { newId } from "../../browser/ids.js";
import { isTracked } from "../actors/creatures.js";
import { noted } from "../actors/flags.js";
import { asItStands } from "./stamps.js";

export function noteRests() {
  // A party's configuration is handed on to each of its members.
  for (const hook of /** @type {const} */ (["dnd5e.shortRest", "dnd5e.longRest"])) {
    Hooks.on(hook, (_actor, config) => {
      config.vttbridgeBatch ??= config.request?.id ?? newId();
    });
  }
  Hooks.on("dnd5e.preRestCompleted", (actor, { type, updateData }, config) => {
    if (!isTracked(actor)) return;
    const rest = type === "long" ? "long" : "short";
    // dnd5e 6 can be told to leave exhaustion alone, and then the table's rules decide.
    const setsExhaustion = rest === "long" && config.exhaustionDelta !== undefined;
    const seconds = config.duration === undefined ? undefined : Math.round(config.duration * 60);
    const [before, batch] = [asItStands(actor), config.vttbridgeBatch];
    foundry.utils.mergeObject(updateData, noted({ rest, seconds, setsExhaustion, before, batch }));
  });
}
