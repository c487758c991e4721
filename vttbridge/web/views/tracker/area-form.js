/** One amount for several creatures, as from a fireball or a mass healing. */

/** @import {Session} from "../../session.js" */
/** @import {Table} from "../../table.js" */

import { field, form, select, wholeNumber } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { nameOf } from "../../words.js";
import { details, detailsIn, MOST_HP } from "../table/hit-form.js";

const SHARES = [
  ["0", t("Not caught")],
  ["1", t("Full")],
  ["0.5", t("Half")],
];

/**
 * @param {Session} session
 * @param {Table} table
 * @param {() => void} close
 */
export function areaForm(session, table, close) {
  const living = table.inTurnOrder.filter((state) => (state.shown ?? state).status !== "dead");

  /** @param {FormData} fields */
  async function deal(fields) {
    const verb = String(fields.get("deal"));
    /** @param {string} id */
    const amountFor = (id) =>
      Math.floor(Number(fields.get(`share ${id}`)) * Number(fields.get("amount")));
    const clauses = [
      ...Map.groupBy(
        living.map(({ id }) => id),
        amountFor,
      ),
    ]
      .filter(([amount]) => amount > 0)
      .map(([amount, ids]) => [ids.join(", "), amount, ...detailsIn(fields, verb)].join(" "));
    if (!clauses.length) return session.warn(t("Choose Full or Half for someone first."));
    const answer = await session.command(`${verb} ${clauses.join("; ")}`, {
      what: t("Hit several"),
    });
    return answer && close();
  }

  const amount = wholeNumber(1, MOST_HP, { name: "amount", required: true });
  return form(
    "form.drawer",
    deal,
    h("div.inline", {}, field(t("Amount"), amount), h("div.hit-details", {}, details(table))),
    h(
      "div.fields",
      {},
      living.map((state) =>
        field(nameOf(state), select(SHARES, { name: `share ${state.id}` }), state.id),
      ),
    ),
    h(
      "div.buttons",
      {},
      h("button", { name: "deal", value: "hit", "data-look": "primary" }, t("Hit them")),
      h("button", { name: "deal", value: "heal" }, t("Heal them")),
    ),
  );
}
