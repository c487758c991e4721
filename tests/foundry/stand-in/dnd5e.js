/**
 * A stand-in for the dnd5e system, in the shapes of 5.3 and of 6. The same tests run against the
 * real 5.3 when `DND5E_DIR` is set. The shape of 6 follows its source, which has not been run.
 */

import { combineFields, deathSaveResult, exhaustionPenalty, HP, isSix } from "./dnd5e-rolls.js";
import { updateDelta } from "./document.js";
import { request } from "./server.js";
import { deepClone, getProperty, mergeObject, setProperty } from "./utils.js";

const EXHAUSTION = "system.attributes.exhaustion";
const LEVEL = isSix ? "system.level" : "flags.dnd5e.exhaustionLevel";
const PLAIN_CONDITIONS =
  "blinded charmed deafened frightened grappled incapacitated invisible poisoned prone restrained";
const staticId = (status) => `dnd5e${status}`.padEnd(16, "0").slice(0, 16);
/** dnd5e's follow-up writes start only after ours has resolved. */
const aMomentLater = () => request({ kind: "lag" });

class CreatureData {
  constructor(source) {
    const hp = { value: 0, max: null, temp: 0, tempmax: 0 };
    const attributes = { hp, death: { success: 0, failure: 0 }, exhaustion: 0 };
    const blank = { attributes, abilities: { con: { value: 10 } }, traits: { ci: { value: [] } } };
    Object.assign(this, deepClone(mergeObject(source, blank, { overwrite: false })));
    this._source = source;
    delete this[isSix ? "bonuses" : "rolls"];
    this.traits.ci.value = new Set(this.traits.ci.value);
  }
}

class Actor5e extends Actor {
  get conditionRollReduction() {
    return isSix ? exhaustionPenalty(this) : undefined;
  }

  prepareDerivedData() {
    if (!this.system.attributes) return;
    const { attributes, abilities } = this.system;
    const { hp } = attributes;
    attributes.exhaustion = getProperty(this.effects.get(staticId("exhaustion")), LEVEL) ?? 0;
    hp.max ??= 0;
    hp.effectiveMax = Math.max(0, hp.max + hp.tempmax);
    hp.value = Math.min(hp.value, hp.effectiveMax);
    for (const ability of Object.values(abilities))
      ability.save = {
        value: Math.floor((ability.value - 10) / 2) + (this.conditionRollReduction ?? 0),
      };
  }

  async _preUpdate(changes, options) {
    const { hp, exhaustion } = this.system.attributes;
    if (getProperty(changes, EXHAUSTION) !== undefined)
      setProperty(options, "dnd5e.originalExhaustion", exhaustion);
    if (hp.value <= 0 && getProperty(changes, HP) > 0) {
      setProperty(changes, "system.attributes.death", { success: 0, failure: 0 });
    }
    setProperty(options, "dnd5e.hp", { ...hp });
  }

  /** 5 sets the effect to the stored level, and 6 moves it by the difference. */
  async _onUpdate(changes, { dnd5e: { originalExhaustion } = {} }, userId) {
    const level = getProperty(changes, EXHAUSTION);
    if (level === undefined || userId !== game.userId) return;
    await aMomentLater();
    if (!isSix) await this.#setLevel(level, { originalExhaustion });
    else if (level - originalExhaustion) await this.#addLevels(level - originalExhaustion);
  }

  _onCreateDescendantDocuments(_parent, _collection, [{ id }], _data, _options, userId) {
    const isFirst = id === staticId("exhaustion") && !getProperty(this._source, EXHAUSTION);
    if (isFirst && userId === game.userId) this.update({ [EXHAUSTION]: 1 });
  }

  _onDeleteDescendantDocuments(_parent, _collection, [{ id }], _ids, _options, userId) {
    if (id === staticId("exhaustion") && userId === game.userId) this.update({ [EXHAUSTION]: 0 });
  }

  toggleStatusEffect(status, options = {}) {
    if (isSix && status === "exhaustion") return this.#addLevels(options.levels ?? 1);
    return super.toggleStatusEffect(status, options);
  }

