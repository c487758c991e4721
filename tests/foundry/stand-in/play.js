/** What people do at the table, for the tests to call. Things are found by name. */

import { disconnect, moduleSocket } from "./server.js";

const token = (name) => game.scenes.map(({ tokens }) => tokens.getName(name)).find(Boolean);
const isSix = () => game.system.version.startsWith("6");
const actor = (name) => game.actors.getName(name) ?? token(name).actor;
const dice = [];

const damagesOf = ({ damage, type = "slashing" }) => [
  {
    value: type === "healing" && !dnd5e.documents ? -damage : damage,
    type,
    properties: new Set(),
  },
];

function postCard({ by, damage, using = "Spear", critical = false, mode = "oneHanded" }) {
  const attacker = token(by);
  const { uuid, system } = attacker.actor.items.getName(using);
  const [activity] = system.activities.keys();
  const source = { item: { uuid }, activity: { uuid: activity && `${uuid}.Activity.${activity}` } };
  return ChatMessage.create({
    speaker: { scene: attacker.parent.id, token: attacker.id, alias: by },
    content: `${damage} damage`,
    rolls: [{ isCritical: critical, options: { attackMode: mode } }],
    ...(isSix() ? { system: source } : { flags: { dnd5e: source } }),
  });
}

globalThis.play = {
  actor,
  token,
  disconnect,

  /** A person takes longer over the next thing than a module would. */
  pause() {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  },

  /** Timers of this length run out at `fireTimers`, and not before. */
  holdTimers(length) {
    const [real, held] = [setTimeout, []];
    globalThis.setTimeout = (act, given) => (given === length ? -held.push(act) : real(act, given));
    play.fireTimers = () => {
      for (const act of held.splice(0)) act();
    };
  },

  loadDice: (...faces) => dice.push(...faces),

  nextDie() {
    if (dice.length === 0) throw new Error("A die was rolled that the test did not expect.");
    return dice.shift();
  },

  view(name) {
    canvas.scene = game.scenes.getName(name);
    moduleSocket.emit("userActivity", canvas.scene.id);
    Hooks.callAll("canvasReady");
  },

  /** A click on Exhaustion in a token's HUD, or a right click. */
  clickExhaustion(name, levels = 1) {
    const exhaustion = actor(name).system.attributes.exhaustion + levels;
    return isSix()
      ? actor(name).toggleStatusEffect("exhaustion", { levels })
      : actor(name).update({ "system.attributes.exhaustion": exhaustion });
  },

  select(...names) {
    canvas.tokens.controlled = names.map(token);
  },

  sheet(name) {
    const { system, effects } = actor(name);
    const { hp, death, exhaustion } = system.attributes;
    const shown = ["unconscious", "prone", "dying", "stable", "dead", "concentrating"];
    return {
      hp: hp.value,
      temp_hp: hp.temp,
      max_hp: hp.effectiveMax,
      successes: death.success,
      failures: death.failure,
      exhaustion,
      conditions: shown.filter((status) => effects.some(({ statuses }) => statuses.has(status))),
    };
  },

  /** Applies a damage card, as the tray or the context menu does. */
  async attack(hit) {
    const originatingMessage = await postCard(hit);
    const options = () => ({ multiplier: 1, isDelta: true, originatingMessage });
    await Promise.all(hit.on.map((name) => actor(name).applyDamage(damagesOf(hit), options())));
  },

  /** Midi-QOL sends its options to a GM, builds the update itself, and raises the hooks by hand. */
  async midiAttack(hit) {
    const target = actor(hit.on);
    const calculated = {
      midi: { isCritical: hit.critical, itemCardUuid: (await postCard(hit)).uuid },
    };
    const { amount } = target.calculateDamage(damagesOf(hit), calculated);
    const options = JSON.parse(JSON.stringify(calculated));
    const updates = {
      "system.attributes.hp.value": Math.max(0, target.system.attributes.hp.value - amount),
      "system.attributes.hp.tempmax": target.system.attributes.hp.tempmax - (hit.drains ?? 0),
    };
    Hooks.call("dnd5e.preApplyDamage", target, amount, updates, options);
    await target.update(updates, options);
    Hooks.call("dnd5e.applyDamage", target, amount, options);
  },

  /** The end of an activity's use, once dnd5e's dialog and card are done. */
  use(by, name, on) {
    canvas.targets = [token(on)];
    Hooks.call("dnd5e.postUseActivity", { item: actor(by).items.getName(name) }, {}, {});
  },

  /** As dnd5e's tray applies one of an item's effects. */
  applyEffect(by, name, on) {
    const item = actor(by).items.getName(name);
    const [effect] = item.effects;
    const origin = isSix() ? { system: { origin: { item: item.uuid } } } : { origin: effect.uuid };
    const duration = { ...effect.duration, startTime: game.time.worldTime };
    const data = { ...effect.toObject(), disabled: false, transfer: false, duration, ...origin };
    return actor(on).createEmbeddedDocuments("ActiveEffect", [data]);
  },

  async startCombat(...names) {
    const combatants = names.map((name) => ({ _id: token(name).id, tokenId: token(name).id }));
    const _id = `combat${game.combats.size}`.padEnd(16, "0");
    const combat = await Combat.create({ _id, combatants }, { keepId: true });
    await combat.update({ round: 1, turn: 0 });
  },

  transform(name, into, keep) {
    const Settings = dnd5e.dataModels.settings?.TransformationSetting;
    const settings = Settings
      ? new Settings({ keep, transformTokens: true })
      : { keep: new Set(keep) };
    return actor(name).transformInto(actor(into), settings, { renderSheet: false });
  },
};
