/** The dying, on a transparent page, for streaming software. */

/** @import {Child} from "./dom.js" */

import { Link } from "../browser/link.js";
import { PairingError } from "../browser/pairing.js";
import { INCOMPLETE, takePairing } from "./credentials.js";
import { h } from "./dom.js";
import { t, tn } from "./language.js";
import { mount, redraw } from "./screen.js";
import { deathWaits, Table } from "./table.js";
import { counters, statusBadge } from "./views/table/vitals.js";
import { nameOf } from "./words.js";

const MOST_SHOWN = 8;
/** Long enough for the audience to see how it ended. */
const LINGER_MS = 8_000;
const ADVICE = t("Ask the GM for the overlay link, which is in the console's Pairing tab.");

/** @type {Table | undefined} */
let table;
/** @type {Map<string, number>} Those who were dying a moment ago, with their timers. */
const lingering = new Map();

/** @param {import("../browser/pairing.js").Pairing} pairing */
function watch(pairing) {
  const link = new Link(pairing, {
    role: "console",
    onStatus({ state }) {
      if (state === "refused") complain(t("This key does not open the table."));
      if (state !== "connected") table = undefined; // An empty overlay beats a stale one.
      redraw();
    },
    onWelcome(welcome) {
      if (welcome.access === "viewer") table = new Table(welcome);
      else {
        complain(t("This is the GM's key, which would show secrets on the stream."));
        link.close();
      }
    },
    onUpdate(update) {
      for (const { id } of update.creatures) if (isDying(id)) linger(id);
      table?.apply(update);
      redraw();
    },
  });
  link.open();
}

/**
 * In the tab's title and the log, since whatever is painted goes out on the stream.
 * @param {string} problem
 */
function complain(problem) {
  document.title = `${problem} ${ADVICE}`;
  console.error(`vttbridge: ${document.title}`);
}

/** @param {string} id */
function isDying(id) {
  const state = table?.creature(id);
  return state !== undefined && (state.status === "dying" || deathWaits(state));
}

/** @param {string} id */
function linger(id) {
  const leave = () => {
    lingering.delete(id);
    redraw();
  };
  clearTimeout(lingering.get(id));
  lingering.set(id, setTimeout(leave, LINGER_MS));
}

/** @returns {Child[]} */
function plates() {
  if (!table) return [];
  const dying = table.creatures.filter(({ id }) => isDying(id));
  const others = dying.length - MOST_SHOWN;
  const ended = table.creatures.filter(({ id }) => lingering.has(id) && !isDying(id));
  const shown = new Set([...dying, ...ended].slice(0, MOST_SHOWN));
  return [
    ...table.creatures.filter((state) => shown.has(state)).map(plate),
    others > 0 &&
      h(
        "p.plate",
        { "data-tone": "dying" },
        tn("And {count} more dying", "And {count} more dying", { count: others }),
      ),
  ];
}

/** @param {import("../browser/frames.js").State} state */
function plate(state) {
  return h(
    "article.plate",
    { key: state.id, "data-tone": state.status, "aria-label": nameOf(state) },
    h("header", {}, h("h2.name", { dir: "auto" }, nameOf(state)), statusBadge(state)),
    table && counters(state, table),
  );
}

try {
  const pairing = takePairing();
  if (pairing) watch(pairing);
  else complain(t("This address has no key."));
} catch (error) {
  if (!(error instanceof PairingError)) throw error;
  complain(INCOMPLETE[error.missing]);
}
mount(() => [h("main", { "aria-live": "polite" }, h("h1.unseen", {}, t("The dying")), plates())]);
