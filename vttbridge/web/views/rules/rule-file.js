/** Loading a rule file to try it, and downloading one. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Proposal} from "./proposal.js" */
/** @import {Session} from "../../session.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";

const LONGEST_FILE = 32_000;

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
      proposal.replace({ file: { name: file.name, text }, values: {} });
    } catch (error) {
      session.warn(`${file.name} was not loaded. ${/** @type {Error} */ (error).message}`);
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
    button("Load rule file", choose),
    button("Download rule file", () => download(shown), { disabled: !isUpToDate }),
  );
}

/** @param {File} file */
async function textOf(file) {
  const text = await file
    .arrayBuffer()
    .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    .catch(() => Promise.reject(new Error("It is not UTF-8 text. Save it again as UTF-8.")));
  if (!text.trim()) throw new Error("It is empty.");
  // The sidecar would close the link on a frame that is far too long.
  if (text.length > LONGEST_FILE) {
    throw new Error(`A rule file has at most ${LONGEST_FILE.toLocaleString("en")} characters.`);
  }
  return text;
}

/** @param {RulesReport} report */
function download({ file, rules }) {
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(file)}`;
  Object.assign(document.createElement("a"), { href, download: `${rules.preset}.toml` }).click();
}
