/** Ways into the other tables, and the other views of this one, that the browser has keys for. */

import { button } from "../../controls.js";
import { otherKeys } from "../../credentials.js";
import { h } from "../../dom.js";

export function otherKeyList() {
  const items = otherKeys().map(({ href, isGm, table, forget }) => {
    const role = isGm ? "as its GM" : "as a viewer";
    return h(
      "li",
      { key: href },
      h("a", { href }, "Open ", h("bdi", {}, table), ` ${role}`),
      button("Forget", forget, { "aria-label": `Forget ${table} ${role}` }),
    );
  });
  return items.length > 0 && h("ul.other-keys", { "aria-label": "Kept in this browser" }, items);
}
