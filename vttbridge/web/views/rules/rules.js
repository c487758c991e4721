/** The Rules tab: where to start and the handout, then the options, tried before they are saved. */

/** @import {RulesReport} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */
/** @import {Proposal} from "./proposal.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { rich, t, tn } from "../../language.js";
import { headline, oddsCharts } from "./odds-chart.js";
import { fileContents, ownNames, ruleFileButtons } from "./rule-file.js";
import { changedOptions, optionGroups } from "./rule-options.js";
import { cookbook, presets } from "./starts.js";

/**
 * @param {Session} session
 * @param {Proposal} proposal
 */
export function rulesTab(session, proposal) {
  return (/** @type {Table} */ { isGm }) => {
    const inForce = session.rulebook;
    if (!inForce) return h("p.quiet", {}, t("Loading…"));
    if (!isGm) return h("div.narrow", {}, handout(inForce, false));
    const proposed = proposal.report;
    const shown = proposed ?? inForce;
    return h(
      "div.rules-tab",
      {},
      h(
        "section.panel.start",
        {},
        presets(proposal, shown),
        cookbook(proposal, inForce, shown),
        ruleFileButtons(session, proposal, shown),
        fileContents(proposal, shown),
      ),
      handout(shown, proposed !== undefined),
      h(
        "section.panel.options",
        {},
        h("h2.caption", {}, t("House rules")),
        optionGroups(proposal, inForce, shown),
      ),
      proposal.edits &&
        h("div.review", {}, button(t("Review and save"), review, { "data-look": "primary" })),
      decision(proposal, inForce),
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
    h("h2.caption", {}, isProposed ? t("In plain words, once you save") : t("In plain words")),
    list(handout),
  );
}

/**
 * @param {Proposal} proposal
 * @param {RulesReport} inForce
 */
function decision(proposal, inForce) {
  const { edits, report: proposed, problem, isTried, isOvertaken } = proposal;
  const canSave = proposed && isTried && !problem;
  const file = edits?.file && h("bdi", {}, edits.file.name);
  return h(
    "section.panel.stack.decision",
    { id: "decision", tabindex: -1, "aria-label": t("What the rules do") },
    h("p.headline", { role: "status" }, headline(inForce, proposed)),
    file && h("p.quiet", {}, rich("From {file}, not yet saved.", { file })),
    h("p.complaint", { role: "alert" }, problem),
    isOvertaken &&
      h(
        "p.effects",
        { "data-tone": "warning" },
        t("The rules were changed elsewhere after you began. See below what saving changes now."),
      ),
    canSave && [changes(inForce, proposed), effects(proposed)],
    h(
      "div.buttons",
      {},
      button(t("Save rules"), () => proposal.save(), {
        "data-look": "primary",
        disabled: !canSave,
      }),
      button(t("Discard"), () => proposal.discard(), { disabled: !edits }),
    ),
    oddsCharts(inForce, proposed),
  );
}

/**
 * @param {RulesReport} inForce
 * @param {RulesReport} proposed
 */
function changes(inForce, proposed) {
  const [was, next] = [ownNames(inForce), ownNames(proposed)];
  const lines = [
    ...next.filter((name) => !was.includes(name)).map((name) => t("{name} is added.", { name })),
    ...was.filter((name) => !next.includes(name)).map((name) => t("{name} is removed.", { name })),
    ...changedOptions(inForce, proposed),
  ];
  return (
    lines.length > 0 && h("div.effects", {}, h("h2.caption", {}, t("Changes")), list(lines, 0))
  );
}

/** @param {RulesReport} proposed */
function effects({ effects = [] }) {
  const count = effects.length;
  if (!count) return h("p.quiet", {}, t("Saving this changes no creature."));
  const title = tn(
    "Saving this changes {count} creature",
    "Saving this changes {count} creatures",
    {
      count,
    },
  );
  const lines = effects.map(({ text }) => text);
  return h("div.effects", { "data-tone": "warning" }, h("h2.caption", {}, title), list(lines, 0));
}

/**
 * @param {string[]} lines
 * @param {number} [tabindex] For one that scrolls.
 */
function list(lines, tabindex) {
  const items = lines.map((line) => h("li", {}, line));
  return h("ul.handout", { tabindex }, items);
}

/** On a phone, the chart is below the form. */
function review() {
  const decision = document.getElementById("decision");
  decision?.focus({ preventScroll: true });
  decision?.scrollIntoView();
}
