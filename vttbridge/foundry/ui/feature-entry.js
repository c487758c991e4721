/** One item in the features window: what it was read as, and the form that overrules that. */

/** @import {FeatureInfo} from "../../browser/frames.js" */
/** @import {Reading} from "../actors/reader/recognise.js" */
/** @import {Entry} from "../actors/survey.js" */

import { OWN_IDS } from "../actors/features.js";
import { answer, answerFor } from "../actors/reader/answers.js";
import { identityOf } from "../actors/reader/identity.js";
import { LARGEST_NUMBER } from "../actors/reader/numbers.js";
import { FEATURES } from "../actors/reader/table.js";
import { allOf, element, say } from "../core/text.js";
import { bridge } from "../gm/session.js";

const MOST_HOLDERS = 5;
const COMMANDS = [...new Set(FEATURES.filter(({ command }) => command).map(({ id }) => id))];

/**
 * @param {Entry} entry
 * @param {(entry: Entry) => void} onSaved
 */
export function drawEntry(entry, onSaved) {
  const { key, thing, holders, readings } = entry;
  const { text } = identityOf(thing);
  const summary = element("summary", {}, say("Features.Text"));
  const row = element(
    "li",
    {},
    element("strong", {}, thing.name),
    element("p", { className: "hint" }, heldBy(holders)),
    element("p", {}, [...new Set(readings.map(explain))].join(" ")),
    text && element("details", {}, summary, element("p", {}, text)),
    drawForm(entry, onSaved),
  );
  row.dataset.key = key;
  return row;
}

/**
 * A feature that an actor has by its own data, which only its sheet can change.
 * @param {string} id
 * @param {Set<string>} holders
 */
export function drawTrait(id, holders) {
  return element(
    "li",
    {},
    element("strong", {}, nameOf(id)),
    element("p", { className: "hint" }, heldBy(holders)),
    element("p", {}, say("Features.Why.actor")),
  );
}

/**
 * @param {Entry} entry
 * @param {(entry: Entry) => void} onSaved
 */
function drawForm(entry, onSaved) {
  const { thing, readings } = entry;
  const given = answerFor(thing);
  const ariaLabel = say("Features.CountsAs", { item: thing.name });
  const choice = Object.assign(document.createElement("select"), { ariaLabel });
  choice.append(...choices(readings));
  choice.value = given?.is ?? "";
  const number = Object.assign(document.createElement("input"), {
    type: "number",
    min: "1",
    max: `${LARGEST_NUMBER}`,
    required: true,
  });
  const numberLabel = document.createElement("label");
  numberLabel.append(say("Features.Number"), number);
  const rule = element("p", { className: "hint" });
  const chosen = () => catalogue().find(({ id }) => id === choice.value);

  choice.onchange = () => {
    const feature = chosen();
    const found = readings.find(({ row }) => row.id === choice.value)?.number;
    number.value = `${found ?? feature?.number ?? ""}`;
    numberLabel.hidden = number.disabled = feature?.number === undefined;
    rule.textContent = feature?.text ?? "";
    number.dispatchEvent(new Event("input"));
  };
  // The rule is worded for its usual number.
  number.oninput = () => {
    rule.hidden = !number.disabled && number.valueAsNumber !== chosen()?.number;
  };
  choice.dispatchEvent(new Event("change"));

  const save = element(
    "button",
    { ariaLabel: say("Features.SaveFor", { item: thing.name }) },
    say("Features.Save"),
  );
  const form = document.createElement("form");
  form.append(choice, numberLabel, save, rule);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const word = {
      is: choice.value,
      rides: chosen()?.held_by === "hit",
      number: number.disabled ? undefined : number.valueAsNumber,
    };
    await answer(thing, choice.value ? word : undefined);
    onSaved(entry);
  };
  return form;
}

/** @param {Reading[]} readings */
function choices(readings) {
  const option = (/** @type {string} */ value) => element("option", { value }, nameOf(value));
  /**
   * @param {string} name
   * @param {string[]} ids
   */
  const group = (name, ids) =>
    element("optgroup", { label: say(`Features.Group.${name}`) }, ...ids.map(option));
  const held = (/** @type {string} */ by) =>
    catalogue()
      .filter(({ held_by }) => held_by === by)
      .map(({ id }) => id)
      .sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  const isOpen = readings.some(({ row, why }) => row.id === "doubt" && why !== "gm");
  return [
    element("option", { value: "" }, say(isOpen ? "Features.Unanswered" : "Features.AsRead")),
    option("nothing"),
    option("doubt"),
    group("sheet", held("sheet")),
    group("hit", held("hit")),
    group("other", [...COMMANDS, "ends", "pauses", "rage", "wild_shape"]),
  ];
}

/** @param {Reading} reading */
function explain({ row, why, number, like }) {
  if (row.id === "doubt") {
    const key = why === "zero_hp" ? `zero_hp_${row.on}` : why;
    return say(`Features.Doubt.${key}`, { feature: like && nameOf(like) });
  }
  if (row.id === "nothing") return say("Features.Why.nothing");
  const feature = number
    ? say("Features.WithNumber", { feature: nameOf(row.id), number })
    : nameOf(row.id);
  const found = say(`Features.Why.${why}`, { feature });
  return row.on === "effect" && !row.reach ? `${found} ${say("Features.ByEffect")}` : found;
}

/** @param {Set<string>} holders */
function heldBy(holders) {
  const names = [...holders].sort().slice(0, MOST_HOLDERS);
  const count = holders.size - names.length;
  return count > 0
    ? say("Features.OnMany", { names: names.join(", "), count })
    : say("Features.On", { names: allOf(names) });
}

/** @param {string} id */
function nameOf(id) {
  if (OWN_IDS.includes(id) || COMMANDS.includes(id)) return say(`Features.Own.${id}`);
  return catalogue().find((feature) => feature.id === id)?.name ?? id;
}

/**
 * The table's own, with its rule file's. Until the sidecar has been heard, those that can be found.
 * @returns {FeatureInfo[]}
 */
function catalogue() {
  if (bridge?.features.length) return bridge.features;
  const rows = new Map(FEATURES.filter(({ command }) => !command).map((row) => [row.id, row]));
  return [...rows.values()].map(({ id, on, number }) => ({
    id,
    name: id,
    text: "",
    held_by: on === "hit" || on === "use" ? "hit" : "sheet",
    number: number && 1,
  }));
}
