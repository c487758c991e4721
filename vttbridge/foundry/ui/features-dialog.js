/** What the module found on whom and why, with the doubts first. */

/** @import {Entry} from "../actors/survey.js" */

import { isCreature } from "../actors/creatures.js";
import { traitsOf } from "../actors/features.js";
import { everyone, survey } from "../actors/survey.js";
import { element, say } from "../core/text.js";
import { Dialog } from "./dialog.js";
import { drawEntry, drawTrait } from "./feature-entry.js";

const SECTIONS = /** @type {const} */ (["doubts", "answered", "found", "others"]);
const MOST_IN_A_SECTION = 100;

export class FeaturesDialog extends Dialog {
  static DEFAULT_OPTIONS = {
    id: "vttbridge-features",
    window: { title: "VTTBRIDGE.Features.Title", icon: "fa-solid fa-list-check", resizable: true },
    position: { width: 620 },
  };

  /** @type {{actor?: Actor5e, doubt?: string}} One sheet, or the one item that a card names. */
  focus = {};

  /** @param {FeaturesDialog["focus"]} focus */
  static async show(focus) {
    const open = foundry.applications.instances.get(FeaturesDialog.DEFAULT_OPTIONS.id);
    const dialog = open instanceof FeaturesDialog ? open : new FeaturesDialog();
    await Object.assign(dialog, { focus }).render({ force: true });
    dialog.element.querySelector("select")?.focus();
  }

  async _renderHTML() {
    const { actor, doubt } = this.focus;
    const actors = actor ? [actor] : everyone();
    const read = () =>
      survey(actors, doubt ? [doubt] : []).filter(({ key }) => !doubt || key === doubt);
    let entries = read();
    const [list, saved] = [element("div", { className: "entries" }), element("output")];
    const search = Object.assign(document.createElement("input"), {
      type: "search",
      oninput: () => draw(),
    });

    /** @param {Entry} entry */
    function onSaved({ key, thing }) {
      entries = read();
      draw();
      saved.value = say("Features.Saved", { item: thing.name });
      const next = ["[data-section=doubts] select", `[data-key="${key}"] select`];
      (next.map((one) => list.querySelector(one)).find(isSelect) ?? search).focus();
    }

    function draw() {
      const words = search.value.toLocaleLowerCase().split(/\s+/).filter(Boolean);
      const fits = (/** @type {string[]} */ ...names) =>
        words.every((word) => names.join(" ").toLocaleLowerCase().includes(word));
      const isNarrow = Boolean(actor || doubt) || words.length > 0;
      const sections = SECTIONS.filter((name) => name !== "others" || isNarrow).map((name) => {
        const listed = entries.filter(
          ({ section, thing, holders }) => section === name && fits(thing.name, ...holders),
        );
        const rows = listed.slice(0, MOST_IN_A_SECTION).map((entry) => drawEntry(entry, onSaved));
        const traits =
          name === "found" && !doubt ? drawTraits(actors.filter((one) => fits(one.name))) : [];
        return drawSection(name, [...rows, ...traits], listed.length - rows.length, isNarrow);
      });
      list.replaceChildren(...sections.flat());
      if (!list.firstChild) list.append(element("p", {}, say("Features.NoMatch")));
    }

    draw();
    const everything = element(
      "button",
      { type: "button", onclick: () => FeaturesDialog.show({}) },
      say("Features.Everything"),
    );
    const hint = actor ? say("Features.HintFor", { name: actor.name }) : say("Features.Hint");
    return element(
      "div",
      { className: "standard-form" },
      element("p", { className: "hint" }, hint),
      element("label", { hidden: Boolean(doubt) }, say("Features.Search"), search),
      list,
      saved,
      ...(actor || doubt ? [element("footer", { className: "form-footer" }, everything)] : []),
    );
  }
}

export function offerFeaturesOnSheets() {
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    if (!game.user.isGM || !isCreature(actor)) return;
    const control = {
      action: "vttbridgeFeatures",
      icon: FeaturesDialog.DEFAULT_OPTIONS.window.icon,
      label: "VTTBRIDGE.Features.Title",
      onClick: () => FeaturesDialog.show({ actor }),
    };
    controls.push(control);
  });
}

/**
 * @param {Entry["section"]} name
 * @param {HTMLElement[]} rows
 * @param {number} more How many were left out.
 * @param {boolean} isNarrow
 */
function drawSection(name, rows, more, isNarrow) {
  if (rows.length === 0 && (name !== "doubts" || isNarrow)) return [];
  const section = element(
    "section",
    {},
    element("h4", {}, say(`Features.Section.${name}`, { count: rows.length + more })),
    rows.length > 0 ? element("ul", {}, ...rows) : element("p", {}, say("Features.NoDoubts")),
    more > 0 ? element("p", {}, say("Features.More", { count: more })) : "",
  );
  section.dataset.section = name;
  return [section];
}

/** @param {Actor5e[]} actors */
function drawTraits(actors) {
  const pairs = actors.flatMap((actor) => traitsOf(actor).map(({ id }) => ({ id, actor })));
  return [...new Set(pairs.map(({ id }) => id))].map((id) =>
    drawTrait(id, new Set(pairs.filter((pair) => pair.id === id).map(({ actor }) => actor.name))),
  );
}

/** @param {Element | null} found */
function isSelect(found) {
  return found instanceof HTMLSelectElement;
}
