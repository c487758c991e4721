/** What concerns the whole server: the practice fight, a backup, phones, and stopping. */

/** @import {Child} from "../dom.js" */
/** @import {Greeting, TablePage} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { confirmed } from "../confirm.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { choice } from "../views/pairing/choice.js";
import { openPractice } from "./links.js";
import { goTo } from "./place.js";
import { download } from "./transfers.js";

/**
 * @param {OwnerSession} session
 * @param {Greeting} server
 * @param {TablePage} listing
 */
export function tools(session, { offers }, listing) {
  const backupLabel = session.busy.has("backup") ? t("Backing up…") : t("Download a backup");
  return h(
    "section.panel.stack.tools",
    { "aria-label": t("Tools") },
    offers.includes("practise") &&
      tool(
        button(t("Try a practice fight"), () => openPractice(session)),
        t("A ready party in your browser. It needs no Foundry, and touches none of your tables."),
      ),
    listing.total > 0 &&
      tool(
        button(backupLabel, () => download(session)),
        t("Every table and its history, in one file."),
      ),
    tool(
      button(t("Backups"), () => goTo(session, { view: "backups" })),
      t("Bring back a table that was deleted, or turn one back to a backup."),
    ),
    offers.includes("phones") && phones(session, listing),
    offers.includes("stop") &&
      tool(
        button(t("Stop vttbridge"), () => stop(session, listing)),
        t("Closing its window does the same."),
      ),
  );
}

/**
 * @param {Child} control
 * @param {string} explanation
 */
function tool(control, explanation) {
  return h("div.tool", { key: explanation }, control, h("p.quiet", {}, explanation));
}

/**
 * @param {OwnerSession} session
 * @param {TablePage} listing
 */
function phones(session, { phones: isOn, nearby: [first] }) {
  const whenOn = first
    ? t("Viewer links now lead to {address}. If your firewall asks, allow private networks.", {
        address: first,
      })
    : t("This computer is on no private network. Join one, then turn this off and on again.");
  const explanation = isOn
    ? whenOn
    : t(
        "They still need a link. Links travel unencrypted, so do this on a network that you trust.",
      );
  return choice(
    t("Let phones on this network connect"),
    explanation,
    session.busy.has("phones") !== isOn,
    (welcome) => session.do({ type: "phones", welcome }),
  );
}

/**
 * @param {OwnerSession} session
 * @param {TablePage} listing
 */
async function stop(session, { in_play }) {
  const consequence = tn(
    "That disconnects {count} table until you start it again. Nothing is lost.",
    "That disconnects {count} tables until you start it again. Nothing is lost.",
    { count: in_play },
  );
  if (!in_play || (await confirmed(t("Stop vttbridge?"), consequence, t("Stop")))) {
    await session.do({ type: "stop" });
  }
}
