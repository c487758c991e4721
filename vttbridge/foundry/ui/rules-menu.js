import { notify, say } from "../core/text.js";
import { bridge } from "../gm/session.js";

/** A settings menu with no window of its own: it opens the console's form in a new tab. */
export class RulesMenu extends foundry.applications.api.ApplicationV2 {
  async render() {
    openRules();
    return this;
  }
}

export function openRules() {
  if (!bridge) {
    notify(say("Notice.PairFirst"));
    return;
  }
  const { address, table, key } = bridge.pairing;
  const page = new URL(".", address.replace(/^ws/i, "http"));
  page.hash = String(new URLSearchParams({ table, key, tab: "rules" }));
  open(page, "_blank", "noopener");
}
