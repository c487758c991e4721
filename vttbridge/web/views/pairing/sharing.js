/** The GM's viewer and overlay links, and revoking them. */

/** @import {ViewerKey} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */
/** @import {addressBoxes} from "./addresses.js" */

import { confirmed } from "../../confirm.js";
import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { redraw } from "../../screen.js";
import { npcHpChoice, REVOKING, viewerLinks } from "./viewer-links.js";

/** The key may be revoked elsewhere, or phones let in, and no update tells of either. */
const STALE_MS = 1_500;
const PRACTICE_CURE = t(
  "A real table can be opened to phones, and so can a demo started with --host 0.0.0.0.",
);

/**
 * @param {Session} session
 * @param {ReturnType<typeof addressBoxes>} address
 */
export function sharingWithViewers(session, address) {
  /** @type {ViewerKey | undefined} */
  let viewer;
  let problem = "";
  let revokedFor = "";
  let askedAt = -Infinity;

  async function refresh() {
    askedAt = Infinity;
    try {
      viewer = await session.link.ask({ type: "get_viewer_key" });
      problem = "";
    } catch (error) {
      if (session.isLive) problem = /** @type {Error} */ (error).message;
    }
    askedAt = performance.now();
    redraw();
  }

  async function revoke() {
    if (!(await confirmed(`${REVOKING.verb}?`, REVOKING.consequence, REVOKING.verb))) return;
    try {
      viewer = await session.link.ask({ type: "get_viewer_key", revoke: true });
      revokedFor = viewer.key;
    } catch (error) {
      session.warn(`${t("The old links may still work.")} ${/** @type {Error} */ (error).message}`);
    }
    redraw();
  }

  return (/** @type {Table} */ table) => {
    if (session.isLive && performance.now() > askedAt + STALE_MS) refresh();
    const links = viewer && { table: session.pairing.table, key: viewer.key };
    const cure = table.isPractice ? PRACTICE_CURE : undefined;
    return [
      problem && h("p.aside", { "data-tone": "warning" }, problem),
      ...(links && !problem ? viewerLinks(address, links, viewer?.nearby ?? [], cure) : []),
      npcHpChoice(table.rules.npc_hp, (value) => session.command(`rules npc_hp=${value}`)),
      h(
        "div.buttons.revoking",
        {},
        button(REVOKING.verb, revoke, { "data-look": "danger" }),
        h("p", { role: "status" }, revokedFor === viewer?.key && REVOKING.done),
      ),
    ];
  };
}
