/** Addresses that other programs and people need, ready to copy. */

import { button, field } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";
import { redraw } from "../../screen.js";

const COPIED_MS = 4_000;
const KEY = /([#&]key=).*/;

/**
 * Whether an address leads only to the computer that it is opened on.
 * @param {string} url
 */
export function isLoopback(url) {
  return /^(127(\.\d+){3}|\[::1\]|localhost)$/.test(new URL(url).hostname);
}

/** @param {(text: string) => unknown} warn */
export function addressBoxes(warn) {
  /** @type {Set<string>} */
  const revealed = new Set();
  let copied = "";
  let timer = 0;

  /** @param {string} value */
  function markCopied(value) {
    copied = value;
    redraw();
  }

  /** @param {string} value */
  async function copy(value) {
    try {
      await navigator.clipboard.writeText(value);
      markCopied(value);
      clearTimeout(timer);
      timer = setTimeout(markCopied, COPIED_MS, "");
    } catch {
      revealed.add(value);
      warn(t("This browser will not let the page copy. Select the text in the box and copy it."));
    }
  }

  /**
   * @param {string} label
   * @param {string} value Masked if it holds a key, in case the screen is being shared.
   */
  return (label, value) => {
    const hasKey = KEY.test(value);
    const isMasked = hasKey && !revealed.has(value);
    const shown = isMasked ? value.replace(KEY, `$1${"•".repeat(12)}`) : value;
    const toggle = () => revealed.delete(value) || revealed.add(value);
    return h(
      "div.inline.address",
      { key: label, role: "group", "aria-label": t("Copy: {what}", { what: label }) },
      field(label, h("input", { readonly: true, value: shown })),
      hasKey && button(isMasked ? t("Show") : t("Hide"), toggle),
      button(copied === value ? t("Copied") : t("Copy"), () => copy(value), {
        "data-look": "primary",
        "aria-live": "polite",
      }),
    );
  };
}