  #addLevels(levels) {
    const originalLevel = this.system.attributes.exhaustion;
    return this.#setLevel(originalLevel + levels, { originalLevel });
  }

  async #setLevel(level, dnd5e) {
    const effect = this.effects.get(staticId("exhaustion"));
    if (level < 1) return effect?.delete();
    if (effect) return effect.update({ [LEVEL]: level }, { dnd5e });
    const made = await ActiveEffect.implementation.fromStatusEffect("exhaustion");
    made.updateSource({ [LEVEL]: level });
    return ActiveEffect.implementation.create(made, { parent: this, keepId: true });
  }

  modifyTokenAttribute(_attribute, value, isDelta) {
    const { hp } = this.system.attributes;
    return this.applyDamage(isDelta ? -value : hp.value + hp.temp - value, { isDelta });
  }

  calculateDamage(parts, options = {}) {
    const damages = parts.map((part) => ({
      ...part,
      value: part.value * (options.multiplier ?? 1),
    }));
    damages.amount = Math.trunc(damages.reduce((sum, { value }) => sum + value, 0));
    Hooks.call("dnd5e.calculateDamage", this, damages, options);
    return damages;
  }

  async applyDamage(given, options = {}) {
    const { hp } = this.system.attributes;
    const { amount } = this.calculateDamage(
      Array.isArray(given) ? given : [{ value: given }],
      options,
    );
    const absorbed = Math.max(0, Math.min(hp.temp, amount));
    const updates = {
      "system.attributes.hp.temp": hp.temp - absorbed,
      [HP]: Math.max(0, Math.min(hp.effectiveMax, hp.value - amount + absorbed)),
    };
    if (Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options))
      await this.update(updates);
  }

  async rollSavingThrow(config, _dialog, { data } = {}) {
    const names = (config.hookNames ?? []).map((name) => name[0].toUpperCase() + name.slice(1));
    const bonus = Math.floor(((this.system.abilities[config.ability]?.value ?? 10) - 10) / 2);
    const { parts = [], options = {} } = config.rolls?.[0] ?? {};
    const rules = { actor: this, category: "save", rollData: { roll: { type: config.saveType } } };
    const allSaves = isSix
      ? combineFields(this.system, ["rolls.ability.save"], { rules })
      : { bonus: this.system.bonuses?.abilities.save };
    const built = { parts: [bonus, ...parts, allSaves.bonus || 0, exhaustionPenalty(this)] };
    config.subject = this;
    if (!names.every((name) => Hooks.call(`dnd5e.preRoll${name}`, config))) return null;
    for (const name of names) Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, config, built);
    const [better, worse] = ["advantage", "disadvantage"].map((mode) =>
      Boolean(config[mode] || options[mode] || allSaves[mode]),
    );
    const faces = better === worse ? [play.nextDie()] : [play.nextDie(), play.nextDie()];
    const die = (better ? Math.max : Math.min)(...faces);
    const { total } = new Roll(
      [die, ...built.parts].join(" + "),
      this.getRollData(),
    ).evaluateSync();
    if (isSix && !config.ability && !config.skill && data?.system?.type !== "death")
      throw new Error("A save's message needs an ability, or to be of a death save.");
    const roll = {
      total,
      d20: { total: die },
      options: { ...built.options, target: config.target },
    };
    const parent = await ChatMessage.create({
      speaker: ChatMessage.getSpeaker({ actor: this }),
      content: `${total}`,
      rolls: [roll],
    });
    return [{ ...roll, parent, hasAdvantage: better && !worse }];
  }

  rollSkill(config) {
    return this.rollSavingThrow(config);
  }

  async rollDeathSave(config = {}) {
    const { hp, death } = this.system.attributes;
    if (hp.value > 0 || death.success >= 3 || death.failure >= 3) return null;
    const own = {
      parts: [(isSix ? death.roll?.bonus : death.bonuses?.save) || 0],
      options: { advantage: death.roll?.mode === 1, disadvantage: death.roll?.mode === -1 },
    };
    const rolls = await this.rollSavingThrow(
      { saveType: "death", target: 10, ...config, hookNames: ["deathSave"], rolls: [own] },
      {},
      { data: { system: { type: "death" } } },
    );
    if (!rolls) return null;
    const details = { subject: this, ...deathSaveResult(rolls[0], death) };
    const isWanted = ["", "V2"].every((twin) =>
      Hooks.call(`dnd5e.rollDeathSave${twin}`, rolls, details),
    );
    if (isWanted) await this.update(details.updates);
    return rolls;
  }

  async longRest(given) {
    const { exhaustionDelta } = CONFIG.DND5E.restTypes.long;
    const config = { duration: 480, exhaustionDelta, ...given };
    Hooks.call("dnd5e.longRest", this, config);
    const { hp, exhaustion } = this.system.attributes;
    const attributes = {
      hp: { value: hp.max, temp: 0, tempmax: 0 },
      exhaustion: Math.max(0, exhaustion + (config.exhaustionDelta ?? 0)),
    };
    await this.#rest({ type: "long", updateData: { system: { attributes } } }, config);
  }

  shortRest(given) {
    return this.#rest({ type: "short", updateData: {} }, { duration: 60, ...given });
  }

  async #rest(result, config) {
    if (!Hooks.call("dnd5e.preRestCompleted", this, result, config)) return;
    if (isSix && this.isToken) await updateDelta(this, result.updateData, { isRest: true });
    else await this.update(result.updateData, { isRest: true });
    const used = this.items.filter((item) => result.type === "long" && item.system.uses?.spent);
    for (const item of used) await item.update({ "system.uses.spent": 0 });
  }

  async endConcentration() {
    for (const effect of this.effects.filter(({ statuses }) => statuses.has("concentrating"))) {
      await effect.delete();
    }
  }

  async transformInto(source, { keep }) {
    const { type, flags, ownership, system, effects } = this.toObject();
    const dnd5e = {
      isPolymorphed: true,
      originalActor: this.id,
      previousActorIds: [this.id],
      transformOptions: { keep: [...keep] },
    };
    const data = {
      ...source.toObject(),
      type,
      ownership,
      effects,
      name: `${this.name} (${source.name})`,
      flags: { ...flags, dnd5e },
    };
    data.system.attributes.exhaustion = system.attributes.exhaustion;
    if (keep.has("hp")) data.system.attributes.hp = system.attributes.hp;
    if (this.isToken)
      return this.update({ name: data.name, system: data.system, flags: data.flags });
    const shape = await Actor.create(data);
    for (const token of this.getDependentTokens()) await token.update({ actorId: shape.id });
  }

  async revertOriginalForm() {
    Hooks.callAll("dnd5e.revertOriginalForm", this, {});
    const { originalActor, transformOptions } = this.flags.dnd5e;
    if (this.isToken) {
      const { token } = this;
      const delta = transformOptions.keep.includes("hp") ? { [HP]: getProperty(this, HP) } : {};
      const data = { ...token.toObject(), delta };
      const made = await TokenDocument.create(data, { parent: token.parent });
      await token.delete({ replacements: { [token.id]: made.uuid } });
      return made;
    }
    for (const token of this.getDependentTokens()) await token.update({ actorId: originalActor });
    await (game.user.isGM ? this.delete() : this.update({ "flags.dnd5e.-=isPolymorphed": null }));
    const original = game.actors.get(originalActor);
    if (transformOptions.keep.includes("hp"))
      await original.update({ [HP]: this.system.attributes.hp.value });
    return original;
  }
}

