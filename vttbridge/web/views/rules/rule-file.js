/** Loading a rule file to try it, downloading one, and showing what one holds. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Proposal} from "./proposal.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { LOCALE, t } from "../../language.js";

const LONGEST_FILE = 32_000;
/** The sidecar does not count a file's options. It would close the link on a frame far too long. */
const ROOM_FOR_OPTIONS = 4_000;
const HOLDERS = {
  everyone: t("Everyone has it"),
  sheet: t("From a sheet, or Grant"),
  hit: t("Comes with a hit or a healing"),
};
const TABLES = new Map([
  ["injuries", t("The table of injuries")],
  ["shock", t("The table of shocks")],
]);

/**
 * @param {Session} session
 * @param {Proposal} proposal
 * @param {RulesReport} shown
 */
export function ruleFileButtons(session, proposal, shown) {
  /** @param {File} file */
  async function load(file) {
    try {
      const text = await textOf(file);
      await session.link.ask({ type: "get_rules", file: text }); // A wrong file changes nothing.
      session.sender.dismiss();
      await proposal.startFrom({ file: { name: file.name, text } });
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      session.warn(t("{file} was not loaded. {reason}", { file: file.name, reason }));
    }
  }

  function choose() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => input.files?.[0] && load(input.files[0]);
    input.click();
  }

  const isUpToDate = proposal.isTried && !proposal.problem;
  return h(
    "div.buttons",
    {},
    button(t("Load rule file"), choose),
    button(t("Download rule file"), () => download(shown), { disabled: !isUpToDate }),
  );
}

/**
 * A file's own features and tables.
 * @param {Proposal} proposal
 * @param {RulesReport} shown
 */
export function fileContents(proposal, { features = [], tables = {}, file_name: name }) {
  if (!features.length && !Object.keys(tables).length) return undefined;
  return h(
    "section.own-rules",
    { "aria-label": t("From the rule file") },
    h("h2.caption", {}, t("From the rule file"), name && [" · ", h("bdi", {}, name)]),
    features.map(({ id, name, text, held_by }) =>
      h(
        "div.own-rule",
        { key: id },
        h("p", {}, h("b", {}, name), " ", h("code.quiet", {}, id)),
        h("p", {}, text),
        h("p.quiet", {}, HOLDERS[held_by]),
      ),
    ),
    Object.entries(tables).map(([table, entries]) =>
      h(
        "details.own-rule",
        { key: table },
        h("summary", {}, h("b", {}, TABLES.get(table)), ` d${entries.length}`),
        h(
          "ol",
          {},
          entries.map((entry) => h("li", {}, entry)),
        ),
      ),
    ),
    button(t("Remove these"), () => proposal.set("file", "off")),
  );
}

/**
 * The names of a file's own features and tables.
 * @param {RulesReport} report
 */
export function ownNames({ features = [], tables = {} }) {
  return [
    ...features.map(({ name }) => name),
    ...Object.keys(tables).map((key) => TABLES.get(key) ?? key),
  ];
}

/** @param {File} file */
async function textOf(file) {
  const text = await file
    .arrayBuffer()
    .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    .catch(() => Promise.reject(new Error(t("It is not UTF-8 text. Save it again as UTF-8."))));
  if (!text.trim()) throw new Error(t("It is empty."));
  const plain = text.replaceAll("\r\n", "\n");
  if (plain.length > LONGEST_FILE + ROOM_FOR_OPTIONS) {
    const limit = LONGEST_FILE.toLocaleString(LOCALE);
    throw new Error(t("A rule file has at most {limit} characters.", { limit }));
  }
  return plain;
}

/** @param {RulesReport} report */
function download({ file, file_name: name, rules }) {
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(file)}`;
  const link = Object.assign(document.createElement("a"), { href });
  link.download = name || `${rules.preset}.toml`;
  link.click();
}
