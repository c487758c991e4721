/**
 * A stand-in for Foundry, written from its published typings. It keeps the awkward behaviours that
 * the module must survive, and proves nothing about Foundry itself.
 */

import { Roll } from "./dice.js";
import { fromUuidSync, perform, WORLD } from "./document.js";
import * as documents from "./documents.js";
import { ApplicationV2, notifications, SettingsConfig, startChat } from "./interface.js";
import { connect, isIdle, moduleSocket, request } from "./server.js";
import * as utils from "./utils.js";

const query = new URLSearchParams(location.search);
/** Such as "5", or "5 on 14" for that dnd5e on a Foundry that it is not the usual one for. */
const [system, generation = system === "6" ? 14 : 13] = query.get("system").split(" on ");
const listeners = {};
const translations = {};

const Hooks = {
  on(name, listener) {
    listeners[name] = [...(listeners[name] ?? []), listener];
  },
  off(name, listener) {
    listeners[name] = listeners[name].filter((other) => other !== listener);
  },
  once: (name, listener) => Hooks.on(name, listener),
  call: (name, ...details) =>
    (listeners[name] ?? []).every((one) => guarded(one, details) !== false),
  callAll(name, ...details) {
    for (const listener of listeners[name] ?? []) guarded(listener, details);
  },
};

function guarded(listener, details) {
  try {
    return listener(...details);
  } catch (error) {
    reportError(error);
  }
}

const settings = {
  settings: new Map(),
  menus: new Map(),
  register: (namespace, key, config) =>
    settings.settings.set(`${namespace}.${key}`, { ...config, namespace, key }),
  registerMenu: (namespace, key, config) => settings.menus.set(`${namespace}.${key}`, config),
  get(namespace, name) {
    const key = `${namespace}.${name}`;
    const config = settings.settings.get(key);
    if (!config) throw new Error(`"${key}" is not a registered game setting`);
    const value = config.scope === "client" ? localStorage.getItem(key) : storedSetting(key)?.value;
    return value ? JSON.parse(value) : config.default;
  },
  async set(namespace, name, data) {
    const [key, value] = [`${namespace}.${name}`, JSON.stringify(data)];
    const { scope, onChange } = settings.settings.get(key);
    if (scope === "client") {
      localStorage.setItem(key, value);
      onChange?.(data);
    } else if (storedSetting(key)) await storedSetting(key).update({ value });
    else await documents.Setting.create({ key, value });
  },
};
const storedSetting = (key) =>
  game.storedSettings.contents.findLast((setting) => setting.key === key);

const i18n = {
  lang: localStorage.getItem("core.language") ?? "en",
  translations,
  has: (key) => typeof utils.getProperty(translations, key) === "string",
  localize: (key) => (key && i18n.has(key) ? utils.getProperty(translations, key) : key),
  format: (key, data = {}) => i18n.localize(key).replace(/{(\w+)}/g, (_, name) => data[name]),
};

Object.assign(globalThis, documents, {
  Hooks,
  Roll,
  fromUuidSync,
  CONST: { ACTIVE_EFFECT_MODES: { ADD: 2 } },
  CONFIG: Object.fromEntries(
    Object.values(documents).map((type) => [type.documentName, { documentClass: type }]),
  ),
  foundry: {
    utils: { ...utils },
    applications: { instances: new Map(), api: { ApplicationV2 }, settings: { SettingsConfig } },
  },
  ui: { notifications },
  canvas: { tokens: { controlled: [] } },
  game: {
    ...Object.fromEntries(Object.values(WORLD).map((name) => [name, new utils.Collection()])),
    release: { generation: Number(generation) },
    version: `${generation}.351`,
    system: { id: "dnd5e", version: system === "6" ? "6.0.4" : "5.3.3", flags: {} },
    modules: new utils.Collection(),
    clipboard: { copyPlainText: async (text) => Object.assign(game.clipboard, { text }) },
    world: { id: query.get("world") },
    time: {
      worldTime: 0,
      advance: (by) => request({ kind: "time", to: game.time.worldTime + by }),
    },
    socket: moduleSocket,
    viewedScenes: new Map(),
    userId: query.get("user"),
    settings,
    i18n,
  },
});
Object.defineProperty(game.users, "activeGM", {
  get: () => game.users.find((user) => user.isGM && user.active) ?? null,
});
Object.defineProperty(game.scenes, "active", {
  get: () => game.scenes.find(({ active }) => active) ?? game.scenes.contents[0],
});

function receive(message, isLive = true) {
  if (message.kind === "write") return perform(message, isLive);
  if (message.kind === "time") {
    game.time.worldTime = message.to;
    if (isLive) Hooks.callAll("updateWorldTime", message.to);
  } else if (message.kind === "presence") {
    game.viewedScenes.delete(message.userId);
    game.online[message.connected ? "add" : "delete"](message.userId);
    Hooks.callAll("userConnected", game.users.get(message.userId), message.connected);
  }
  return message;
}

function replay(log) {
  for (const message of log) {
    try {
      receive(message, false);
    } catch (error) {
      // The server keeps even the writes that every browser turned down.
      if (!/already taken|does not exist/.test(error.message)) throw error;
    }
  }
}

await import(system === "real" ? "./real/dnd5e.js" : "./dnd5e.js");
const folder = "/modules/vttbridge";
const manifest = await (await fetch(`${folder}/module.json`)).json();
game.modules.set(manifest.id, { ...manifest, active: true });
for (const path of manifest.styles) {
  document.head.insertAdjacentHTML("beforeend", `<link rel="stylesheet" href="${folder}/${path}">`);
}
for (const { path } of manifest.languages.filter(({ lang }) => ["en", i18n.lang].includes(lang))) {
  utils.mergeObject(translations, await (await fetch(`${folder}/${path}`)).json());
}
for (const path of manifest.esmodules) await import(`${folder}/${path}`);
await import("./play.js");

const server = query.get("server") ?? `ws://${location.host}`;
const { log, online } = await connect(`${server}/socket?user=${game.userId}`, receive);
const isEarly = ({ name }) => name === "User" || name === "Setting";
game.online = new Set(online);
replay(log.filter(isEarly));
game.user = game.users.get(game.userId);
Hooks.callAll("init");
Hooks.callAll("i18nInit");
replay(log.filter((message) => !isEarly(message)));
canvas.scene = game.scenes.active;
startChat();
moduleSocket.on("userActivity", (scene, userId) => game.viewedScenes.set(userId, scene));
game.ready = true;
Hooks.callAll("ready");

/** How many messages the server has handled, or null while this browser has work in hand. */
globalThis.quietAt = async () => {
  const { bridge } = await import(`${folder}/foundry/gm/session.js`);
  const { handled } = await request({ kind: "barrier" });
  return isIdle() && !(bridge?.active && bridge.isWaiting) ? handled : null;
};
