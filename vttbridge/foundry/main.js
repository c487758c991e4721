/**
 * vttbridge for Foundry VTT. It holds no rules. Imports run down this list:
 *
 * - `ui/` draws cards, buttons and dialogs.
 * - `check/` finds out whether this world suits the module.
 * - `hooks/` hears what happens in Foundry, in every browser.
 * - `gm/` keeps what happened for the sidecar, and in a paired GM's browser sends it and writes the answers.
 * - `cards/` gets each card to its audience.
 * - `actors/` reads and writes dnd5e's actors.
 * - `core/` has settings, words, and messages between browsers.
 */

import { registerDyingMarker } from "./actors/conditions.js";
import { registerEnded } from "./actors/ended.js";
import { configureExhaustion, offerReload } from "./actors/exhaustion.js";
import { registerInjuryMarker } from "./actors/injuries.js";
import { registerAnswers } from "./actors/reader/answers.js";
import { tray } from "./cards/tray.js";
import { warnOfOldBrowser } from "./check/browser.js";
import { warnOfConflicts } from "./check/conflicts.js";
import { moveCodesOutOfSettings } from "./core/pairing-code.js";
import { registerSettings } from "./core/settings.js";
import { redraw, trackStatus } from "./core/status.js";
import { startSession } from "./gm/session.js";
import { watchCombats } from "./hooks/combats.js";
import { listenForCommands } from "./hooks/commands.js";
import { followAnswers } from "./hooks/doubts.js";
import { keepExhaustionInStep } from "./hooks/exhaustion-edits.js";
import { noteHits } from "./hooks/hits.js";
import { watchMarks } from "./hooks/marks.js";
import { observe } from "./hooks/observer.js";
import { noteRests } from "./hooks/rests.js";
import { takeOverDeathSaves } from "./hooks/rolls.js";
import { followShapes } from "./hooks/shapes.js";
import { stampChanges } from "./hooks/stamps.js";
import { watchUses } from "./hooks/uses.js";
import { renderChatCards } from "./ui/card.js";
import { CheckDialog } from "./ui/check-dialog.js";
import { FeaturesDialog, offerFeaturesOnSheets } from "./ui/features-dialog.js";
import { PairingDialog } from "./ui/pairing-dialog.js";
import { RulesMenu } from "./ui/rules-menu.js";
import { mountStatusBar } from "./ui/status-bar.js";

const MENUS = {
  pair: { words: "Pairing", icon: "link", type: PairingDialog },
  rules: { words: "Rules", icon: "scale-balanced", type: RulesMenu },
  features: { words: "Features", icon: "list-check", type: FeaturesDialog },
  check: { words: "Check", icon: "stethoscope", type: CheckDialog },
};

Hooks.once("init", () => {
  moveCodesOutOfSettings();
  registerSettings(MENUS, () => {
    redraw();
    offerReload();
  });
  registerAnswers();
  registerEnded();
  registerDyingMarker();
  registerInjuryMarker();
  configureExhaustion();
  renderChatCards();
});

Hooks.once("ready", () => {
  warnOfOldBrowser();
  stampChanges();
  noteHits();
  noteRests();
  keepExhaustionInStep();
  takeOverDeathSaves();
  listenForCommands();
  observe();
  watchCombats();
  watchMarks();
  watchUses();
  followShapes();
  followAnswers();
  offerFeaturesOnSheets();
  tray.load();
  mountStatusBar();
  trackStatus();
  startSession();
  if (game.user.isGM) warnOfConflicts();
});
