/** The command line. Enter sends what is typed, and never a suggestion that was not picked. */

/** @import {Suggestion} from "../../completion.js" */
/** @import {Session} from "../../session.js" */

import { suggest } from "../../completion.js";
import { form } from "../../controls.js";
import { h } from "../../dom.js";
import { t } from "../../language.js";

const ID = "command";
const NONE = -1;
const TAKES_A_SLASH = "input:not([type], [readonly]), input[type=search]";

/** @param {Session} session */
export function commandLine(session) {
  let typed = "";
  let unanswered = 0;
  let picked = NONE;
  let isSuggesting = false;
  const input = () => /** @type {HTMLInputElement | null} */ (document.getElementById(ID));

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || /** @type {Element} */ (event.target).matches(TAKES_A_SLASH)) return;
    event.preventDefault();
    input()?.focus();
  });

  function suggestions() {
    const { table, rulebook } = session;
    const verbs = session.verbs.filter(({ tracker }) => table?.tracker || !tracker);
    return isSuggesting && table ? suggest(typed, { verbs, table, rulebook }) : [];
  }

  /** @param {string} text */
  function type(text) {
    const element = input();
    if (element && element.value !== text) element.value = text; // Ahead of the next keystroke.
    typed = text;
    picked = NONE;
    isSuggesting = true;
  }

  /** @param {string} line */
  async function run(line) {
    // Typed bare, these take the step that their buttons name, or none.
    if (line === "undo" || line === "redo") return session.step(line);
    const answer = await session.command(line);
    if (answer) session.sender.repeatAnswer();
    return answer;
  }

  async function send() {
    const text = typed;
    if (!text.trim()) return;
    type("");
    unanswered += 1;
    input()?.setAttribute("aria-busy", "true");
    const isAccepted = await run(text.trim());
    unanswered -= 1;
    input()?.setAttribute("aria-busy", String(unanswered > 0));
    if (isAccepted || typed) return;
    type(text);
    isSuggesting = false;
    if (document.activeElement === input()) input()?.select();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const offered = suggestions();
    const isTab = event.key === "Tab" && !event.shiftKey;
    const choice = offered[isTab ? Math.max(picked, 0) : picked];
    if (event.isComposing) return;
    if (event.key === "Escape") {
      isSuggesting = false;
      session.sender.dismiss();
    } else if (event.key === "ArrowDown") picked = (picked + 1) % (offered.length || 1);
    else if (event.key === "ArrowUp") picked = (picked > 0 ? picked : offered.length) - 1;
    else if (choice && (isTab || event.key === "Enter")) type(choice.line);
    else if (!(isTab && typed && isSuggesting)) return; // A Tab with nothing to complete stays here.
    event.preventDefault();
  }

  /**
   * @param {Suggestion} suggestion
   * @param {number} index
   */
  function option({ line, label, hint }, index) {
    const props = {
      id: `${ID}-${index}`,
      role: "option",
      "aria-selected": String(index === picked),
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(), // Keeps the focus.
      onclick: () => type(line),
    };
    return h("li", props, h("bdi", {}, label), h("span", {}, ` ${hint}`));
  }

  return () => {
    const offered = document.activeElement === input() ? suggestions() : [];
    return form(
      "form.command-line",
      send,
      h(
        "ul.suggestions",
        {
          id: `${ID}-list`,
          role: "listbox",
          "aria-label": t("Suggestions"),
          hidden: !offered.length,
        },
        offered.map(option),
      ),
      h("input", {
        id: ID,
        role: "combobox",
        "aria-label": t("Command"),
        "aria-autocomplete": "list",
        "aria-controls": `${ID}-list`,
        "aria-expanded": String(offered.length > 0),
        "aria-activedescendant": offered[picked] && `${ID}-${picked}`,
        "aria-keyshortcuts": "/",
        placeholder: t("Command"),
        autocapitalize: "none",
        spellcheck: "false",
        enterkeyhint: "send",
        ".value": typed,
        oninput: ({ target }) => type(target.value),
        onkeydown,
      }),
    );
  };
}
