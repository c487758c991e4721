/** Foundry's kinds of document, as far as the module and dnd5e use them. */

import { Document } from "./document.js";
import { drawMessage } from "./interface.js";
import * as utils from "./utils.js";

export class User extends Document {
  static documentName = "User";
  get isGM() {
    return this.role === 4;
  }
  get isActiveGM() {
    return game.users.activeGM === this;
  }
  get active() {
    return game.online.has(this.id);
  }
  get viewedScene() {
    return game.viewedScenes.get(this.id) ?? game.scenes.active.id;
  }
  testUserPermission(user) {
    return user.isGM || user === this;
  }
  get targets() {
    return new Set(canvas.targets);
  }
  get character() {
    return game.actors.get(this.characterId) ?? null;
  }
}

export class Setting extends Document {
  static documentName = "Setting";
  _onCreate() {
    this._onUpdate();
  }
  _onUpdate() {
    game.settings.settings.get(this.key)?.onChange?.(JSON.parse(this.value));
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static embedded = ["Item", "ActiveEffect"];
  static defaults = { ownership: {}, prototypeToken: {} };

  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter(({ active }) => active);
  }

  _initialize() {
    this.statuses = new Set();
    this.overrides = {};
    super._initialize();
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter(({ transfer }) => transfer);
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.applyActiveEffects();
  }

  applyActiveEffects() {
    for (const effect of this.appliedEffects) {
      for (const status of effect.statuses) this.statuses.add(status);
      const adds =
        game.release.generation < 14
          ? effect.changes.filter(({ mode }) => mode === CONST.ACTIVE_EFFECT_MODES.ADD)
          : (effect.system.changes ?? []).filter(({ type }) => type === "add");
      for (const { key, value } of adds) {
        utils.setProperty(this, key, (utils.getProperty(this, key) ?? 0) + Number(value));
      }
    }
  }

  getRollData() {
    return this.system;
  }

  getDependentTokens() {
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
    return [...tokens, ...(canvas.previews ?? [])].filter(
      ({ actorLink, actorId }) => actorLink && actorId === this.id,
    );
  }

  async toggleStatusEffect(status, { active } = {}) {
    const effect = await ActiveEffect.implementation.fromStatusEffect(status);
    const existing = this.effects.get(effect.id);
    if (existing) return active || Boolean(!(await existing.delete()));
    if (active === false) return undefined;
    return ActiveEffect.implementation.create(effect, { parent: this, keepId: true });
  }
}

export class Item extends Document {
  static documentName = "Item";
  static embedded = ["ActiveEffect"];
  get actor() {
    return this.parent;
  }
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static defaults = {
    name: "",
    type: "base",
    statuses: [],
    changes: [],
    disabled: false,
    duration: {},
  };

  static async fromStatusEffect(status, options) {
    const config = Object.values(CONFIG.statusEffects).find(({ id }) => id === status);
    if (!config) throw new Error(`There is no status "${status}"`);
    const { _id, name, statuses = [] } = config;
    return new this(
      { _id, name: game.i18n.localize(name), statuses: [status, ...statuses] },
      options,
    );
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }

  updateDuration() {
    const { seconds, startTime } = this.duration;
    const { worldTime } = game.time;
    const remaining = seconds ? (startTime ?? worldTime) + seconds - worldTime : null;
    const state =
      game.release.generation < 14
        ? { remaining }
        : { expired: remaining !== null && remaining <= 0 };
    return { ...this.duration, type: seconds ? "seconds" : "none", ...state };
  }

  _initialize() {
    super._initialize();
    this.statuses = new Set(this.statuses);
  }
}

export class Scene extends Document {
  static documentName = "Scene";
  static embedded = ["Token"];

  prepareBaseData() {
    this.grid ??= { size: 100, distance: 5, units: "ft" };
    const { size, distance } = this.grid;
    this.grid.sizeX = this.grid.sizeY = size;
    this.grid.measurePath = ([a, b]) => {
      const measure = this.grid.isExact ? Math.hypot : Math.max;
      const squares = measure(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) / size;
      return { distance: Math.max(squares * distance, Math.abs(a.elevation - b.elevation)) };
    };
  }
}

export class TokenDocument extends Document {
  static documentName = "Token";
  static defaults = {
    x: 0,
    y: 0,
    elevation: 0,
    width: 1,
    height: 1,
    hidden: false,
    actorLink: false,
  };

  testUserPermission(user) {
    return user.isGM || Boolean(this.actor?.testUserPermission(user));
  }

  /** An unlinked token's is a copy with the base actor's id. */
  get actor() {
    const base = game.actors.get(this.actorId) ?? null;
    if (this.actorLink || !base) return base;
    this.synthetic ??= new Actor.implementation(utils.mergeObject(base.toObject(), this.delta), {
      parent: this,
    });
    return this.synthetic;
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";
  static defaults = { defeated: false };
  get actor() {
    const scene = game.scenes.get(this.sceneId) ?? game.scenes.contents[0];
    return scene.tokens.get(this.tokenId)?.actor ?? null;
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static embedded = ["Combatant"];
  static defaults = { round: 0, turn: null, ownership: { default: 3 } };

  get started() {
    return this.round > 0;
  }

  _initialize() {
    super._initialize();
    const current = {
      round: this.round,
      turn: this.turn,
      combatantId: this.combatants.contents[this.turn]?.id ?? null,
    };
    if (JSON.stringify(current) !== JSON.stringify(this.current)) this.previous = this.current;
    this.current = current;
  }

  _onUpdate() {
    Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }

  step(by) {
    const index = (this.round - 1) * this.combatants.size + this.turn + by;
    return this.update({
      round: Math.floor(index / this.combatants.size) + 1,
      turn: index % this.combatants.size,
    });
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static defaults = { type: "base", content: "", speaker: {}, whisper: [], rolls: [] };

  static getSpeaker({ actor }) {
    return {
      actor: actor.id,
      alias: actor.name,
      token: actor.token?.id,
      scene: actor.token?.parent.id,
    };
  }

  async renderHTML() {
    return drawMessage(this);
  }

  get isContentVisible() {
    return (
      this.whisper.length === 0 || this.author === game.user || this.whisper.includes(game.user.id)
    );
  }

  _initialize() {
    this._source.author ??= game.user.id;
    super._initialize();
    this.author = game.users.get(this._source.author);
  }
}
