/** One table's links, and all that can be done to it. */

/** @import {OwnerSession, Request, Row} from "./session.js" */

import { confirmed } from "../confirm.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { addressBoxes } from "../views/pairing/addresses.js";
import { npcHpChoice, REVOKING, viewerLinks } from "../views/pairing/viewer-links.js";
import { consoleLink, pairingCode } from "./links.js";

const PHONES_BELOW = "Turn on “Let phones on this network connect”, below, and copy it again.";

/** @type {Array<{verb: string, consequence: string, done: string, request: Request}>} */
const GRAVE_STEPS = [
  { ...REVOKING, request: { type: "revoke", access: "viewer" } },
  {
    verb: "Revoke GM links",
    consequence: "Foundry is unpaired, and every GM console is disconnected. Viewers are not.",
    done: "The old GM links are dead. Pair Foundry again with the new code.",
    request: { type: "revoke", access: "gm" },
  },
  {
    verb: "Move to another world",
    consequence: "Its present world is disconnected. The next one that pairs takes the table.",
    done: "The next world that pairs takes the table.",
    request: { type: "rebind" },
  },
  {
    verb: "Delete",
    consequence: "Everyone is disconnected, and all of its history is lost for good.",
    done: "The table was deleted.",
    request: { type: "delete" },
  },
];

/**
 * One table at a time is open.
 * @param {OwnerSession} session
 * @param {(name: string) => unknown} setUp
 */
export function tableManagement(session, setUp) {
  const address = addressBoxes((text) => session.warn(text));
  /** @type {number | undefined} */
  let openId;

  /** @param {Row} table */
  function toggle({ id }) {
    openId = openId === id ? undefined : id;
  }

  /**
   * @param {Row} table
   * @param {typeof GRAVE_STEPS[number]} step
   */
  async function take(table, { verb, consequence, done, request }) {
    if (!(await confirmed(`${table.name}: ${verb.toLowerCase()}?`, consequence, verb))) return;
    await session.doTo(table, request, done);
  }

  /** @param {Row} table */
  function suspension(table) {
    const suspended = !table.suspended;
    const done = suspended
      ? `Nobody can connect to ${table.name} until you resume it.`
      : `${table.name} is open again. Those who were connected come back within a minute.`;
    const act = () => session.doTo(table, { type: "suspend", suspended }, done);
    return button(suspended ? "Suspend" : "Resume", act);
  }

  /**
   * @param {Row} table
   * @param {string[]} nearby
   */
  function draw(table, nearby) {
    const keys = session.keysToShow(table);
    const cure = session.server?.offers.includes("phones") ? PHONES_BELOW : undefined;
    return h(
      "div.stack.management",
      {},
      keys && [
        address("Pairing code", pairingCode(table, keys)),
        address("GM console", consoleLink(table, keys)),
        nearby[0] && address("GM console on a phone", consoleLink(table, keys, `${nearby[0]}/`)),
        ...viewerLinks(address, { table: table.name, key: keys.viewer }, nearby, cure),
      ],
      table.npc_hp &&
        npcHpChoice(table.npc_hp, (value) => session.doTo(table, { type: "npc_hp", value })),
      h(
        "div.buttons",
        {},
        button("Set-up steps", () => setUp(table.name)),
        suspension(table),
        GRAVE_STEPS.map((step) =>
          button(step.verb, () => take(table, step), { "data-look": "danger" }),
        ),
      ),
    );
  }

  return { toggle, draw, isOpen: (/** @type {Row} */ table) => openId === table.id };
}
