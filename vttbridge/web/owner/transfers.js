/** A backup's way down from the server, and up to it. */

/** @import {OwnerSession} from "./session.js" */

import { allOf, t } from "../language.js";

const PART_BYTES = 384 * 1024;

/** @param {OwnerSession} session */
export async function download(session) {
  const answer = await session.do({ type: "backup" }, t("The backup is in your downloads."));
  if (!answer) return;
  if (answer.damaged.length > 0) {
    const tables = allOf(answer.damaged);
    session.warn(
      t("The backup is in your downloads, without what is damaged in {tables}.", { tables }),
    );
  }
  const href = URL.createObjectURL(new Blob(answer.parts, { type: "application/vnd.sqlite3" }));
  const name = `vttbridge-${new Date().toLocaleDateString("sv")}.sqlite3`; // 2026-01-31
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {OwnerSession} session
 * @param {Blob} file
 * @returns {Promise<boolean>} Whether all of it arrived.
 */
export async function upload(session, file) {
  session.notice = undefined;
  session.busy.add("upload");
  try {
    for (let offset = 0; offset === 0 || offset < file.size; offset += PART_BYTES) {
      const bytes = new Uint8Array(await file.slice(offset, offset + PART_BYTES).arrayBuffer());
      const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      if (!(await session.ask({ type: "upload", size: file.size, offset, base64 }))) return false;
    }
    return true;
  } catch {
    session.warn(t("The browser could not read that file."));
    return false;
  } finally {
    session.busy.delete("upload");
  }
}
