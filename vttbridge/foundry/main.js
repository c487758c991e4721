/**
 * vttbridge for Foundry VTT. It holds no rules: `report/` tells the sidecar what happened,
 * `apply/` writes its answers to sheets, and `ui/` shows them. `gm/` joins the three to the link,
 * in the browsers of GMs who have paired.
 */

import { registerDyingMarker } from "./apply/conditions.js";
import { configureExhaustion, offerReload } from "./apply/exhaustion.js";
import { listenForCommands } from "./report/commands.js";
import { annotateHits } from "./report/hits.js";
import { observe } from "./report/observer.js";
import { takeOverDeathSaves } from "./report/rolls.js";
import { stampChanges } from "./report/stamps.js";
import { pair, startSession } from "./session.js";
import { registerSettings } from "./settings.js";
import { redraw, trackStatus } from "./status.js";
import { renderChatCards } from "./ui/chat.js";
import { warnOfConflicts } from "./ui/conflicts.js";
import { mountDock } from "./ui/dock.js";
import { PairingDialog } from "./ui/pairing-dialog.js";
import { tray } from "./ui/tray.js";

Hooks.once("init", () => {
  registerSettings({
    menu: PairingDialog,
    onPairing: pair,
    onTable() {
      redraw();
      offerReload();
    },
  });
  registerDyingMarker();
  configureExhaustion();
  renderChatCards();
});

Hooks.once("ready", () => {
  stampChanges();
  annotateHits();
  takeOverDeathSaves();
  listenForCommands();
  observe();
  tray.load();
  mountDock();
  trackStatus();
  startSession();
  if (game.user.isGM) warnOfConflicts();
});
