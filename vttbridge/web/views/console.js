/** The console's frame: header, tabs, alerts and dock, round the tab that is open. */

/** @import {Child} from "../dom.js" */
/** @import {Session} from "../session.js" */
/** @import {Table} from "../table.js" */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { practiceControls } from "../practice/controls.js";
import { deathWaits } from "../table.js";
import { switchTheme } from "../theme.js";
import { nameOf } from "../words.js";
import { alerts, notConnected } from "./alerts.js";
import { commandLine } from "./command-line.js";
import { historyTab } from "./history.js";
import { pairingTab } from "./pairing.js";
import { tableTab } from "./roster.js";
import { rulesTab } from "./rules.js";

/**
 * Each tab is made once, to hold what the user has typed or opened, and then drawn many times.
 * @param {Session} session
 * @returns {() => Child[]}
 */
export function consolePage(session) {
  const history = historyTab(session);
  const typing = commandLine(session);
  const tabs = {
    Table: tableTab(session, practiceControls(session), {
      pairing: () => open("Pairing"),
      history(creature) {
        history.choose(creature);
        open("History");
      },
    }),
    History: history.draw,
    Rules: rulesTab(session),
    Pairing: pairingTab(session),
  };
  const names = /** @type {Array<keyof typeof tabs>} */ (Object.keys(tabs));
  /** @type {keyof typeof tabs} */
  let current = "Table";

  /** @param {keyof typeof tabs} name */
  function open(name) {
    current = name;
    scrollTo(0, 0);
  }

  function navigation() {
    const links = names.map((name) =>
      button(name, () => open(name), { "aria-current": name === current && "page" }),
    );
    return h("nav", { "aria-label": "Sections" }, links);
  }

  return () => {
    const { table } = session;
    document.title = titleOf(session);
    if (!table || session.link.status.state === "refused") return [notConnected(session)];
    const said = session.announcements.map(({ seq, text }) => h("p", { key: seq }, text));
    return [
      h("header.top", {}, masthead(session, table, navigation()), alerts(session, table)),
      h(
        "main",
        { id: "main", tabindex: -1, "aria-label": current, "data-stale": !session.isLive },
        tabs[current](table),
      ),
      h(
        "footer.dock",
        {},
        h("div.unseen", { role: "log", "aria-label": "Changes" }, said),
        notice(session),
        table.isGm && h("div.dock-row", {}, typing(), undo(session)),
      ),
    ];
  };
}

/** @param {Session} session */
function titleOf({ table, pairing }) {
  const [first] = table?.inDanger ?? [];
  const title = `${pairing.table} · vttbridge`;
  if (first && deathWaits(first)) return `⚠ ${nameOf(first)}'s death waits · ${title}`;
  return first?.status === "dying" ? `${nameOf(first)} is dying · ${title}` : title;
}

/**
 * @param {Session} session
 * @param {Table} table
 * @param {Child} navigation
 */
function masthead(session, table, navigation) {
  const { isLive, hasTabletop, pairing } = session;
  const isLinked = isLive && hasTabletop;
  const linkText = isLinked ? "Tabletop linked" : isLive ? "No tabletop" : "Offline";
  return h(
    "div.masthead",
    {},
    h("img", { src: "web/icon.svg", alt: "vttbridge", width: 32, height: 32 }),
    h(
      "div.title",
      {},
      h("h1", { dir: "auto" }, pairing.table),
      h("p", {}, !table.isGm && "Read-only · ", `${table.rules.preset} rules`),
    ),
    navigation,
    h(
      "p.badge",
      { role: "status", "data-tone": isLinked ? "up" : "warning" },
      hasTabletop !== undefined && [icon(isLinked ? "linked" : "unlinked"), linkText],
    ),
    table.isGm &&
      !table.paused &&
      iconButton("pause", "Pause the dying rules", () => session.command("pause")),
    iconButton("theme", "Switch between dark and light", switchTheme),
  );
}

/** @param {Session} session */
function undo(session) {
  const title = "Take back the table's latest change";
  return button([icon("undo"), "Undo"], () => session.command("undo"), { title });
}

/** @param {Session} session */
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
        iconButton("failure", "Dismiss", dismiss),
      ),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} act
 */
function iconButton(name, label, act) {
  return button(icon(name), act, {
    key: name,
    "data-look": "icon",
    "aria-label": label,
    title: label,
  });
}
