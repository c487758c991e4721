/** The Rules tab: a form made from the sidecar's own list of options, tried before it is saved. */

/** @import {OptionForm, Rules, RulesReport} from "../../browser/frames.js" */
/** @import {Session} from "../session.js" */
/** @import {Table} from "../table.js" */

import { button, select } from "../controls.js";
import { h } from "../dom.js";
import { spelled } from "../words.js";
import { oddsChart } from "./odds-chart.js";

/** @typedef {{preset: string, values: Record<string, string>}} Draft */

/** @param {Session} session */
export function rulesTab(session) {
  /** @type {Draft | undefined} */
  let draft;
  /** @type {{draft: Draft, report: RulesReport} | undefined} The latest draft that was tried. */
  let trial;

  session.follow(async () => {
    const asked = draft;
    if (!asked || trial?.draft === asked) return;
    const report = await session.link.ask({ type: "get_rules", change: wordsOf(asked) });
    if (draft) trial = { draft: asked, report };
  });

  /** @param {Draft | undefined} next */
  function propose(next) {
    draft = next;
    if (next) session.refresh();
    else trial = undefined;
  }

  async function save() {
    const saved = draft;
    if (saved && (await session.command(`rules ${wordsOf(saved)}`)) && draft === saved) {
      session.rulebook = trial?.report;
      propose(undefined);
    }
  }

  /**
   * @param {RulesReport} inForce
   * @param {RulesReport} shown
   */
  function presetPicker(inForce, shown) {
    const choices = shown.presets.map((preset) =>
      h(
        "label.preset",
        {},
        h("input", {
          type: "radio",
          name: "preset",
          ".checked": preset === (draft?.preset ?? inForce.rules.preset),
          onchange: () => propose({ preset, values: {} }),
        }),
        preset,
      ),
    );
    return h(
      "fieldset.presets",
      {},
      h("legend.caption", {}, "Preset"),
      h("div.buttons", {}, choices),
      h("p.quiet", {}, "Picking a preset starts again from its own options."),
    );
  }

  /**
   * @param {OptionForm} option
   * @param {RulesReport} inForce
   * @param {RulesReport} shown
   */
  function optionRow({ name, help, choices, unused }, inForce, shown) {
    const id = `option-${name}`;
    const was = valueIn(inForce.rules, name);
    const value = draft?.values[name] ?? String(valueIn(shown.rules, name));
    const isChanged = !unused && value !== String(was);
    const isPresetOnItsWay = draft !== undefined && draft.preset !== shown.rules.preset;
    const control = select(
      choices.map((choice) => [String(choice), spelled(choice)]),
      {
        id,
        ".value": value,
        disabled: Boolean(unused) || isPresetOnItsWay,
        "aria-describedby": `${id}-help`,
        onchange: ({ target }) => {
          const { preset, values } = draft ?? draftOf(inForce);
          propose({ preset, values: { ...values, [name]: target.value } });
        },
      },
    );
    return h(
      "div.option",
      { key: name },
      h(
        "div",
        {},
        h("label", { for: id }, spelled(name)),
        isChanged && h("span.badge", { "data-tone": "prompt" }, `was ${spelled(was)}`),
      ),
      control,
      h(
        "p.quiet",
        { id: `${id}-help` },
        unused ? `Not in ${shown.rules.preset}: ${unused}.` : help,
      ),
    );
  }

  /**
   * @param {RulesReport} inForce
   * @param {RulesReport} shown
   */
  function decision(inForce, shown) {
    const differs = shown.file !== inForce.file;
    const isTried = trial?.draft === draft;
    return h(
      "div.buttons",
      {},
      button("Save rules", save, { "data-look": "primary", disabled: !differs || !isTried }),
      button("Discard", () => propose(undefined), { disabled: !draft }),
      button("Download rule file", () => download(shown), { disabled: !isTried }),
    );
  }

  return (/** @type {Table} */ { isGm }) => {
    const inForce = session.rulebook;
    if (!inForce) return h("p.quiet", {}, "Loading…");
    const shown = trial?.report ?? inForce;
    const handout = shown.handout.map((line) => h("li", {}, line));
    return h(
      "div.split.rules-tab",
      {},
      h(
        "fieldset.panel",
        { disabled: !isGm, "aria-label": "Rules" },
        presetPicker(inForce, shown),
        shown.options.map((option) => optionRow(option, inForce, shown)),
        draft && h("div.review", {}, button("Review and save", review, { "data-look": "primary" })),
      ),
      h(
        "div.stack",
        {},
        isGm &&
          h(
            "section.panel.stack",
            { id: "decision", tabindex: -1 },
            oddsChart(inForce, shown.file === inForce.file ? undefined : shown),
            decision(inForce, shown),
          ),
        h("section.panel", {}, h("h2.caption", {}, "In plain words"), h("ul.handout", {}, handout)),
      ),
    );
  };
}

/**
 * @param {Rules} rules
 * @param {string} name
 * @returns {import("../../browser/frames.js").Choice}
 */
function valueIn(rules, name) {
  return Reflect.get(rules, name);
}

/**
 * A preset in a `rules` command starts afresh, so a draft names every option that it keeps.
 * @param {RulesReport} report
 * @returns {Draft}
 */
function draftOf({ rules, options }) {
  const used = options.filter(({ unused }) => !unused);
  const values = Object.fromEntries(used.map(({ name }) => [name, String(valueIn(rules, name))]));
  return { preset: rules.preset, values };
}

/** @param {Draft} draft */
function wordsOf({ preset, values }) {
  return [preset, ...Object.entries(values).map((setting) => setting.join("="))].join(" ");
}

/** On a phone, the chart is below the form. */
function review() {
  document.getElementById("decision")?.focus();
}

/** @param {RulesReport} report */
function download({ file, rules }) {
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(file)}`;
  Object.assign(document.createElement("a"), { href, download: `${rules.preset}.toml` }).click();
}
