/** What is shown in place of a table, with the way in. */

import { PairingError } from "../../../browser/pairing.js";
import { field, form } from "../../controls.js";
import { INCOMPLETE, usePairing } from "../../credentials.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { otherKeyList } from "../pairing/other-keys.js";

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
    otherKeyList(),
    h(
      "dl.ways-in",
      {},
      way(t("If you are a player"), t("Ask your GM for the viewer link.")),
      way(
        t("If you are the GM"),
        t(
          "Start vttbridge as you did before, and press Open on the owner's page. If someone else hosts it, ask them for new links. Neither disconnects anyone. To keep a bookmark working, tick “Remember me on this device” under Pairing.",
        ),
      ),
    ),
    form(
      "form.inline",
      (fields) => enter(String(fields.get("link"))),
      field(t("Console link or pairing code"), link),
      h("button", { "data-look": "primary" }, t("Open")),
    ),
    h("p.complaint", { role: "alert" }, complaint),
  );
}

/** @param {string} code */
function enter(code) {
  try {
    usePairing(code);
  } catch (error) {
    if (!(error instanceof PairingError)) throw error;
    complaint = INCOMPLETE[error.missing];
  }
}

/**
 * @param {string} who
 * @param {string} advice
 */
function way(who, advice) {
  return h("div", {}, h("dt", {}, who), h("dd", {}, advice));
}
