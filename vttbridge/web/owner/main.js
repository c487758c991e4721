import { ignoreRepeatedPresses } from "../controls.js";
import { t } from "../language.js";
import { mount } from "../screen.js";
import { restoreTheme } from "../theme.js";
import { ownerPage } from "./page.js";
import { place } from "./place.js";
import { OwnerSession } from "./session.js";

const STORED = "vttbridge:owner";

restoreTheme();
ignoreRepeatedPresses();
document.title = `${t("The owner's page")} · vttbridge`;

// The key leaves the address bar, where a screenshot would show it, and is kept for this tab alone.
addEventListener("hashchange", () => location.reload());
const linked = new URLSearchParams(location.hash.slice(1)).get("key");
if (linked) sessionStorage.setItem(STORED, linked);
history.replaceState(history.state, "", location.pathname);

const session = new OwnerSession(sessionStorage.getItem(STORED));
const followPlace = () => session.show({ also: place()?.table ?? "" });
addEventListener("popstate", followPlace);
followPlace();
mount(ownerPage(session));
