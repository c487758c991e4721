/** The console's frame: header, tabs, alerts and footer, round the tab that is open. */

/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { commands } from "../../commands.js";
import { button, iconButton } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { tabsNamed } from "../../navigation.js";
import { deathWaits } from "../../table.js";
import { switchTheme } from "../../theme.js";
import { trackerSwitch } from "../../tracker/switch.js";
import { counted, nameOf } from "../../words.js";
import { historyTab } from "../history/history.js";
import { pairingTab } from "../pairing/pairing.js";
import { Proposal } from "../rules/proposal.js";
import { rulesTab } from "../rules/rules.js";
import { handRolls } from "../table/hand-rolls.js";
import { tableTab } from "../table/roster.js";
import { alerts, notConnected } from "./alerts.js";
import { commandLine } from "./command-line.js";
import { footer } from "./footer.js";

/**
 * Each tab is made once, to hold what the user has typed or opened, and then drawn many times.
 * @param {Session} session
 * @returns {() => Child[]}
 */
export function consolePage(session) {
  const tabs = tabsNamed(["Table", "History", "Rules", "Pairing"]);
  const proposal = new Proposal(session);
  const history = historyTab(session);
  const tracking = trackerSwitch(session);
  const rolls = handRolls(session, () => tracking.tracker?.tabletop);
  const ownVerbs = () => [...(tracking.tracker?.verbs ?? []), ...rolls.verbs];
  const typing = commandLine(session, commands(session, ownVerbs));
  const views = {
    Table: tableTab(session, tracking, rolls, {
      pairing: () => tabs.open("Pairing"),
      history(creature) {
        history.choose(creature);
        tabs.open("History");
      },
    }),
    History: history.draw,
    Rules: rulesTab(session, proposal),
    Pairing: pairingTab(session),
  };

  function navigation() {
    const unsaved = session.table?.isGm && proposal.edits && h("small.unsaved", {}, " unsaved");
    const links = tabs.names.map((name) =>
      button([name, name === "Rules" && unsaved], () => tabs.open(name), {
        "aria-current": name === tabs.current() && "page",
      }),
    );
    return h("nav", { "aria-label": "Sections" }, links);
  }

  return () => {
    const { table } = session;
    const current = tabs.current();
    document.title = titleOf(session);
    if (!table || session.link.status.state === "refused") return [notConnected(session)];
    return [
      h("header.top", {}, masthead(session, table, navigation()), alerts(session, table)),
      h(
        "main",
        { id: "main", tabindex: -1, "aria-label": current, "data-stale": !session.isLive },
        views[current](table),
      ),
      footer(session, table, tracking.tracker?.turnButton(table), typing()),
    ];
  };
}

/** @param {Session} session */
function titleOf({ table, pairing, isLive }) {
  const title = `${pairing.table} · vttbridge`;
  if (!isLive) return table ? `Offline · ${title}` : title;
  const [first] = table?.inDanger ?? [];
  if (first && deathWaits(first)) return `⚠ ${nameOf(first)}'s death waits · ${title}`;
  return first?.status === "dying" ? `${nameOf(first)} is dying · ${title}` : title;
}

/**
 * @param {Session} session
 * @param {Table} table
 * @param {Child} navigation
 */
function masthead(session, table, navigation) {
  return h(
    "div.masthead",
    {},
    h("img", { src: "web/icon.svg", alt: "vttbridge", width: 32, height: 32 }),
    h(
      "div.title",
      {},
      h("h1", { dir: "auto" }, session.pairing.table),
      h(
        "div.subtitle",
        {},
        h("p", {}, !table.isGm && "Read-only · ", rulesInForce(session, table)),
        linkStatus(session),
      ),
    ),
    navigation,
    table.isGm &&
      !table.paused &&
      iconButton("pause", "Pause the dying rules", () => session.command("pause")),
    iconButton("theme", "Switch between dark and light", switchTheme),
  );
}

/**
 * @param {Session} session
 * @param {Table} table
 */
function rulesInForce({ rulebook }, { rules }) {
  const count = (rulebook?.house_rules?.length ?? 0) + (rulebook?.features?.length ?? 0);
  return count ? `${rules.preset} + ${counted(count, "house rule")}` : `${rules.preset} rules`;
}

/** @param {Session} session */
function linkStatus({ isLive, hasTabletop }) {
  const isLinked = isLive && hasTabletop;
  const text = isLinked ? "Tabletop linked" : isLive ? "No tabletop" : "Offline";
  return h(
    "p.link-status",
    { role: "status", "data-tone": isLinked ? "up" : "warning" },
    hasTabletop !== undefined && [icon(isLinked ? "linked" : "unlinked"), h("span", {}, text)],
  );
}
