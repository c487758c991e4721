import { PairingError } from "../browser/pairing.js";
import { ignoreRepeatedPresses } from "./controls.js";
import { INCOMPLETE, keepPairing, takePairing } from "./credentials.js";
import { t } from "./language.js";
import { mount } from "./screen.js";
import { Session } from "./session.js";
import { restoreTheme } from "./theme.js";
import { consolePage } from "./views/shell/console.js";
import { gate } from "./views/shell/gate.js";

// The style sheet hides this line in every browser that will do.
if (document.querySelector(".too-old")?.clientHeight) throw new Error("This browser is too old.");

restoreTheme();
ignoreRepeatedPresses();

try {
  const pairing = takePairing();
  if (pairing) {
    const session = new Session(pairing);
    session.follow(({ isGm }) => keepPairing(pairing, isGm));
    mount(consolePage(session));
    session.open();
  } else {
    mount(() => [
      gate(t("Open your table"), t("This page needs the link that holds your table's key.")),
    ]);
  }
} catch (error) {
  if (!(error instanceof PairingError)) throw error;
  mount(() => [gate(t("That link is incomplete"), INCOMPLETE[error.missing])]);
}
