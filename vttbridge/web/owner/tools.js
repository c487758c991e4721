/** What concerns the whole server: the practice fight, a backup, phones, and stopping. */

/** @import {Child} from "../dom.js" */
/** @import {Listing, OwnerSession, Server} from "./session.js" */

import { confirmed } from "../confirm.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { choice } from "../views/pairing/choice.js";
import { counted, listed } from "../words.js";
import { openPractice } from "./links.js";

/**
 * @param {OwnerSession} session
 * @param {Server} server
 * @param {Listing} listing
 */
export function tools(session, { offers }, listing) {
  const backupLabel = session.busy.has("backup") ? "Backing up…" : "Download a backup";
  return h(
    "section.panel.stack.tools",
    { "aria-label": "Tools" },
    offers.includes("practise") &&
      tool(
        button("Try a practice fight", () => openPractice(session)),
        "A ready party in your browser. It needs no Foundry, and touches none of your tables.",
      ),
    listing.total > 0 &&
      tool(
        button(backupLabel, () => downloadBackup(session)),
        "Every table and its history, in one file.",
      ),
    offers.includes("phones") && phones(session, listing),
    offers.includes("stop") &&
      tool(
        button("Stop vttbridge", () => stop(session, listing)),
        "Closing its window does the same.",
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
 * @param {Listing} listing
 */
function phones(session, { phones: isOn, nearby: [first] }) {
  const whenOn = first
    ? `Viewer links now lead to ${first}. If your firewall asks, allow private networks.`
    : "This computer is on no private network. Join one, then turn this off and on again.";
  const explanation = isOn
    ? whenOn
    : "They still need a link. Links travel unencrypted, so do this on a network that you trust.";
  return choice(
    "Let phones on this network connect",
    explanation,
    session.busy.has("phones") !== isOn,
    (welcome) => session.do({ type: "phones", welcome }),
  );
}

/** @param {OwnerSession} session */
async function downloadBackup(session) {
  const answer = await session.do({ type: "backup" }, "The backup is in your downloads.");
  if (!answer) return;
  if (answer.damaged.length > 0) {
    session.warn(
      `The backup is in your downloads, without what is damaged in ${listed(answer.damaged)}.`,
    );
  }
  const href = URL.createObjectURL(new Blob(answer.parts, { type: "application/vnd.sqlite3" }));
  const download = `vttbridge-${new Date().toLocaleDateString("sv")}.sqlite3`; // 2026-01-31
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {OwnerSession} session
 * @param {Listing} listing
 */
async function stop(session, { in_play }) {
  const consequence = `That disconnects ${counted(in_play, "table")} until you start it again. Nothing is lost.`;
  if (!in_play || (await confirmed("Stop vttbridge?", consequence, "Stop"))) {
    await session.do({ type: "stop" });
  }
}
