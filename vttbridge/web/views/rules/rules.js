/** The Rules tab: the preset and the handout, then the options, tried before they are saved. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Proposal} from "./proposal.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { counted } from "../../words.js";
import { headline, oddsCharts } from "./odds-chart.js";
import { ruleFileButtons } from "./rule-file.js";
import { optionGroups } from "./rule-options.js";

/**
 * @param {Session} session
 * @param {Proposal} proposal
 */
export function rulesTab(session, proposal) {
  /** @param {RulesReport} shown */
  function presets(shown) {
    const { edits } = proposal;
    const choices = shown.presets.map((preset) =>
      h(
        "label.preset",
        {},
        h("input", {
          type: "radio",
          name: "preset",
          ".checked": preset === (edits?.preset ?? shown.rules.preset),
          onclick: () => proposal.replace({ preset, values: {} }),
        }),
        preset,
      ),
    );
    return h(
      "fieldset.presets",
      {},
      h("legend.caption", {}, "Preset"),
      h("div.buttons", {}, choices),
      h("p.quiet", {}, "Picking a preset starts again, with no house rules."),
    );
  }

  /**
   * @param {RulesReport} inForce
   * @param {RulesReport} [proposed]
   */
  function decision(inForce, proposed) {
    const { edits, problem, isTried } = proposal;
    const canSave = proposed && isTried && !problem;
    return h(
      "section.panel.stack.decision",
      { id: "decision", tabindex: -1, "aria-label": "What the rules do" },
      h("p.headline", { role: "status" }, headline(inForce, proposed)),
      edits?.file && h("p.quiet", {}, "From ", h("bdi", {}, edits.file.name), ", not yet saved."),
      h("p.complaint", { role: "alert" }, problem),
      canSave && effects(proposed),
      h(
        "div.buttons",
        {},
        button("Save rules", () => proposal.save(), { "data-look": "primary", disabled: !canSave }),
        button("Discard", () => proposal.replace(), { disabled: !edits }),
      ),
      oddsCharts(inForce, proposed),
    );
  }

  return (/** @type {Table} */ { isGm }) => {
    const inForce = session.rulebook;
    if (!inForce) return h("p.quiet", {}, "Loading…");
    if (!isGm) return h("div.narrow", {}, handout(inForce, false));
    const shown = proposal.report ?? inForce;
    const proposed = shown.file === inForce.file ? undefined : shown;
    return h(
      "div.rules-tab",
      {},
      h("section.panel.start", {}, presets(shown), ruleFileButtons(session, proposal, shown)),
      handout(shown, proposed !== undefined),
      h(
        "section.panel.options",
        {},
        h("h2.caption", {}, "House rules"),
        optionGroups(proposal, inForce, shown),
        proposal.edits &&
          h("div.review", {}, button("Review and save", review, { "data-look": "primary" })),
      ),
      decision(inForce, proposed),
    );
  };
}

/**
 * @param {RulesReport} report
 * @param {boolean} isProposed
 */
function handout({ handout }, isProposed) {
  return h(
    "section.panel.plain-words",
    {},
    h("h2.caption", {}, isProposed ? "In plain words, once you save" : "In plain words"),
    h(
      "ul.handout",
      {},
      handout.map((line) => h("li", {}, line)),
    ),
  );
}

/** @param {RulesReport} proposed */
function effects({ effects = [] }) {
  if (!effects.length) return h("p.quiet", {}, "Saving this changes no creature.");
  return h(
    "div.effects",
    { "data-tone": "warning" },
    h("h2.caption", {}, `Saving this changes ${counted(effects.length, "creature")}`),
    h(
      "ul.handout",
      { tabindex: 0 },
      effects.map(({ text }) => h("li", {}, text)),
    ),
  );
}

/** On a phone, the chart is below the form. */
function review() {
  const decision = document.getElementById("decision");
  decision?.focus({ preventScroll: true });
  decision?.scrollIntoView();
}
