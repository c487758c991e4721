/** Setting up a table, in three steps that tick themselves off. */

/** @import {Child} from "../dom.js" */
/** @import {Listing, OwnerSession, Row, Server} from "./session.js" */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { addressBoxes, isLoopback } from "../views/pairing/addresses.js";
import { installStep } from "./install-step.js";
import { openConsole, openPractice, pairingCode } from "./links.js";
import { rulesStep } from "./rules-step.js";

const WITHOUT_FOUNDRY =
  "Playing with no Foundry? Then you are done: in the console, press “Run the fight here”.";

/** @param {OwnerSession} session */
export function setUpGuide(session) {
  const address = addressBoxes((text) => session.warn(text));
  const install = installStep(session);
  const chooseRules = rulesStep(session, (name) => session.show({ also: name }));
  /** @type {boolean | undefined} */
  let isOpen;

  /** @param {string} [name] Of a table that exists. */
  async function open(name = "") {
    await session.show({ also: name });
    turnTo(true);
  }

  /** @param {boolean} toGuide */
  function turnTo(toGuide) {
    isOpen = toGuide;
    session.notice = undefined;
    document.getElementById("main")?.focus();
    scrollTo(0, 0);
  }

  /** @param {Row} table */
  function chosen(table) {
    return [
      h(
        "p",
        {},
        h("bdi", {}, table.name),
        ` plays by ${table.rules}. To change that, or to add house rules, use the console's Rules tab.`,
      ),
      !table.world && h("p.quiet", {}, WITHOUT_FOUNDRY),
      h(
        "div.buttons",
        {},
        button("Open the console", () => openConsole(session, table)),
      ),
    ];
  }

  /** @param {Row | null} table */
  function pairing(table) {
    if (!table) return h("p.quiet", {}, "The pairing code comes once you have chosen the rules.");
    const keys = session.keysToShow(table);
    return [
      h(
        "ol.howto",
        {},
        h("li", {}, "Open your world, and tick vttbridge under Manage Modules."),
        h("li", {}, "Click “Dying rules: Not paired” at the top of the screen."),
        h("li", {}, "Paste this code, and press Test. Keep it from your players."),
      ),
      keys && address("Pairing code", pairingCode(table, keys)),
      isLoopback(location.href) &&
        h(
          "p.quiet",
          {},
          "Open Foundry on this computer, wherever it is hosted. If the browser asks, let it reach your local network.",
        ),
      h(
        "p.aside",
        { role: "status", "data-tone": table.world ? "up" : "waiting" },
        table.world
          ? `Paired with the world ${table.world}. Keep vttbridge running while you play.`
          : "Waiting for Foundry…",
      ),
    ];
  }

  /**
   * @param {Server} server
   * @param {Listing} listing
   */
  function draw(server, { total, tables: [first], also: table }) {
    if (isOpen === undefined) {
      // A table that the console tracks is never paired, yet is set up.
      isOpen = total === 0 || (total === 1 && !first?.world && !first?.has_creatures);
      if (isOpen && first) session.show({ also: first.name });
    }
    if (!isOpen) return undefined;
    const isPaired = Boolean(table?.world);
    const isFirst = total === (table ? 1 : 0);
    return h(
      "section.stack",
      { key: "guide", "aria-labelledby": "guide" },
      h(
        "div.heading",
        {},
        h("h2", { id: "guide" }, isFirst ? "Three steps to your first game" : "Set up a table"),
        isFirst &&
          server.offers.includes("practise") &&
          button("Practise first", () => openPractice(session)),
      ),
      step(1, "Choose the rules", !!table, table ? chosen(table) : chooseRules(server, isFirst)),
      step(2, "Install the Foundry module", isPaired || install.isDone(), install.draw(server)),
      step(3, "Pair", isPaired, pairing(table)),
      h(
        "div.buttons",
        {},
        total > 0 &&
          button(isPaired ? "Done" : "All tables", () => turnTo(false), {
            key: "leave",
            "data-look": isPaired && "primary",
          }),
      ),
    );
  }

  return { open, draw };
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
      { "aria-live": "polite" },
      h("span.tick", {}, isDone ? icon("success") : String(number)),
      title,
      isDone && h("span.unseen", {}, ": done"),
    ),
    body,
  );
}
