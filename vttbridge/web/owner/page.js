/** The owner's page: its frame, round the list of tables, the set-up guide or the backups. */

/** @import {Child} from "../dom.js" */
/** @import {Greeting, TablePage} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../language.js";
import { switchTheme } from "../theme.js";
import { backupList } from "./backups.js";
import { setUpGuide } from "./guide.js";
import { updateOffer } from "./install-step.js";
import { place, stayAt } from "./place.js";
import { tableList } from "./tables.js";
import { tools } from "./tools.js";

const WAY_IN = t(
  "Start vttbridge again, as you did before, and it opens this page with its key. If it is already running, that disconnects nobody.",
);
const ENDINGS = new Map([
  ["no_key", [t("This page needs the owner's key"), WAY_IN]],
  [
    "wrong_key",
    [t("That is not the owner's key"), t("A table's key does not open this page."), WAY_IN],
  ],
  ["key_revoked", [t("The owner's key was replaced"), WAY_IN]],
  ["too_many_attempts", [t("Too many wrong keys came from here"), t("This page will try again.")]],
]);
const NOT_RUNNING = [t("vttbridge is not running"), t("Start it again. This page keeps trying.")];

/**
 * @param {OwnerSession} session
 * @returns {() => Child[]}
 */
export function ownerPage(session) {
  const views = {
    tables: tableList(session),
    guide: setUpGuide(session),
    backups: backupList(session),
  };
  return () => {
    const { server, listing, ending } = session;
    if (ending) return [gate(ENDINGS.get(ending.name) ?? NOT_RUNNING)];
    if (!server || !listing) return [gate([t("Opening…"), session.notice?.text ?? ""])];
    if (!place()) stayAt(session, firstPlace(listing));
    const view = place()?.view ?? "tables";
    return [
      header(server.version),
      h(
        "main",
        { id: "main", tabindex: -1 },
        h(
          "div.stack.narrow",
          {},
          view === "tables" && updateOffer(session, server),
          backupFailure(listing),
          views[view](server, listing),
          view !== "backups" && tools(session, server, listing),
        ),
      ),
      h("footer.foot", {}, notice(session)),
    ];
  };
}

/**
 * A table that the console tracks is never paired, yet is set up.
 * @param {TablePage} listing
 * @returns {import("./place.js").Place}
 */
function firstPlace({ total, tables: [first] }) {
  const isNew = total === 1 && !first?.world && first?.play?.has_creatures === false;
  return total === 0 || isNew ? { view: "guide", table: first?.name } : { view: "tables" };
}

/** @param {TablePage} listing */
function backupFailure({ backup_failure: why }) {
  const props = { key: "failure", "data-tone": "warning" };
  return why && h("p.aside", props, t("Today's automatic backup was not taken. {why}", { why }));
}

/** @param {string[]} words */
function gate([heading, ...sentences]) {
  return h(
    "main.gate",
    {},
    h("img", { src: "web/icon.svg", alt: "", width: 56, height: 56 }),
    h("div", { role: "status" }, h("h1", {}, heading), h("p", {}, sentences.join(" "))),
  );
}

/** @param {Greeting["version"]} version */
function header(version) {
  return h(
    "header.top",
    {},
    h(
      "div.masthead",
      {},
      h("img", { src: "web/icon.svg", alt: "", width: 32, height: 32 }),
      h(
        "div.title",
        {},
        h("h1", {}, t("The owner's page")),
        h("p.subtitle", {}, `vttbridge ${version}`),
      ),
      iconButton("theme", t("Switch between dark and light"), switchTheme),
    ),
  );
}

/** @param {OwnerSession} session */
function notice(session) {
  const { notice } = session;
  const dismiss = () => {
    session.notice = undefined;
  };
  return h(
    "div",
    { role: "alert" },
    notice &&
      h(
        "div.notice",
        { "data-tone": notice.isProblem ? "warning" : "info" },
        icon(notice.isProblem ? "warning" : "info"),
        h("p", { tabindex: 0 }, notice.text),
        iconButton("failure", t("Dismiss"), dismiss),
      ),
  );
}
