/** The links for players and streams, with what is needed for them to open on a phone. */

/** @import {Rules} from "../../../browser/frames.js" */
/** @import {Pairing} from "../../../browser/pairing.js" */
/** @import {addressBoxes} from "./addresses.js" */

import { besideThisPage, fragmentOf } from "../../credentials.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { isLoopback } from "./addresses.js";
import { choice } from "./choice.js";

export const REVOKING = {
  verb: t("Revoke viewer links"),
  consequence: t("Every viewer and overlay is disconnected. Foundry and your consoles are not."),
  done: t("The old viewer links are dead. Share the new ones."),
};
const LET_PHONES_IN = t(
  "Turn on “Let phones on this network connect” on the owner's page, and copy the link there. If that is not offered, serve with --host 0.0.0.0. Everyone reconnects after the restart.",
);

/**
 * @param {ReturnType<typeof addressBoxes>} address
 * @param {Pick<Pairing, "table" | "key">} viewer
 * @param {readonly string[]} nearby Where the local network reaches the sidecar, likeliest first.
 * @param {string} cure What to do if it does not.
 */
export function viewerLinks(address, viewer, nearby, cure = LET_PHONES_IN) {
  const [here, fragment] = [besideThisPage(""), fragmentOf(viewer)];
  const [first = here, ...others] = isLoopback(here) ? nearby.map((url) => `${url}/`) : [];
  return [
    address(t("Viewer link"), first + fragment),
    others.map((url) =>
      address(t("Viewer link at {host}", { host: new URL(url).hostname }), url + fragment),
    ),
    first !== here &&
      h("p.quiet", {}, t("It opens on phones that are on this computer's network.")),
    first === here &&
      isLoopback(here) &&
      h(
        "p.aside",
        { "data-tone": "warning" },
        t("This link is on {host}, so it opens on this computer and not on a phone.", {
          host: location.hostname,
        }),
        ` ${cure}`,
      ),
    address(t("Overlay link"), besideThisPage("overlay") + fragment),
    h(
      "p.quiet",
      {},
      t(
        "Add the overlay as a browser source in your streaming software. It is transparent, and empty until someone is dying.",
      ),
    ),
  ].flat();
}

/**
 * Offered wherever a GM copies these links.
 * @param {Rules["npc_hp"]} value
 * @param {(value: Rules["npc_hp"]) => unknown} change
 */
export function npcHpChoice(value, change) {
  return choice(
    t("Hide NPCs' hit points"),
    t("Viewers and the table's public cards then get no NPC's HP, damage or DCs."),
    value === "hidden",
    (isOn) => change(isOn ? "hidden" : "shown"),
  );
}
