/** What a creature owes, and dice rolled by hand. Each box takes one kind of roll, and no other. */

/** @import {Awaiting, State} from "../../../browser/frames.js" */
/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { form, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { t, tn } from "../../language.js";
import { owedBy } from "../../table.js";
import { rollName } from "../../words.js";
import { answers, extraSave } from "./actions.js";

/**
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 * @param {boolean} isOpen Whether the card shows all that it has.
 */
export function owed(session, state, table, isOpen) {
  const awaiting = owedBy(state);
  if (!awaiting) return undefined;
  const { check, feature, prompt } = awaiting;
  const others = (state.owed ?? 1) - 1;
  /** @param {string} roll */
  const save = (roll) => session.command(`save ${roll}`, { selected: [state.id], prompt });
  return h(
    "div.owed",
    { key: `${check} ${feature}` },
    h(
      "p",
      {},
      feature && h("span", {}, table.featureName(feature)),
      h("b", {}, question(awaiting)),
      others > 0 &&
        h("span", {}, tn("{count} more after it", "{count} more after it", { count: others })),
    ),
    table.isGm &&
      h(
        "div.buttons",
        {},
        answers(session, state),
        check !== "confirm" && dieForm(rollName(awaiting), isOpen, save),
      ),
  );
}

/**
 * The rolls that nobody has asked for.
 * @param {Session} session
 * @param {State} state
 * @param {Table} table
 */
export function otherRolls(session, state, table) {
  const { id, status, verbs = [] } = state;
  const needsAid = !state.down_by && ["dying", "knocked_out"].includes(status);
  return [
    needsAid &&
      table.rules.medicine_dc !== null &&
      labelled(t("Medicine check"), (roll) =>
        session.command(`medicine ${roll}`, { selected: [id] }),
      ),
    verbs.includes("roll") &&
      labelled(t("Extra death save"), (roll) => extraSave(session, state, table, `save ${roll}`)),
  ];
}

/** @param {Awaiting} awaiting */
function question(awaiting) {
  const { check, choice, dc } = awaiting;
  if (check === "confirm") return choice ? t("The player chooses") : t("The GM decides");
  const roll = rollName(awaiting);
  return dc === null ? roll : t("{roll}, DC {dc}", { roll, dc });
}

/**
 * @param {string} name
 * @param {(roll: string) => unknown} send
 */
function labelled(name, send) {
  return h("div.other-roll", { key: name }, h("p", {}, name), dieForm(name, true, send));
}

/**
 * @param {string} name
 * @param {boolean} takesBonus With none given, a save has the sheet's.
 * @param {(roll: string) => unknown} send It gets the die and the bonus, as they would be typed.
 */
function dieForm(name, takesBonus, send) {
  const view = form(
    "form.die",
    (fields, element) => {
      const bonus = Number(fields.get("bonus"));
      const added = fields.get("bonus") ? ` ${bonus < 0 ? "" : "+"}${bonus}` : "";
      send(Number(fields.get("die")) + added);
      element.reset();
    },
    wholeNumber(1, 20, {
      name: "die",
      required: true,
      placeholder: t("d20"),
      "aria-label": t("d20 rolled by hand"),
    }),
    takesBonus &&
      wholeNumber(-99, 99, { name: "bonus", placeholder: t("Bonus"), "aria-label": t("Bonus") }),
    h("button", {}, t("Enter")),
  );
  return h("div", { role: "group", "aria-label": name }, view);
}
