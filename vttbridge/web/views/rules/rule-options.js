/** The options as a form, made from the sidecar's own list of them. */

/** @import {OptionForm, RulesReport} from "../../../browser/frames.js" */
/** @import {Proposal} from "./proposal.js" */

import { select } from "../../controls.js";
import { h } from "../../dom.js";
import { t, tn } from "../../language.js";

/**
 * A group starts open if the table has a house rule in it.
 * @param {Proposal} proposal
 * @param {RulesReport} inForce
 * @param {RulesReport} shown
 */
export function optionGroups(proposal, inForce, shown) {
  return [...Map.groupBy(shown.options, ({ group }) => group)].map(([group, options]) => {
    /** @param {RulesReport} report */
    const countIn = (report) =>
      options.filter(({ name }) => report.house_rules?.includes(name)).length;
    const count = countIn(shown);
    return h(
      "details.option-group",
      { key: options[0]?.name, open: countIn(inForce) > 0 },
      h(
        "summary",
        {},
        group,
        count > 0 &&
          h("span.quiet", {}, " · ", tn("{count} house rule", "{count} house rules", { count })),
      ),
      options.map((option) => optionRow(option, proposal, formerly(option, inForce))),
    );
  });
}

/**
 * Each option that saving would change, in words.
 * @param {RulesReport} inForce
 * @param {RulesReport} proposed
 */
export function changedOptions(inForce, proposed) {
  return proposed.options.flatMap((option) => {
    const was = formerly(option, inForce);
    const words = { option: option.label ?? option.name, value: chosen(option), was: was ?? "" };
    return was ? [t("{option}: {value} (was {was})", words)] : [];
  });
}

/**
 * @param {OptionForm} option
 * @param {Proposal} proposal
 * @param {string} [was]
 */
function optionRow({ name, label, help, choices, labels, unused, value }, proposal, was) {
  const id = `option-${name}`;
  const named = choices.map((choice, index) => [String(choice), labels?.[index] ?? ""]);
  const control = select(named, {
    id,
    ".value": (!unused && proposal.edits?.values[name]) || String(value),
    disabled: Boolean(unused),
    "aria-describedby": `${id}-help`,
    onchange: ({ target }) => proposal.set(name, target.value),
  });
  return h(
    "div.option",
    { key: name, id: `${id}-row`, "data-keeps-place": true },
    h(
      "div",
      {},
      h("label", { for: id }, label),
      was && h("span.badge", { "data-tone": "prompt" }, t("was {value}", { value: was })),
    ),
    control,
    h("p.quiet", { id: `${id}-help` }, unused ?? help),
  );
}

/**
 * The choice that is in force, if it is another.
 * @param {OptionForm} option
 * @param {RulesReport} inForce
 */
function formerly({ name, value, unused }, inForce) {
  const now = inForce.options.find((option) => option.name === name);
  return now && !unused && now.value !== value ? chosen(now) : undefined;
}

/** @param {OptionForm} option */
function chosen({ choices, labels, value }) {
  return labels?.[choices.indexOf(value)] ?? String(value);
}
