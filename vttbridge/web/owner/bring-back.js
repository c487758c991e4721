/** Bringing one table back from a backup, after saying what that replaces. */

/** @import {OwnerSession} from "./session.js" */

import { confirmed } from "../confirm.js";
import { LOCALE, t, tn } from "../language.js";
import { disconnection } from "./company.js";

const DATE = new Intl.DateTimeFormat(LOCALE, { dateStyle: "long" });
const MOMENT = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export function dateOf(time) {
  return DATE.format(new Date(time));
}

/** @param {string | number} time */
export function momentOf(time) {
  return MOMENT.format(new Date(time));
}

/**
 * @param {OwnerSession} session
 * @param {string | null} file Null for the upload.
 * @param {string} table
 */
export async function bringBack(session, file, table) {
  const listing = await session.ask({ ...session.wanted, type: "list", also: table });
  if (!listing) return;
  const present = listing.also;
  if (present) {
    const consequences = [
      t("Today's {table} is replaced, and a copy of it is kept under Backups.", { table }),
      disconnection(present),
      t("Its links still work, and everyone reconnects by themselves."),
    ];
    const question = t("Turn {table} back to this backup?", { table });
    if (!(await confirmed(question, consequences.join(" "), t("Bring back")))) return;
  }
  const done = t("{table} is back.", { table });
  const answer = await session.do(
    { type: "bring_back", file, table, replaces: present?.id ?? null },
    done,
  );
  const caveats = [
    answer?.needs_links && t("Some of its links had been revoked, so copy them again."),
    answer?.lost_entries &&
      tn(
        "{count} entry of its history was damaged, and is left out.",
        "{count} entries of its history were damaged, and are left out.",
        { count: answer.lost_entries },
      ),
  ].filter(Boolean);
  if (caveats.length > 0) session.warn([done, ...caveats].join(" "));
}
