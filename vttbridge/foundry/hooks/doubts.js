/** What follows the GM's word on an item: sheets are read again, and the drops that waited on it. */

/** @import {State} from "../../browser/frames.js" */

import { answerTo } from "../actors/reader/answers.js";
import { bridge } from "../gm/session.js";

export function followAnswers() {
  Hooks.on("vttbridge.itemsAnswered", () => {
    if (!bridge?.active) return;
    const settled = [...bridge.roster.states.values()].filter(isSettled);
    bridge.refreshAll();
    for (const state of settled) {
      const said = answersFor(state).map((answer) => answer?.is);
      const features = bridge.features.map(({ id }) => id).filter((id) => said.includes(id));
      const text = ["reconsider", ...features].join(" ");
      bridge.command({ type: "command", text, selected: [state.id] });
    }
  });
}

/** @param {State} state */
function isSettled(state) {
  const answers = answersFor(state);
  return answers.length > 0 && answers.every((answer) => answer && answer.is !== "doubt");
}

/** @param {State} state */
function answersFor(state) {
  return Object.keys(state.doubts ?? {}).map(answerTo);
}
