/** The Pairing tab: the addresses that other programs and people need, ready to copy. */

/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { besideThisPage, fragmentOf, isRemembered, setRemembered } from "../../credentials.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { addressBoxes } from "./addresses.js";
import { choice } from "./choice.js";
import { otherKeyList } from "./other-keys.js";
import { sharingWithViewers } from "./sharing.js";
import { viewerLinks } from "./viewer-links.js";

/** @param {Session} session */
export function pairingTab(session) {
  const { pairing } = session;
  const address = addressBoxes((text) => session.warn(text));
  const sharing = sharingWithViewers(session, address);

  /** @param {Table} table */
  function forGm(table) {
    return [
      section(
        "dying",
        t("For Foundry, and you alone"),
        table.isPractice
          ? t("The practice table pairs with no game. The owner's page makes a real one.")
          : t(
              "In Foundry's setup, choose Add-on Modules, then Install Module, and paste the manifest URL. Enable the module in your world, and give it the pairing code. Keep that code from your players.",
            ),
        !table.isPractice && [
          address(t("Manifest URL"), besideThisPage("foundry/module.json")),
          address(t("Pairing code"), pairing.address + fragmentOf(pairing)),
        ],
      ),
      section(
        "up",
        t("Players and streams"),
        t("These links can only watch, and show only what the players know."),
        sharing(table),
      ),
    ];
  }

  function forViewer() {
    return section(
      "up",
      t("Share this view"),
      t("Anyone with these links can watch the table, and change nothing."),
      viewerLinks(address, pairing, []),
    );
  }

  /** @param {Table} table */
  function thisDevice({ isGm }) {
    const meaning = isGm
      ? t(
          "A bookmark of this page then keeps working, and anyone who uses this browser can run the table as its GM.",
        )
      : t(
          "A bookmark of this page then keeps working, and anyone who uses this browser can watch the table.",
        );
    return h(
      "section.panel.stack",
      { id: "this-device", tabindex: -1 },
      h("h2", {}, t("This device")),
      choice(t("Remember me on this device"), meaning, isRemembered(), (isOn) =>
        setRemembered(pairing, isOn),
      ),
      otherKeyList(),
    );
  }

  return (/** @type {Table} */ table) =>
    h(
      "div.stack.narrow.pairing-tab",
      {},
      thisDevice(table),
      table.isGm ? forGm(table) : forViewer(),
    );
}

/**
 * @param {string} tone Tells the links that may be shared from those that may not.
 * @param {string} heading
 * @param {string} text
 * @param {Child | Child[]} body
 */
function section(tone, heading, text, body) {
  return h(
    "section.panel.stack.audience",
    { "data-tone": tone },
    h("h2", {}, heading),
    h("p.quiet", {}, text),
    body,
  );
}
