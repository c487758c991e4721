/** One table's links, and all that can be done to it. */

/** @import {Child} from "../dom.js" */
/** @import {Greeting, KeyPair, TableRow} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { confirmed } from "../confirm.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { addressBoxes } from "../views/pairing/addresses.js";
import { npcHpChoice, REVOKING, viewerLinks } from "../views/pairing/viewer-links.js";
import { disconnection } from "./company.js";
import { consoleLink, pairingCode } from "./links.js";
import { goTo } from "./place.js";
import { about } from "./session.js";

const PHONES_BELOW = t("Turn on “Let phones on this network connect”, below, and copy it again.");

/**
 * One table at a time is open.
 * @param {OwnerSession} session
 */
export function tableManagement(session) {
  const address = addressBoxes((text) => session.warn(text));
  /** @type {number | undefined} */
  let openId;

  /** @param {TableRow} table */
  function toggle({ id }) {
    openId = openId === id ? undefined : id;
  }

  /**
   * @param {TableRow} table
   * @param {KeyPair} keys
   * @param {Greeting} server
   * @param {string[]} nearby
   */
  function links(table, keys, server, nearby) {
    const cure = server.offers.includes("phones") ? PHONES_BELOW : undefined;
    const setNpcHp = (/** @type {"shown" | "hidden"} */ value) =>
      session.do({ type: "npc_hp", value, ...about(table) });
    return [
      audience(
        "up",
        t("For your players"),
        t("These only watch, so they are safe to share."),
        ...viewerLinks(address, { table: table.name, key: keys.viewer }, nearby, cure),
        table.play && npcHpChoice(table.play.npc_hp, setNpcHp),
        h("div.buttons", {}, revokingViewers(session, table)),
      ),
      audience(
        "dying",
        t("For you alone"),
        t("Whoever has one of these sees every secret, and can kill any character."),
        address(t("Pairing code"), pairingCode(table, keys)),
        address(t("GM console"), consoleLink(table, keys)),
        nearby[0] && address(t("GM console on a phone"), consoleLink(table, keys, `${nearby[0]}/`)),
        h("div.buttons", {}, revokingGms(session, table)),
      ),
    ];
  }

  /**
   * @param {TableRow} table
   * @param {Greeting} server
   * @param {string[]} nearby
   */
  function draw(table, server, nearby) {
    const keys = session.keysToShow(table);
    return h(
      "div.stack.management",
      {},
      keys && links(table, keys, server, nearby),
      h(
        "div.buttons",
        {},
        button(t("Set-up steps"), () => goTo(session, { view: "guide", table: table.name })),
        suspension(session, table),
        moving(session, table),
        deletion(session, table, server.kept_days),
      ),
    );
  }

  return { toggle, draw, isOpen: (/** @type {TableRow} */ table) => openId === table.id };
}

/**
 * @param {string} tone
 * @param {string} heading
 * @param {string} explanation
 * @param {...Child} children
 */
function audience(tone, heading, explanation, ...children) {
  return h(
    "section.stack.audience",
    { key: tone, "data-tone": tone, "aria-label": heading },
    h("div", {}, h("h4", {}, heading), h("p.quiet", {}, explanation)),
    children,
  );
}

/**
 * A button that asks first.
 * @param {string} verb
 * @param {string} question
 * @param {string[]} consequences
 * @param {() => unknown} act
 */
function grave(verb, question, consequences, act) {
  const ask = async () => (await confirmed(question, consequences.join(" "), verb)) && act();
  return button(verb, ask, { key: verb, "data-look": "danger" });
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 */
function revokingViewers(session, table) {
  return grave(
    REVOKING.verb,
    t("Revoke the viewer links of {table}?", { table: table.name }),
    [REVOKING.consequence],
    () => session.do({ type: "revoke", access: "viewer", ...about(table) }, REVOKING.done),
  );
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 */
function revokingGms(session, table) {
  const done = t("The old GM links are dead. Pair Foundry again with the new code.");
  return grave(
    t("Revoke GM links"),
    t("Revoke the GM links of {table}?", { table: table.name }),
    [t("Foundry is unpaired, and every GM console is disconnected. Viewers are not.")],
    () => session.do({ type: "revoke", access: "gm", ...about(table) }, done),
  );
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 */
function suspension(session, table) {
  const name = { table: table.name };
  const closed = t("Nobody can connect to {table} until you resume it.", name);
  const opened = t("{table} is open again. Those who were connected return in seconds.", name);
  const suspended = !table.suspended;
  const act = async () => {
    const consequence = `${disconnection(table)} ${closed}`;
    if (suspended && !(await confirmed(t("Suspend {table}?", name), consequence, t("Suspend")))) {
      return;
    }
    await session.do({ type: "suspend", suspended, ...about(table) }, suspended ? closed : opened);
  };
  return button(suspended ? t("Suspend") : t("Resume"), act, { key: "suspension" });
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 */
function moving(session, table) {
  const { world, former_world } = table;
  if (former_world) {
    const values = { table: table.name, world: former_world };
    const done = t("{table} belongs to {world} again. Reload that world.", values);
    return button(t("Give it back to {world}", values), () =>
      session.do({ type: "rebind", world: former_world, ...about(table) }, done),
    );
  }
  const done = t("The next other world that pairs takes the table.");
  return (
    world &&
    grave(
      t("Move to another world"),
      t("Move {table} to another world?", { table: table.name }),
      [t("The world {world} is disconnected, and cannot pair again.", { world }), done],
      () => session.do({ type: "rebind", ...about(table) }, done),
    )
  );
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 * @param {number} count Of days.
 */
function deletion(session, table, count) {
  const kept = tn(
    "A copy is kept under Backups for {count} day.",
    "A copy is kept under Backups for {count} days.",
    { count },
  );
  const done = `${t("{table} was deleted.", { table: table.name })} ${kept}`;
  return grave(
    t("Delete"),
    t("Delete {table}?", { table: table.name }),
    [disconnection(table), kept],
    () => session.do({ type: "delete", ...about(table) }, done),
  );
}
