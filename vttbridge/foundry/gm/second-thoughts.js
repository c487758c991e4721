/** @import {Bridge} from "./bridge.js" */

import { answerTo } from "../actors/reader/answers.js";

/**
 * Has each drop played again whose doubts the GM has all answered. Call it once the sheets are sent
 * and before their answer is followed, since the states in that no longer have those doubts.
 * @param {Bridge} bridge
 */
export function reconsiderDrops(bridge) {
  for (const { id, doubts } of bridge.roster.states.values()) {
    const said = Object.keys(doubts ?? {}).map((key) => answerTo(key)?.is ?? "doubt");
    if (said.length === 0 || said.includes("doubt")) continue;
    const features = bridge.features.map((one) => one.id).filter((one) => said.includes(one));
    const text = ["reconsider", ...features].join(" ");
    bridge.command({ type: "command", text, selected: [id] });
  }
}
