/** Setting up a table, in three steps that tick themselves off. */

/** @import {Child} from "../dom.js" */
/** @import {Greeting, TablePage, TableRow} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { rich, t } from "../language.js";
import { addressBoxes, isLoopback } from "../views/pairing/addresses.js";
import { installStep } from "./install-step.js";
import { openConsole, openPractice, pairingCode } from "./links.js";
import { goTo, stayAt } from "./place.js";
import { rulesStep } from "./rules-step.js";

const WITHOUT_FOUNDRY = t(
  "Playing with no Foundry? Then you are done: in the console, press “Run the fight here”.",
);
const ON_THIS_COMPUTER = t(
  "Open Foundry on this computer, wherever it is hosted. If the browser asks, let it reach your local network.",
);

/** @param {OwnerSession} session */
export function setUpGuide(session) {
  const address = addressBoxes((text) => session.warn(text));
  const install = installStep(session);
  const chooseRules = rulesStep(session, (table) => stayAt(session, { view: "guide", table }));

  /** @param {TableRow} table */
  function chosen(table) {
    const plays = rich(
      "{table} plays by {rules}. To change that, or to add house rules, use the console's Rules tab.",
      { table: h("bdi", {}, table.name), rules: table.play?.rules ?? "?" },
    );
    return [
      h("p", {}, plays),
      !table.world && h("p.quiet", {}, WITHOUT_FOUNDRY),
      h(
        "div.buttons",
        {},
        button(t("Open the console"), () => openConsole(session, table)),
      ),
    ];
  }

  /** @param {TableRow | null} table */
  function pairing(table) {
    if (!table)
      return h("p.quiet", {}, t("The pairing code comes once you have chosen the rules."));
    const keys = session.keysToShow(table);
    return [
      h(
        "ol.howto",
        {},
        h("li", {}, t("Open your world, and tick vttbridge under Manage Modules.")),
        h("li", {}, t("Click “Dying rules: Not paired” at the top of the screen.")),
        h("li", {}, t("Paste this code, and press Test. Keep it from your players.")),
      ),
      keys && address(t("Pairing code"), pairingCode(table, keys)),
      isLoopback(location.href) && h("p.quiet", {}, ON_THIS_COMPUTER),
      h(
        "p.aside",
        { role: "status", "data-tone": table.paired ? "up" : "waiting" },
        pairingStatus(table),
      ),
    ];
  }

  /**
   * @param {Greeting} server
   * @param {TablePage} listing
   */
  return (server, { total, also: table }) => {
    const isPaired = Boolean(table?.paired);
    const isFirst = total === (table ? 1 : 0);
    const heading = isFirst ? t("Three steps to your first game") : t("Set up a table");
    const hasModule = install.isDone(server, Boolean(table?.world));
    return h(
      "section.stack",
      { key: "guide", "aria-labelledby": "guide" },
      h(
        "div.heading",
        {},
        h("h2", { id: "guide" }, heading),
        isFirst &&
          server.offers.includes("practise") &&
          button(t("Practise first"), () => openPractice(session)),
      ),
      step(1, t("Choose the rules"), !!table, table ? chosen(table) : chooseRules(server, isFirst)),
      step(2, t("Install the Foundry module"), hasModule, install.draw(server)),
      step(3, t("Pair"), isPaired, pairing(table)),
      h(
        "div.buttons",
        {},
        total > 0 &&
          button(isPaired ? t("Done") : t("All tables"), () => goTo(session, { view: "tables" }), {
            key: "leave",
            "data-look": isPaired && "primary",
          }),
      ),
    );
  };
}

/** @param {TableRow} table */
function pairingStatus({ paired, world }) {
  if (!world) return t("Waiting for Foundry…");
  return paired
    ? t("Paired with the world {world}. Keep vttbridge running while you play.", { world })
    : t("The old code was revoked. Waiting for the world {world} to pair again…", { world });
}

/**
 * @param {number} number
 * @param {string} title
 * @param {boolean} isDone
 * @param {Child | Child[]} body
 */
function step(number, title, isDone, body) {
  return h(
    "section.panel.stack.step",
    { id: `step-${number}`, tabindex: -1, "aria-label": title, "data-done": isDone },
    h(
      "h3",
      { "aria-live": "polite", "aria-label": isDone && t("{step}: done", { step: title }) },
      h("span.step-number", {}, isDone ? icon("success") : String(number)),
      title,
    ),
    body,
  );
}
