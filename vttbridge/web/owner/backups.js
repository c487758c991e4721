/** The way back: deleted tables, automatic backups, and a backup of the owner's own. */

/** @import {Contents, Greeting, Shelved} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { button, field } from "../controls.js";
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { redraw } from "../screen.js";
import { bringBack, dateOf, momentOf } from "./bring-back.js";
import { goTo } from "./place.js";
import { upload } from "./transfers.js";

/** @param {OwnerSession} session */
export function backupList(session) {
  /** @type {Shelved[] | undefined} */
  let backups;
  /** @type {unknown} The listing that they were last asked for beside. */
  let askedAt;
  /** @type {{file: string | null, title: string, contents: Contents} | undefined} */
  let opened;

  /**
   * @param {string | null} file Null for the upload.
   * @param {string} title
   */
  async function lookInto(file, title, search = "") {
    const contents = await session.ask({ type: "look_into", file, search });
    opened = contents && { file, title, contents };
    redraw();
  }

  /** @param {HTMLInputElement} input */
  async function take(input) {
    const file = input.files?.[0];
    if (!file) return;
    opened = undefined;
    if (await upload(session, file)) await lookInto(null, file.name);
    input.value = "";
  }

  /** @param {string | null} file */
  function contentsOf(file) {
    if (!opened || opened.file !== file) return undefined;
    const { title, contents } = opened;
    const search = h("input", {
      type: "search",
      maxlength: 100,
      oninput: ({ target }) => lookInto(file, title, target.value),
    });
    const rows = contents.tables.map(({ name, last_played: at }) =>
      entry(
        name,
        name,
        at ? t("Last played {when}", { when: momentOf(at * 1000) }) : t("Never played"),
        bringingBack(file, name),
      ),
    );
    const more = { count: contents.more };
    return h(
      "div.stack.contents",
      { role: "group", "aria-label": title },
      field(t("Search by name"), search),
      h("ul.rows", {}, rows),
      contents.more > 0 &&
        h("p.quiet", {}, tn("And {count} more table.", "And {count} more tables.", more)),
    );
  }

  /**
   * @param {string | null} file
   * @param {string} table
   */
  function bringingBack(file, table) {
    return button(t("Bring back"), () => bringBack(session, file, table));
  }

  /** @param {Shelved} backup */
  function ofOneTable(backup) {
    const { file, table } = backup;
    return entry(
      file,
      table ?? file,
      reasonFor(backup),
      table !== null && bringingBack(file, table),
    );
  }

  /** @param {Shelved} backup */
  function ofEveryTable(backup) {
    const [{ file }, title] = [backup, dateOf(backup.taken)];
    const isOpen = opened?.file === file;
    const toggle = () => {
      opened = undefined;
      return isOpen || lookInto(file, title);
    };
    const opener = button(t("Show its tables"), toggle, { "aria-expanded": String(isOpen) });
    return entry(file, title, reasonFor(backup), opener, contentsOf(file));
  }

  /**
   * @param {Greeting} server
   * @param {unknown} listing
   */
  return ({ kept_days }, listing) => {
    if (askedAt !== listing) {
      askedAt = listing;
      session.ask({ type: "backups" }).then((answer) => {
        backups = answer?.backups ?? backups;
        redraw();
      });
    }
    const isWhole = (/** @type {Shelved} */ { reason }) => ["daily", "format"].includes(reason);
    const chooser = h("input", {
      type: "file",
      disabled: session.busy.has("upload"),
      onchange: ({ target }) => take(target),
    });
    return h(
      "section.stack",
      { key: "backups", "aria-labelledby": "backups" },
      h(
        "div.heading",
        {},
        h("h2", { id: "backups" }, t("Backups")),
        button(t("All tables"), () => goTo(session, { view: "tables" })),
      ),
      shelf(
        t("Deleted and replaced tables"),
        tn("Each is kept for {count} day.", "Each is kept for {count} days.", { count: kept_days }),
        backups?.filter((backup) => !isWhole(backup)).map(ofOneTable),
      ),
      shelf(
        t("Automatic backups"),
        t("Each holds every table. They share the store's disk, so download one now and then."),
        backups?.filter(isWhole).map(ofEveryTable),
      ),
      h(
        "section.panel.stack",
        {},
        h("h3", {}, t("A backup of your own")),
        field(t("A backup or an export"), chooser),
        session.busy.has("upload") && h("p", { role: "status" }, t("Uploading…")),
        contentsOf(null),
      ),
    );
  };
}

/**
 * @param {string} heading
 * @param {string} explanation
 * @param {import("../dom.js").View[] | undefined} rows Nothing while they are being fetched.
 */
function shelf(heading, explanation, rows) {
  return h(
    "section.panel.stack",
    { key: heading, "aria-label": heading },
    h("div", {}, h("h3", {}, heading), h("p.quiet", {}, explanation)),
    rows && (rows.length > 0 ? h("ul.rows", {}, rows) : h("p", {}, t("There are none."))),
  );
}

/**
 * @param {string} key
 * @param {string} title
 * @param {string} detail
 * @param {...import("../dom.js").Child} controls
 */
function entry(key, title, detail, ...controls) {
  return h(
    "li.entry",
    { key },
    h("div.facts", {}, h("strong", { dir: "auto" }, title), h("span.quiet", {}, detail)),
    controls,
  );
}

/** @param {Shelved} backup */
function reasonFor({ reason, taken }) {
  if (reason === "deleted") return t("Deleted {when}", { when: momentOf(taken) });
  if (reason === "replaced") return t("Replaced {when}", { when: momentOf(taken) });
  if (reason === "format") return t("Taken before an upgrade");
  if (reason === "daily") return t("Daily backup");
  return t("Its last sound backup, of {date}. This one is kept until it is erased.", {
    date: dateOf(taken),
  });
}
