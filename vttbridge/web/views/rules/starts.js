/** What to start from: a preset, or a file of the cookbook. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Proposal} from "./proposal.js" */

import { h } from "../../dom.js";
import { t } from "../../language.js";
import { percent } from "../../words.js";

/**
 * @param {Proposal} proposal
 * @param {RulesReport} shown
 */
export function presets(proposal, shown) {
  const picked = shown.presets.find((name) => name === proposal.edits?.preset);
  const choices = shown.presets.map((preset) =>
    h(
      "label.preset",
      {},
      h("input", {
        type: "radio",
        name: "preset",
        ".checked": preset === (picked ?? shown.rules.preset),
        onclick: () => proposal.startFrom({ preset }),
      }),
      preset,
    ),
  );
  return h(
    "fieldset.presets",
    {},
    h("legend.caption", {}, t("Preset")),
    h("div.buttons", {}, choices),
    h("p.quiet", {}, t("A preset replaces the dying rules. The table's own settings stay.")),
  );
}

/**
 * @param {Proposal} proposal
 * @param {RulesReport} inForce
 * @param {RulesReport} shown
 */
export function cookbook(proposal, { cookbook = [] }, shown) {
  const recipes = cookbook.map(({ name, summary, first_drop, third_drop }) => {
    const odds = { first: percent(first_drop), third: percent(third_drop) };
    return h(
      "button.recipe",
      {
        type: "button",
        key: name,
        "aria-pressed": String(shown.file_name === `${name}.toml`),
        onclick: () => proposal.startFrom({ preset: name }),
      },
      h("b", {}, name),
      h("span", {}, summary),
      h("span.quiet", {}, t("Dies: {first} at a day's first drop, {third} at the third", odds)),
    );
  });
  return h(
    "details.option-group.cookbook",
    {},
    h("summary", {}, t("Start from the cookbook")),
    h(
      "div",
      {},
      h("p.quiet", {}, t("The odds are for one who has its features, unaided and unhurt.")),
      recipes,
    ),
  );
}
