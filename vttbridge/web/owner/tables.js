/** The list of tables: who is connected, who is down, and a way into each. */

/** @import {Fallen, Greeting, TablePage, TableRow} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { rich, t, tn } from "../language.js";
import { bringBack, dateOf } from "./bring-back.js";
import { company } from "./company.js";
import { openConsole } from "./links.js";
import { tableManagement } from "./manage.js";
import { goTo } from "./place.js";

/** @param {OwnerSession} session */
export function tableList(session) {
  const management = tableManagement(session);

  /**
   * @param {TableRow} table
   * @param {Greeting} server
   * @param {TablePage} listing
   */
  function row(table, server, listing) {
    const isOpen = management.isOpen(table);
    const present = company(table) || (table.paired ? t("nobody connected") : t("not paired"));
    return h(
      "article.panel.table-row",
      { key: table.id, "aria-label": table.name },
      h(
        "div.facts",
        {},
        h("h3.name", { dir: "auto" }, table.name),
        h("p.quiet", {}, [table.play?.rules, present].filter(Boolean).join(" · ")),
        table.damaged && damage(session, table),
        badges(table),
      ),
      h(
        "div.buttons",
        {},
        button(t("Open"), () => openConsole(session, table), {
          disabled: table.suspended || !table.play,
        }),
        button(t("Links and more"), () => management.toggle(table), {
          "aria-expanded": String(isOpen),
        }),
      ),
      isOpen && management.draw(table, server, listing.nearby),
    );
  }

  function filters() {
    const search = h("input", {
      type: "search",
      maxlength: 100,
      ".value": session.wanted.search,
      oninput: ({ target }) => session.show({ search: target.value, page: 0 }),
    });
    const inPlay = h("input", {
      type: "checkbox",
      ".checked": session.wanted.in_play,
      onchange: ({ target }) => session.show({ in_play: target.checked, page: 0 }),
    });
    return h(
      "div.inline.filters",
      { role: "search" },
      field(t("Search by name"), search),
      h("label.choice", {}, inPlay, t("Only those in play")),
    );
  }

  /** @param {TablePage} listing */
  function pager({ page, pages }) {
    /**
     * @param {string} label
     * @param {number} to
     */
    const turn = (label, to) =>
      button(label, () => session.show({ page: to }), {
        disabled: to < 0 || to >= pages,
        "data-repeats": true,
      });
    return h(
      "div.buttons.pager",
      { id: "pager", tabindex: -1 },
      turn(t("Previous"), page - 1),
      h("span", { role: "status" }, t("Page {page} of {pages}", { page: page + 1, pages })),
      turn(t("Next"), page + 1),
    );
  }

  /**
   * @param {Greeting} server
   * @param {TablePage} listing
   */
  return (server, listing) => {
    const { total, matches, in_play, pages, tables } = listing;
    const counts = [
      matches < total
        ? tn("{matches} of {count} table", "{matches} of {count} tables", { count: total, matches })
        : tn("{count} table", "{count} tables", { count: total }),
      tn("{count} in play", "{count} in play", { count: in_play }),
    ];
    return h(
      "section.stack",
      { key: "list", id: "tables", tabindex: -1, "aria-label": t("Your tables") },
      h(
        "div.heading",
        {},
        h("h2", {}, t("Your tables")),
        h("p.quiet", { role: "status" }, counts.join(" · ")),
        button(t("New table"), () => goTo(session, { view: "guide" }), { "data-look": "primary" }),
      ),
      (total > 1 || matches < total) && filters(),
      pages > 1 && pager(listing),
      h(
        "div.rows",
        {},
        tables.map((table) => row(table, server, listing)),
      ),
    );
  };
}

/**
 * @param {OwnerSession} session
 * @param {TableRow} table
 */
function damage(session, { name, play, last_sound: sound }) {
  const sentences = [
    play
      ? t("Part of this table is damaged, but it can still be played.")
      : t("This table is damaged, and cannot be played."),
    sound
      ? t("Its last sound backup, of {date}, is kept under Backups.", { date: dateOf(sound.taken) })
      : t("Look under Backups for one to bring back."),
  ];
  return h(
    "div.aside.offer",
    { "data-tone": "warning" },
    h("p", {}, sentences.join(" ")),
    sound && !play && button(t("Bring back"), () => bringBack(session, sound.file, name)),
  );
}

/** @param {TableRow} table */
function badges({ suspended, play }) {
  const count = play?.more_down ?? 0;
  const items = [
    suspended && h("li.badge", { "data-tone": "warning" }, icon("pause"), t("Suspended")),
    ...(play?.down ?? []).map((fallen) =>
      h(
        "li.badge",
        { "data-tone": fallen.status },
        icon(fallen.status),
        h("span", {}, plight(fallen)),
      ),
    ),
    count > 0 && h("li.badge", {}, tn("and {count} more", "and {count} more", { count })),
  ];
  return items.some(Boolean) && h("ul.buttons", {}, items);
}

/** @param {Fallen} fallen */
function plight(fallen) {
  const name = h("bdi", {}, fallen.name);
  if (fallen.status === "dying") return rich("{name} is dying", { name });
  if (fallen.status === "stable") return rich("{name} is stable", { name });
  if (fallen.status === "dead") return rich("{name} is dead", { name });
  return rich("{name} is knocked out", { name });
}
