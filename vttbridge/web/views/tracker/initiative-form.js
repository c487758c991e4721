/** Everyone's initiative, in one form. */

/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { field, form, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { nameOf } from "../../words.js";

/**
 * @param {Session} session
 * @param {Table} table
 * @param {() => void} close
 */
export function initiativeForm(session, table, close) {
  const living = table.creatures.filter((state) => (state.shown ?? state).status !== "dead");
  const boxes = living.map((state) =>
    field(
      nameOf(state),
      wholeNumber(-99, 99, { name: state.id, value: state.initiative }),
      state.id,
    ),
  );
  return form(
    "form.drawer",
    async (fields) => {
      const edits = living.flatMap(({ id, initiative }) => {
        const typed = fields.get(id) ? Number(fields.get(id)) : undefined;
        return typed === initiative ? [] : `${id} ${typed ?? "none"}`;
      });
      const what = t("Set the order");
      if (!edits.length || (await session.command(`init ${edits.join("; ")}`, { what }))) close();
    },
    h("div.fields", {}, boxes),
    h("div.buttons", {}, h("button", { "data-look": "primary" }, t("Set the order"))),
  );
}
