/** The tracker's controls for the whole table: combat, time and the party. Each sends a command. */

/** @import {Child, Props} from "../../dom.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { button } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { afterDrawing } from "../../screen.js";
import { gameTime } from "../../words.js";
import { areaForm } from "./area-form.js";
import { initiativeForm } from "./initiative-form.js";
import { newSheetForm } from "./sheet-form.js";

/** @typedef {(session: Session, table: Table, close: () => void) => Child} Drawer */

/** @param {Session} session */
export function toolbar(session) {
  /** @type {Drawer | undefined} */
  let drawer;
  /** On a phone, the controls are put away until they are wanted. */
  let isUnfolded = false;

  function putAway() {
    drawer = undefined;
    isUnfolded = false;
  }

  /**
   * @param {string} label
   * @param {Drawer} own
   */
  function opener(label, own) {
    const toggle = () => {
      drawer = drawer === own ? undefined : own;
      isUnfolded = true;
      afterDrawing(() => document.getElementById("drawer")?.querySelector("input")?.focus());
    };
    return button(label, toggle, { "aria-expanded": String(drawer === own) });
  }

  /**
   * @param {string} label
   * @param {string} command
   * @param {Props} props
   */
  function sends(label, command, props = {}) {
    return button(label, () => session.command(command), props);
  }

  /** @param {Table} table */
  function creatures(table) {
    const selected = table.creatures
      .filter((state) => state.kind === "npc" && (state.shown ?? state).status === "dead")
      .map(({ id }) => id);
    const remove = () => session.command("remove", { selected });
    return [
      opener(t("Add creatures"), newSheetForm),
      button(t("Remove dead NPCs"), remove, { disabled: !selected.length }),
      !table.isPractice && sends(t("Stop running the fight here"), "tracker off"),
    ];
  }

  return (/** @type {Table} */ table) => {
    const isCombat = Boolean(table.tracker?.round);
    const isOpen = isUnfolded || !table.creatures.length;
    const time = gameTime(table.clock ?? 0);
    const repeats = { disabled: isCombat, "data-repeats": true };
    const fold = () => {
      if (isUnfolded) putAway();
      else isUnfolded = true;
    };
    return h(
      "div.panel.toolbar",
      {
        id: "toolbar",
        tabindex: -1,
        role: "group",
        "aria-label": t("Tracker"),
        "data-open": isOpen,
      },
      button([t("Combat, time and creatures"), h("small", {}, time)], fold, {
        "data-look": "more",
        "aria-expanded": String(isOpen),
      }),
      cluster(t("Combat"), [
        opener(t("Initiative"), initiativeForm),
        opener(t("Hit several"), areaForm),
        sends(t("End combat"), "end", { disabled: !isCombat }),
      ]),
      cluster(time, [
        sends(t("+10 min"), "wait 10 min", repeats),
        sends(t("+1 hour"), "wait 1 h", repeats),
        sends(t("Short rest"), "rest short", { disabled: isCombat }),
        sends(t("Long rest"), "rest long", { disabled: isCombat }),
      ]),
      cluster(t("Creatures"), creatures(table)),
      drawer && h("div.wide", { key: drawer.name, id: "drawer" }, drawer(session, table, putAway)),
    );
  };
}

/**
 * For any table that is paired with no game.
 * @param {Session} session
 * @param {Table} table
 */
export function trackerOffer(session, { isGm, world, isPractice }) {
  const isFree = isGm && (world === undefined || isPractice) && session.hasTabletop === false;
  return (
    isFree &&
    h(
      "div.panel.offer",
      {},
      h("p", {}, t("Playing with no virtual tabletop? This page can track the whole fight.")),
      button(t("Run the fight here"), () => session.command("tracker on")),
    )
  );
}

/**
 * @param {string} caption
 * @param {Child[]} controls
 */
function cluster(caption, controls) {
  return h("div.cluster", {}, h("p.caption", {}, caption), h("div.buttons", {}, controls));
}
