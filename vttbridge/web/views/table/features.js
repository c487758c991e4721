/** What a creature holds that acts at 0 HP, and its lasting injuries. The sidecar names them all. */

/** @import {State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button, field, form, select, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { counted } from "../../words.js";

/**
 * @param {State} state
 * @param {Table} table
 */
export function featureTags({ features = [] }, table) {
  const tags = features.map(({ id, number, spent, count }) => {
    const { name, text } = table.feature(id);
    const remarks = [number, spent && "spent", count && !spent && `used ${counted(count, "time")}`];
    const remark = remarks.filter(Boolean).join(", ");
    return h("li", { key: id, title: text, "data-spent": spent }, name, remark && ` (${remark})`);
  });
  return tags.length > 0 && h("ul.features", { "aria-label": "Features" }, tags);
}

/** @param {Session} session */
export function featureEditor(session) {
  /** @type {Map<string, string>} The feature that is picked on each card. */
  const picked = new Map();

  /**
   * @param {State} state
   * @param {Table} table
   */
  function grantForm({ id }, table) {
    const known = table.featuresHeldBy("sheet");
    const feature = known.find((each) => each.id === picked.get(id));
    const choices = known.map((each) => [each.id, each.name]);
    const number = { name: "number", placeholder: feature?.number };
    return form(
      "form.inline",
      (fields, element) => {
        const given = fields.get("number") ? `=${Number(fields.get("number"))}` : "";
        session.command(`grant ${fields.get("feature")}${given}`, { selected: [id] });
        picked.delete(id);
        element.reset();
      },
      field(
        "Feature",
        select([["", "Choose one"], ...choices], {
          name: "feature",
          required: true,
          onchange: ({ target }) => picked.set(id, target.value),
        }),
      ),
      feature?.number !== undefined && field("Number", wholeNumber(0, 9999, number)),
      h("button", {}, "Grant"),
      feature && h("p.quiet.wide", {}, feature.text),
    );
  }

  return (/** @type {State} */ state, /** @type {Table} */ table) => {
    const held = (state.features ?? []).map(({ id, granted }) => {
      const { name, text } = table.feature(id);
      const revoke = () => session.command(`revoke ${id}`, { selected: [state.id] });
      return h(
        "li",
        { key: id },
        h("p", {}, h("b", {}, `${name}. `), text),
        granted && button("Revoke", revoke, { "aria-label": `Revoke ${name}` }),
      );
    });
    return [held.length > 0 && h("ul.rows", {}, held), grantForm(state, table)];
  };
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {boolean} canMend
 */
export function injuries(session, { id, injuries = [] }, canMend) {
  const rows = injuries.map((text, index) => {
    const mend = () => session.command(`mend ${index + 1}`, { selected: [id] });
    return h(
      "li",
      { "data-tone": "warning" },
      icon("injury"),
      h("p", { dir: "auto" }, text),
      canMend && button("Mend", mend, { "aria-label": `Mend: ${text}` }),
    );
  });
  return rows.length > 0 && h("ul.rows", { "aria-label": "Injuries" }, rows);
}
