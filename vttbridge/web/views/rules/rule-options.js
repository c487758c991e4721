/** The options as a form, made from the sidecar's own list of them. */

/** @import {OptionForm, Rules, RulesReport} from "../../../browser/frames.js" */
/** @import {Proposal} from "./proposal.js" */

import { select } from "../../controls.js";
import { h } from "../../dom.js";
import { counted, spelled } from "../../words.js";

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
      { key: group, open: countIn(inForce) > 0 },
      h(
        "summary",
        {},
        group,
        count > 0 && h("span.quiet", {}, ` · ${counted(count, "house rule")}`),
      ),
      options.map((option) => optionRow(option, proposal, inForce, shown)),
    );
  });
}

/**
 * @param {OptionForm} option
 * @param {Proposal} proposal
 * @param {RulesReport} inForce
 * @param {RulesReport} shown
 */
function optionRow({ name, label, help, choices, labels, unused }, proposal, inForce, shown) {
  const id = `option-${name}`;
  const { edits } = proposal;
  const was = valueIn(inForce.rules, name);
  const value = edits?.values[name] ?? valueIn(shown.rules, name);
  const named = new Map(
    choices.map((choice, index) => [String(choice), labels?.[index] ?? spelled(choice)]),
  );
  const isPresetOnItsWay = edits?.preset !== undefined && edits.preset !== shown.rules.preset;
  const control = select([...named], {
    id,
    ".value": value,
    disabled: (Boolean(unused) && !edits?.values[name]) || isPresetOnItsWay,
    "aria-describedby": `${id}-help`,
    onchange: ({ target }) => proposal.set(name, target.value, was),
  });
  return h(
    "div.option",
    { key: name, id: `${id}-row`, "data-keeps-place": true },
    h(
      "div",
      {},
      h("label", { for: id }, label),
      !unused &&
        value !== was &&
        h("span.badge", { "data-tone": "prompt" }, `was ${named.get(was) ?? was}`),
    ),
    control,
    h("p.quiet", { id: `${id}-help` }, unused ? `Not used here: ${unused}.` : help),
  );
}

/**
 * An option's value, as it is written in a command.
 * @param {Rules} rules
 * @param {string} name
 */
function valueIn(rules, name) {
  return String(Reflect.get(rules, name) ?? "off");
}
