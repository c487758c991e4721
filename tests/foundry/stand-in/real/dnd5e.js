/**
 * Runs the real dnd5e system's source, which the server reads from `DND5E_DIR`. Its actors, items,
 * effects, messages and rolls are its own. Everything that it asks of Foundry's interface is blank.
 */

import { Roll, terms } from "../dice.js";
import { Document } from "../document.js";
import { Collection } from "../utils.js";
import "./effects.js";
import { DataModel, fields, TypeDataModel } from "./fields.js";

/** Whatever is missing from it is a class or a function that does nothing, to any depth. */
function padded(
  known = function () {
    return new.target ? undefined : padded();
  },
) {
  const made = {};
  return new Proxy(known, {
    get(target, key, receiver) {
      if (key === Symbol.iterator && !(key in target)) return () => [].values();
      if (key === Symbol.toPrimitive) return () => "";
      if (key in target || typeof key === "symbol" || key === "then")
        return Reflect.get(target, key, receiver);
      made[key] ??= padded();
      return made[key];
    },
  });
}

function extend(target, members) {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(members));
  for (const [name, descriptor] of descriptors)
    Object.defineProperty(target, name, { ...descriptor, enumerable: false });
}

extend(Math, { clamp: (value, low, high) => Math.min(high, Math.max(low, value)) });
extend(Number, {
  isNumeric: (value) =>
    ![null, ""].includes(value) && !Array.isArray(value) && Number.isFinite(Number(value)),
});
extend(Number.prototype, {
  paddedString(digits) {
    return String(this).padStart(digits, "0");
  },
  toNearest(step = 1, method = "round") {
    return Math[method](this / step) * step;
  },
});
extend(String.prototype, {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
  titleCase() {
    return this.capitalize();
  },
  slugify() {
    return this.toLowerCase().replaceAll(":", "").replaceAll(" ", "-");
  },
});
extend(Array.prototype, {
  filterJoin(glue) {
    return this.filter(Boolean).join(glue);
  },
  findSplice(test) {
    const index = this.findIndex(test);
    return index < 0 ? null : this.splice(index, 1)[0];
  },
});
extend(Set.prototype, {
  some(test) {
    return [...this].some(test);
  },
  find(test) {
    return [...this].find(test);
  },
  reduce(step, start) {
    return [...this].reduce(step, start);
  },
  map(change) {
    return new Set([...this].map(change));
  },
  filter(test) {
    return new Set([...this].filter(test));
  },
  first() {
    return [...this][0];
  },
});
extend(Actor.prototype, {
  get itemTypes() {
    const types = Object.keys(CONFIG.Item.dataModels);
    return Object.fromEntries(
      types.map((type) => [type, this.items.filter((item) => item.type === type)]),
    );
  },
  get sheet() {
    return { close() {} };
  },
  getActiveTokens() {
    return this.getDependentTokens().map((document) => ({
      id: document.id,
      document,
      renderFlags: new Map(),
    }));
  },
  async getTokenDocument() {
    return { toObject: () => ({ actorId: this.id }) };
  },
});
extend(Item.prototype, {
  getRollData() {
    return { ...this.system };
  },
});
Object.assign(Actor.defaults, { img: "", prototypeToken: { texture: {}, sight: {} } });
Object.assign(TokenDocument.defaults, { texture: {} });

Document.LOCALIZATION_PREFIXES = [];
extend(Array, {
  fromRange: (length, from = 0) => Array.from({ length }, (_, index) => from + index),
});
const KeyboardManager = {
  MODIFIER_KEYS: { ALT: "Alt", CONTROL: "Control", SHIFT: "Shift" },
  MODIFIER_CODES: { Alt: [], Control: [], Shift: [] },
};
extend(Document.prototype, {
  getRelativeUUID() {
    return this.uuid;
  },
  _displayScrollingStatus() {},
});
ChatMessage.applyRollMode = () => {};
const { utils, applications } = foundry;
Object.assign(globalThis, {
  Collection,
  fromUuid: async (uuid) => fromUuidSync(uuid),
  getDocumentClass: (name) => CONFIG[name].documentClass,
  CONST: padded(CONST),
  CONFIG: padded({
    ...CONFIG,
    statusEffects: [],
    specialStatusEffects: {},
    Token: padded({ ...CONFIG.Token }),
  }),
  foundry: padded({
    utils: padded({ ...utils, Collection, getDefiningClass: (object) => object }),
    abstract: padded({ DataModel, TypeDataModel, Document }),
    data: padded({ fields }),
    helpers: padded({ interaction: padded({ KeyboardManager }) }),
    dice: padded({ Roll, terms: padded(terms) }),
    applications: padded({
      ...applications,
      api: padded(applications.api),
      settings: padded(applications.settings),
    }),
  }),
});
for (const name of [
  "Adventure",
  "CombatantGroup",
  "Color",
  "FormApplication",
  "Application",
  "Handlebars",
  "JournalEntry",
  "JournalEntryPage",
  "PIXI",
  "RegionBehavior",
  "RollTable",
  "Scenes",
]) {
  globalThis[name] = padded();
}
CONFIG.ActiveEffect.dataModels = {};
CONFIG.Token.dataModels = {};
CONFIG.Item.compendiumIndexFields = [];
CONFIG.Item.typeLabels = {};
Object.assign(game, {
  packs: new Collection(),
  keybindings: { register() {}, get: () => [] },
  keyboard: padded(),
  compendiumArt: {},
});
Object.assign(game.i18n, {
  _fallback: {},
  getListFormatter: () => new Intl.ListFormat("en"),
});
game.settings.register("core", "rollMode", { scope: "client", default: "publicroll" });
game.world.flags = {};
canvas.ready = true;

// Its start-up is its own, but not its sheets, its migrations or its drawing of chat messages.
const { on } = Hooks;
Hooks.on = (name, listener) => ["init", "i18nInit"].includes(name) && on(name, listener);
await import("/systems/dnd5e/dnd5e.mjs");
Hooks.on = on;
dnd5e.registry.spellLists.register = () => {};
Hooks.once("init", () => {
  delete CONFIG.ChatMessage.documentClass.prototype.renderHTML;
  for (const type of [TokenDocument, Combat, Combatant, User]) {
    CONFIG[type.documentName].documentClass = type;
  }
});
