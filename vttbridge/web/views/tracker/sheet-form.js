/** A creature's sheet, as a form: for adding some, and for changing one. */

/** @import {Sheet, State} from "../../../browser/frames.js" */
/** @import {Child} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { newId } from "../../../browser/ids.js";
import { button, field, form, select, tick, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { nameOf, SAVES } from "../../words.js";
import { MOST_HP } from "../table/hit-form.js";

const MOST_ADDED = 50;
const OTHER_SAVES = [...SAVES].filter(([ability]) => ability !== "con");
const IMMUNITIES = {
  exhaustion: t("Immune to exhaustion"),
  prone: t("Immune to prone"),
  unconscious: t("Immune to unconscious"),
};
const ROLLS = { normal: t("One die"), advantage: t("Advantage"), disadvantage: t("Disadvantage") };
const DICE = "\\s*([+\\-]?\\s*d([2-9]|1\\d|20)\\s*){0,4}";

/**
 * @param {Session} session
 * @param {Table} table
 */
export function newSheetForm(session, table) {
  return form(
    "form.drawer",
    async (fields, element) => {
      const sheet = sheetIn(fields);
      const stem = `${Date.now()}-${newId().slice(0, 4)}`; // Ids sort in the order of joining.
      const creatures = Array.from({ length: Number(fields.get("count")) }, (_, index) => ({
        ...sheet,
        id: `${stem}-${String(index).padStart(2, "0")}`,
        hp: sheet.max_hp,
      }));
      const what = t("Add {name}", { name: sheet.name });
      if (!(await session.send({ type: "sync", creatures }, what))) return;
      session.sender.repeatAnswer();
      element.reset();
      element.querySelector("input")?.focus();
    },
    h(
      "div.fields",
      {},
      mainFields({}),
      number(t("How many"), "count", 1, 1, MOST_ADDED, true),
      number(t("Initiative"), "initiative"),
    ),
    h("details", {}, h("summary", {}, t("Saves and features")), otherFields({}, table)),
    h("div.buttons", {}, h("button", { "data-look": "primary" }, t("Add"))),
  );
}

/** @param {Session} session */
export function sheetEditor(session) {
  /** @type {Sheet | undefined} The one being edited, as it was when its form was opened. */
  let opened;

  /** @param {string} id */
  function open(id) {
    return session.attempt(async () => {
      const { creatures } = await session.link.ask({ type: "get_sheets" });
      opened = creatures.find((sheet) => sheet.id === id);
    });
  }

  function close() {
    opened = undefined;
  }

  /**
   * @param {State} state
   * @param {Table} table
   */
  function editor(state, table) {
    // A box that the GM has not typed in follows the fight, so saving takes back no hit.
    const { id, hp, temp_hp: temporary } = state.shown ?? state;
    return form(
      "form.drawer",
      async (fields) => {
        const sheet = sheetIn(fields);
        const creatures = [{ ...sheet, id, hp: Math.min(Number(fields.get("hp")), sheet.max_hp) }];
        const what = t("Save the sheet of {name}", { name: nameOf(state) });
        if (await session.send({ type: "sync", creatures, seen: table.seq }, what)) close();
      },
      h(
        "div.fields",
        {},
        mainFields({ ...opened }),
        number(t("HP"), "hp", hp, 0, MOST_HP, true),
        number(t("Temporary HP"), "temp_hp", temporary, 0, MOST_HP),
      ),
      otherFields({ ...opened }, table),
      h("div.buttons", {}, h("button", { "data-look": "primary" }, t("Save sheet"))),
    );
  }

  return (/** @type {State} */ state, /** @type {Table} */ table) => {
    const { id } = state;
    const isOpen = opened?.id === id;
    const remove = () => session.command("remove", { selected: [id] });
    return [
      h(
        "div.buttons",
        {},
        button(t("Edit sheet"), isOpen ? close : () => open(id), {
          "aria-expanded": String(isOpen),
        }),
        button(t("Remove"), remove, { "data-look": "danger" }),
      ),
      isOpen && editor(state, table),
    ];
  };
}