class ActiveEffect5e extends ActiveEffect {
  prepareDerivedData() {
    if (this.id !== staticId("exhaustion")) return;
    const { levels, conditions = { [levels]: ["dead"] } } = CONFIG.DND5E.conditionTypes.exhaustion;
    if (Object.keys(conditions).some((from) => getProperty(this, LEVEL) >= from))
      this.statuses.add("dead");
  }

  async _onCreate(_data, _options, userId) {
    if (userId !== game.userId || !this.statuses.has("unconscious")) return;
    if (this.parent.effects.has(staticId("prone"))) return;
    await aMomentLater();
    const prone = await ActiveEffect5e.fromStatusEffect("prone");
    await ActiveEffect5e.create(prone, { parent: this.parent, keepId: true });
  }
}

class Item5e extends Item {
  get identifier() {
    return this.system.identifier;
  }

  get areEffectsSuppressed() {
    const { equipped, attuned, attunement } = this.system;
    return equipped === false || (attunement === "required" && !attuned);
  }

  prepareDerivedData() {
    if (this.system.uses) this.system.uses.max = Number(this.system.uses.max);
    const activities = Object.values(this.system.activities ?? {}).map(({ _id, type, attack }) => {
      const getActionType = (mode) =>
        attack.type.value === "melee" && mode !== "thrown" ? "mwak" : "rwak";
      return [_id, { type, getActionType, item: this }];
    });
    this.system.activities = new Map(activities);
  }
}

class ChatMessage5e extends ChatMessage {
  getAssociatedActivity() {
    return fromUuidSync((isSix ? this.system : this.flags.dnd5e).activity?.uuid) ?? undefined;
  }
  getAssociatedItem() {
    return fromUuidSync((isSix ? this.system : this.flags.dnd5e).item?.uuid) ?? undefined;
  }
  getAssociatedRolls() {
    return [];
  }
  getOriginatingMessage() {
    return this;
  }
}

Hooks.once("init", () => {
  for (const type of [Actor5e, ActiveEffect5e, Item5e, ChatMessage5e]) {
    CONFIG[type.documentName].documentClass = type;
  }
  CONFIG.Actor.dataModels = { character: CreatureData, npc: CreatureData, vehicle: CreatureData };
  CONFIG.DND5E = {
    restTypes: { long: { exhaustionDelta: -1 } },
    statusEffects: { suffocation: {}, dead: {}, stable: {}, concentrating: {} },
    conditionTypes: {
      exhaustion: {
        levels: 6,
        conditions: isSix ? { 6: ["dead"] } : undefined,
        reduction: { rolls: 2, speed: 5 },
        reference: "the rules",
      },
      unconscious: { statuses: ["incapacitated"] },
      paralyzed: { statuses: ["incapacitated"] },
      petrified: { statuses: ["incapacitated"] },
      stunned: { statuses: ["incapacitated"] },
      ...Object.fromEntries(PLAIN_CONDITIONS.split(" ").map((id) => [id, {}])),
    },
    conditionEffects: {
      halfHealth: new Set(["exhaustion-4"]),
      noMovement: new Set(["exhaustion-5", "grappled"]),
    },
  };
  game.settings.register("dnd5e", "rulesVersion", { scope: "world", default: "modern" });
  if (isSix)
    game.settings.register("dnd5e", "autoApplyDowned", { scope: "world", default: "none" });
});

Hooks.once("i18nInit", () => {
  const { statusEffects, conditionTypes } = CONFIG.DND5E;
  const statuses = Object.entries({ ...statusEffects, ...conditionTypes }).map(([id, config]) => ({
    name: id,
    ...config,
    id,
    _id: staticId(id),
  }));
  CONFIG.statusEffects = isSix
    ? Object.fromEntries(statuses.map((status) => [status.id, status]))
    : statuses;
});
