/** What follows the GM's word on an item: sheets are read again, and the drops that waited on it. */

import { reconsiderDrops } from "../gm/second-thoughts.js";
import { bridge } from "../gm/session.js";

export function followAnswers() {
  Hooks.on("vttbridge.itemsAnswered", () => {
    if (!bridge?.active) return;
    bridge.refreshAll();
    reconsiderDrops(bridge);
  });
}