/** @param {Partial<Sheet>} sheet */
function mainFields(sheet) {
  const naming = { name: "name", required: true, maxlength: 256, pattern: ".*\\S.*" };
  const kinds = Object.entries({ pc: t("PC"), npc: t("NPC") });
  return [
    field(t("Name"), h("input", { ...naming, value: sheet.name })),
    number(t("Max HP"), "max_hp", sheet.max_hp ?? undefined, 1, MOST_HP, true),
    field(t("Kind"), select(kinds, { name: "kind" }, sheet.kind)),
    number(t("Constitution save"), "con_save", sheet.con_save),
  ];
}

/**
 * @param {Partial<Sheet>} sheet
 * @param {Table} table
 */
function otherFields(sheet, table) {
  const { bonus, dice = [], roll } = sheet.death_save ?? {};
  const extraDice = h("input", {
    name: "dice",
    value: dice.map((sides) => `${sides < 0 ? "-" : "+"}d${Math.abs(sides)}`).join(" "),
    pattern: DICE,
    placeholder: "+d4 -d4",
    title: t("Dice to add or take away, such as +d4 or -d4"),
  });
  const features = table.featuresHeldBy("sheet").map(({ id, name, text, number: usual }) =>
    h(
      "div.inline",
      { key: id, title: text },
      tick(name, { name: "feature", value: id, checked: sheet.features?.includes(id) }),
      usual !== undefined &&
        wholeNumber(0, MOST_HP, {
          name: `number ${id}`,
          "aria-label": t("Number for {feature}", { feature: name }),
          value: sheet.feature_numbers?.[id],
          placeholder: usual,
        }),
    ),
  );
  return [
    group(t("Death saves"), [
      number(t("Bonus to them"), "bonus", bonus),
      field(t("Extra dice"), extraDice),
      field(t("Rolled with"), select(Object.entries(ROLLS), { name: "roll" }, roll)),
    ]),
    group(
      t("Other saves"),
      OTHER_SAVES.map(([ability, label]) => number(label, ability, sheet.saves?.[ability])),
    ),
    group(t("Features"), features, "div.ticks"),
    group(
      t("Also"),
      [
        tick(t("Makes saves as an NPC"), { name: "makes_saves", checked: sheet.makes_saves }),
        tick(t("Hidden from players"), { name: "hidden", checked: sheet.hidden }),
        ...Object.entries(IMMUNITIES).map(([value, label]) =>
          tick(label, { name: "immune", value, checked: sheet.immune?.includes(value) }),
        ),
      ],
      "div.ticks",
    ),
  ];
}

/**
 * @param {FormData} fields
 * @returns {Omit<Sheet, "id" | "hp"> & {max_hp: number}}
 */
function sheetIn(fields) {
  const features = fields.getAll("feature").map(String);
  /** @type {(names: string[], prefix?: string) => Record<string, number>} */
  const filledIn = (names, prefix = "") =>
    Object.fromEntries(
      names
        .filter((name) => fields.get(prefix + name))
        .map((name) => [name, Number(fields.get(prefix + name))]),
    );
  const dice = [...String(fields.get("dice")).matchAll(/(-?)\s*d(\d+)/g)];
  return {
    name: String(fields.get("name")).trim(),
    kind: fields.get("kind") === "npc" ? "npc" : "pc",
    max_hp: Number(fields.get("max_hp")),
    temp_hp: Number(fields.get("temp_hp")),
    con_save: Number(fields.get("con_save")),
    initiative: filledIn(["initiative"]).initiative,
    saves: filledIn(OTHER_SAVES.map(([ability]) => ability)),
    death_save: {
      bonus: Number(fields.get("bonus")),
      dice: dice.map(([, sign, sides]) => Number(`${sign}${sides}`)),
      roll: /** @type {"normal"} */ (fields.get("roll")),
    },
    features,
    feature_numbers: filledIn(features, "number "),
    immune: fields.getAll("immune").map(String),
    makes_saves: fields.has("makes_saves"),
    hidden: fields.has("hidden"),
  };
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number} [value]
 */
function number(label, name, value, min = -99, max = 99, required = false) {
  return field(label, wholeNumber(min, max, { name, value, required }), name);
}

/**
 * @param {string} legend
 * @param {Child[]} controls
 */
function group(legend, controls, layout = "div.fields") {
  return h("fieldset", {}, h("legend.caption", {}, legend), h(layout, {}, controls));
}
