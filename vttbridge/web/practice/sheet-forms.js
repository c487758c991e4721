/** Adding a character to the practice table, and changing one. */

/** @import {Feature, State} from "../../browser/frames.js" */
/** @import {PracticeTabletop} from "./tabletop.js" */

import { button, field, form, select, wholeNumber } from "../controls.js";
import { h } from "../dom.js";
import { nameOf } from "../words.js";
import { sheetOf } from "./tabletop.js";

export const MOST_HP = 9999;

/** @type {Record<Feature, string>} */
const FEATURES = {
  relentless_endurance: "Relentless Endurance",
  death_ward: "Death Ward",
  undead_fortitude: "Undead Fortitude",
};

/** @param {PracticeTabletop} tabletop */
export function newCharacterForm(tabletop) {
  /**
   * @param {FormData} fields
   * @param {HTMLFormElement} element
   */
  async function add(fields, element) {
    const basics = basicsIn(fields);
    const isAdded = await tabletop.add({
      ...basics,
      hp: basics.max_hp,
      kind: fields.get("kind") === "npc" ? "npc" : "pc",
      con_save: Number(fields.get("con_save")),
      features: /** @type {Feature[]} */ (fields.getAll("feature")),
    });
    if (isAdded) element.reset();
  }

  /** @type {Array<[string, string]>} */
  const kinds = [
    ["pc", "Player character"],
    ["npc", "NPC"],
  ];
  const features = Object.entries(FEATURES).map(([value, label]) =>
    h("label.tick", {}, h("input", { type: "checkbox", name: "feature", value }), label),
  );
  return form(
    "form.inline.new-character",
    add,
    basicFields(),
    field("Con save", wholeNumber(-20, 20, { name: "con_save", placeholder: 0 })),
    field("Kind", select(kinds, { name: "kind" })),
    h("div.buttons", {}, features, h("button", { "data-look": "primary" }, "Add")),
  );
}

/**
 * @param {PracticeTabletop} tabletop
 * @param {State} state
 */
export function sheetForm(tabletop, state) {
  const question = `Remove ${nameOf(state)} from the table? Undo cannot bring them back.`;
  return form(
    "form.inline.sheet",
    (fields) => tabletop.edit(state.id, basicsIn(fields)),
    basicFields(state),
    h(
      "div.buttons",
      {},
      h("button", {}, "Save sheet"),
      button("Remove", () => confirm(question) && tabletop.remove(state.id), {
        "data-look": "danger",
      }),
    ),
  );
}

/** @param {State} [state] */
function basicFields(state) {
  const { name, max_hp: max } = state ? sheetOf(state) : {};
  const naming = { name: "name", value: name, required: true, maxlength: 256, pattern: ".*\\S.*" };
  return [
    field("Name", h("input", naming)),
    field("Max HP", wholeNumber(1, MOST_HP, { name: "max_hp", value: max, required: true })),
  ];
}

/** @param {FormData} fields */
function basicsIn(fields) {
  return { name: String(fields.get("name")).trim(), max_hp: Number(fields.get("max_hp")) };
}
