/** The first step: a preset and a name, which make the table. */

/** @import {Greeting, Preset} from "./frames.js" */
/** @import {OwnerSession} from "./session.js" */

import { field, form } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../language.js";

/** The rest of what is said of a preset comes from its rules. */
const SUMMARIES = new Map([
  [
    "standard",
    t("Plain 5e death saves on a bare d20. It ignores bonuses, such as Bless or a paladin's aura."),
  ],
  [
    "srd-2014",
    t("What Foundry's dnd5e plays under the 2014 rules. Bonuses count on a death save."),
  ],
  [
    "srd-2024",
    t(
      "What Foundry's dnd5e plays under the 2024 rules, with their gentler knock-out. Bonuses count.",
    ),
  ],
  [
    "deadlier",
    t(
      "A harsher variant. You keep acting at 0 HP, but each drop and each failed save costs a level of exhaustion, and the fourth kills.",
    ),
  ],
]);

/**
 * @param {OwnerSession} session
 * @param {(name: string) => unknown} onMade
 */
export function rulesStep(session, onMade) {
  let picked = "";

  /** @param {FormData} fields */
  async function make(fields) {
    const name = String(fields.get("name")).trim();
    if (await session.do({ type: "create", name, rules: picked })) onMade(name);
  }

  /** @param {Preset} preset */
  function choice({ name, handout }) {
    const onchange = () => {
      picked = name;
    };
    const props = { type: "radio", name: "rules", required: true, ".checked": name === picked };
    return h(
      "label.choice.card",
      { key: name },
      h("input", { ...props, onchange }),
      h("span", {}, h("strong", {}, name), ` ${SUMMARIES.get(name) ?? handout[0]}`),
    );
  }

  /**
   * @param {Greeting} server
   * @param {boolean} isFirst
   */
  return ({ presets }, isFirst) => {
    const { handout } = presets.find(({ name }) => name === picked) ?? {};
    const name = { name: "name", required: true, maxlength: 100, value: isFirst && "my-table" };
    return form(
      "form.stack",
      make,
      h("fieldset.choices", { "aria-label": t("Rules") }, presets.map(choice)),
      handout &&
        h(
          "details",
          {},
          h(
            "summary",
            {},
            t("All of {preset}, as you would tell your players", { preset: picked }),
          ),
          handout.map((paragraph) => h("p", {}, paragraph)),
        ),
      h(
        "div.inline",
        {},
        field(t("Table name"), h("input", name)),
        h("button", { "data-look": "primary" }, t("Make the table")),
      ),
    );
  };
}
