/** Ways into the other tables, and the other views of this one, that the browser has keys for. */

import { button } from "../../controls.js";
import { otherKeys } from "../../credentials.js";
import { h } from "../../dom.js";
import { rich, t } from "../../language.js";

export function otherKeyList() {
  const items = otherKeys().map(({ href, isGm, table, forget }) => {
    const named = { table: h("bdi", {}, table) };
    const open = isGm
      ? rich("Open {table} as its GM", named)
      : rich("Open {table} as a viewer", named);
    const label = isGm
      ? t("Forget {table} as its GM", { table })
      : t("Forget {table} as a viewer", { table });
    return h(
      "li",
      { key: href },
      h("a", { href }, open),
      button(t("Forget"), forget, { "aria-label": label }),
    );
  });
  return items.length > 0 && h("ul.other-keys", { "aria-label": t("Kept in this browser") }, items);
}
