import { PairingError, parsePairing } from "../../browser/pairing.js";
import { pairingCode, setPairingCode } from "../core/pairing-code.js";
import { element, icon, say } from "../core/text.js";
import { pair, unpair } from "../gm/session.js";
import { CheckDialog } from "./check-dialog.js";
import { Dialog, openDialog } from "./dialog.js";
import { explainLink } from "./explain.js";
import { openRules } from "./rules-menu.js";

/** Paste the code and press Test. The answer is the state of the real link, as it changes. */
export class PairingDialog extends Dialog {
  static DEFAULT_OPTIONS = {
    id: "vttbridge-pairing",
    window: { title: "VTTBRIDGE.Pairing.Title", icon: "fa-solid fa-link" },
    position: { width: 480 },
  };

  #code = document.createElement("input");
  #result = element("output");
  #isCodeBad = false;

  async _renderHTML() {
    // Masked, since GMs share their screens.
    Object.assign(this.#code, { type: "password", autocomplete: "off", value: pairingCode() });
    const test = element("button", { type: "submit" }, icon("link"), say("Pairing.Test"));
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const button = (label, onclick) => element("button", { type: "button", onclick }, say(label));
    const forget = button("Pairing.Unpair", () => this.#unpair());
    const check = button("Check.Title", () => openDialog(CheckDialog));
    const form = document.createElement("form");
    form.className = "standard-form";
    form.append(
      element("label", {}, say("Pairing.Code"), this.#code),
      element("p", { className: "hint" }, say("Pairing.Hint")),
      this.#result,
      element("footer", { className: "form-footer" }, test, forget),
      element("footer", { className: "form-footer" }, check, button("Rules.Open", openRules)),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#test(this.#code.value.trim());
    });
    this.#showStatus();
    return form;
  }

  async _onFirstRender() {
    Hooks.on("vttbridge.redraw", this.#showStatus);
  }

  _onClose() {
    Hooks.off("vttbridge.redraw", this.#showStatus);
  }

  /** @param {string} code */
  #test(code) {
    try {
      parsePairing(code);
    } catch (error) {
      if (!(error instanceof PairingError)) throw error;
      this.#isCodeBad = true;
      this.#show("refused", say("Pairing.BadCode"), say(`Pairing.Missing.${error.missing}`));
      return;
    }
    this.#isCodeBad = false;
    setPairingCode(code);
    pair();
  }

  async #unpair() {
    this.#code.value = "";
    this.#isCodeBad = false;
    await unpair();
  }

  #showStatus = () => {
    const { state, label, hint, pairedTo } = explainLink();
    if (!this.#isCodeBad) this.#show(state, label, `${hint} ${pairedTo}`);
  };

  /**
   * @param {string} state
   * @param {string} label
   * @param {string} hint
   */
  #show(state, label, hint) {
    this.#result.dataset.state = state;
    this.#result.replaceChildren(element("strong", {}, label), element("span", {}, hint));
  }
}
