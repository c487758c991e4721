/** What is shown in place of a table, with the way in. */

import { PairingError } from "../../browser/pairing.js";
import { field, form } from "../controls.js";
import { usePairing } from "../credentials.js";
import { h } from "../dom.js";

let complaint = "";

/**
 * @param {string} heading
 * @param {string} explanation
 */
export function gate(heading, explanation) {
  const link = h("input", { name: "link", required: true, spellcheck: "false" });
  return h(
    "main.gate",
    {},
    h("img", { src: "web/icon.svg", alt: "", width: 56, height: 56 }),
    h("div", { role: "status" }, h("h1", {}, heading), h("p", {}, explanation)),
    form(
      "form.inline",
      (fields) => enter(String(fields.get("link"))),
      field("Console link or pairing code", link),
      h("button", { "data-look": "primary" }, "Open"),
    ),
    h("p.complaint", { role: "alert" }, complaint),
    h(
      "dl.ways-in",
      {},
      way("The sidecar prints a link for its first table", "vttbridge serve"),
      way("Lost the link? Make a new key", "vttbridge table rotate-key NAME"),
      way("Try the rules on a practice table", "vttbridge demo --web"),
    ),
  );
}

/** @param {string} code */
function enter(code) {
  try {
    usePairing(code);
  } catch (error) {
    if (!(error instanceof PairingError)) throw error;
    complaint = error.message;
  }
}

/**
 * @param {string} purpose
 * @param {string} command
 */
function way(purpose, command) {
  return h("div", {}, h("dt", {}, purpose), h("dd", {}, h("code", {}, command)));
}
