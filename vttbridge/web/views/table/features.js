/** What a creature holds that acts at 0 HP, and its lasting injuries. The sidecar names them all. */

/** @import {HeldFeature, State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button, field, form, select, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { anyOf, t, tn } from "../../language.js";
import { CONDITIONS, DAMAGE_TYPES } from "../../words.js";

/**
 * Its conditions, but for those that go without saying, and its features.
 * @param {State} state
 * @param {Table} table
 */
export function tags({ status, conditions, features = [] }, table) {
  const isOut = status === "dead" || (status !== "up" && conditions.includes("unconscious"));
  const told = conditions
    .filter((id) => CONDITIONS.has(id) && !(isOut && ["unconscious", "prone"].includes(id)))
    .map((id) => h("li", { key: id, "data-tone": "warning" }, CONDITIONS.get(id)));
  const held = features.map((feature) => {
    const { id, number, spent, count } = feature;
    const remark = [number, useOf(feature, table)].filter(Boolean).join(", ");
    const props = { key: id, title: table.feature(id)?.text, "data-idle": !spent && !count };
    return h(
      "li",
      { ...props, "data-spent": spent },
      table.featureName(id),
      remark && ` (${remark})`,
    );
  });
  const label = t("Conditions and features");
  return told.length + held.length > 0 && h("ul.tags", { "aria-label": label }, told, held);
}

/**
 * @param {HeldFeature} feature
 * @param {Table} table
 */
function useOf({ id, spent, count }, table) {
  if (spent) return t("spent");
  if (!count) return undefined;
  const types = table.feature(id)?.marked_by?.map((type) => DAMAGE_TYPES.get(type) ?? type);
  return types
    ? t("took {types} damage", { types: anyOf(types) })
    : tn("used {count} time", "used {count} times", { count });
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
        t("Feature"),
        select([["", t("Choose one")], ...choices], {
          name: "feature",
          required: true,
          onchange: ({ target }) => picked.set(id, target.value),
        }),
      ),
      feature?.number !== undefined && field(t("Number"), wholeNumber(0, 9999, number)),
      h("button", {}, t("Grant")),
      feature && h("p.quiet.wide", {}, feature.text),
    );
  }

  return (/** @type {State} */ state, /** @type {Table} */ table) => {
    const held = (state.features ?? []).map(({ id, granted }) => {
      const [name, text] = [table.featureName(id), table.feature(id)?.text];
      const revoke = () => session.command(`revoke ${id}`, { selected: [state.id] });
      return h(
        "li",
        { key: id },
        h("p", {}, h("b", {}, `${name}. `), text),
        granted && button(t("Revoke"), revoke, { "aria-label": t("Revoke {name}", { name }) }),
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
      canMend && button(t("Mend"), mend, { "aria-label": t("Mend: {injury}", { injury: text }) }),
    );
  });
  return rows.length > 0 && h("ul.rows", { "aria-label": t("Injuries") }, rows);
}
