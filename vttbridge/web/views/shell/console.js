/** The console's frame: header, tabs, alerts and footer, round the tab that is open. */

/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button, iconButton } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { t, tn } from "../../language.js";
import { tabsNamed } from "../../navigation.js";
import { deathWaits } from "../../table.js";
import { switchTheme } from "../../theme.js";
import { nameOf } from "../../words.js";
import { historyTab } from "../history/history.js";
import { pairingTab } from "../pairing/pairing.js";
import { Proposal } from "../rules/proposal.js";
import { rulesTab } from "../rules/rules.js";
import { tableTab } from "../table/roster.js";
import { alerts, notConnected } from "./alerts.js";
import { commandLine } from "./command-line.js";
import { footer } from "./footer.js";

const TABS = { table: t("Table"), history: t("History"), rules: t("Rules"), pairing: t("Pairing") };

/**
 * Each tab is made once, to hold what the user has typed or opened, and then drawn many times.
 * @param {Session} session
 * @returns {() => Child[]}
 */
export function consolePage(session) {
  const tabs = tabsNamed(["table", "history", "rules", "pairing"]);
  const proposal = new Proposal(session);
  const history = historyTab(session);
  const typing = commandLine(session);
  const roster = tableTab(session, {
    pairing: () => tabs.open("pairing"),
    history(creature) {
      tabs.open("history");
      history.choose(creature);
    },
  });
  const views = {
    table: roster.draw,
    history: history.draw,
    rules: rulesTab(session, proposal),
    pairing: pairingTab(session),
  };

  /** @param {string} creature */
  function showCard(creature) {
    tabs.open("table");
    roster.show(creature);
  }

  function navigation() {
    const unsaved =
      session.table?.isGm && proposal.edits && h("small.unsaved", {}, ` ${t("unsaved")}`);
    const links = tabs.names.map((name) =>
      button([TABS[name], name === "rules" && unsaved], () => tabs.open(name), {
        "aria-current": name === tabs.current() && "page",
      }),
    );
    return h("nav", { "aria-label": t("Sections") }, links);
  }

  return () => {
    const { table } = session;
    const current = tabs.current();
    document.title = titleOf(session);
    if (!table || session.link.status.state === "refused") return [notConnected(session)];
    return [
      h("header.top", {}, masthead(session, table, navigation()), alerts(session, table, showCard)),
      h(
        "main",
        { id: "main", tabindex: -1, "aria-label": TABS[current], "data-stale": !session.isLive },
        views[current](table),
      ),
      footer(session, table, typing()),
    ];
  };
}

/** @param {Session} session */
function titleOf({ table, pairing, isLive }) {
  const title = `${pairing.table} · vttbridge`;
  if (!isLive) return table ? `${t("Offline")} · ${title}` : title;
  const [first] = table?.inDanger ?? [];
  const name = first ? nameOf(first) : "";
  if (first && deathWaits(first)) return `⚠ ${t("{name}'s death waits", { name })} · ${title}`;
  return first?.status === "dying" ? `${t("{name} is dying", { name })} · ${title}` : title;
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
        h("p", {}, !table.isGm && `${t("Read-only")} · `, rulesInForce(session, table)),
        linkStatus(session, table),
      ),
    ),
    navigation,
    table.isGm &&
      !table.paused &&
      iconButton("pause", t("Pause the dying rules"), () => session.command("pause")),
    iconButton("theme", t("Switch between dark and light"), switchTheme),
  );
}

/**
 * @param {Session} session
 * @param {Table} table
 */
function rulesInForce({ rulebook }, { rules }) {
  const count = (rulebook?.house_rules?.length ?? 0) + (rulebook?.features?.length ?? 0);
  const { preset } = rules;
  if (!count) return t("{preset} rules", { preset });
  return tn("{preset} + {count} house rule", "{preset} + {count} house rules", { preset, count });
}

/**
 * @param {Session} session
 * @param {Table} table
 */
function linkStatus({ isLive, hasTabletop }, { tracker }) {
  const isLinked = isLive && hasTabletop;
  const isTold = !isLive || (!tracker && hasTabletop !== undefined);
  let text = isLinked ? t("Tabletop linked") : t("No tabletop");
  if (!isLive) text = t("Offline");
  return h(
    "p.link-status",
    { role: "status", "data-tone": isLinked ? "up" : "warning" },
    isTold && [icon(isLinked ? "linked" : "unlinked"), h("span", {}, text)],
  );
}
