/**
 * Foundry's life cycle of a document: `pre` hooks only where the change is made, no update for an
 * empty diff, options that travel as JSON, `_on` methods that nobody awaits, and ids that collide.
 */

import { request } from "./server.js";
import * as utils from "./utils.js";

export const WORLD = {
  Actor: "actors",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
  User: "users",
  Setting: "storedSettings",
};
const EMBEDDED = {
  ActiveEffect: "effects",
  Item: "items",
  Token: "tokens",
  Combatant: "combatants",
};

export class Document {
  static embedded = [];
  static defaults = {};
  static metadata = {};

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }

  constructor(data = {}, { parent = null } = {}) {
    const blank = { _id: null, flags: {}, system: {}, _stats: {}, ...this.constructor.defaults };
    this.parent = parent;
    this._source = utils.mergeObject(utils.deepClone(blank), utils.deepClone(data));
    for (const name of this.constructor.embedded) {
      const children = this._source[EMBEDDED[name]] ?? [];
      delete this._source[EMBEDDED[name]];
      this[EMBEDDED[name]] = new utils.Collection();
      for (const child of children) {
        child._id ??= utils.randomID();
        this[EMBEDDED[name]].set(
          child._id,
          new CONFIG[name].documentClass(child, { parent: this }),
        );
      }
    }
    this._initialize();
    if (!(parent instanceof Actor)) this.prepareData();
  }

  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._id;
  }
  get uuid() {
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get isEmbedded() {
    return this.parent !== null;
  }

  testUserPermission(user) {
    if (user.isGM) return true;
    if (!this.ownership) return this.parent?.testUserPermission(user) ?? false;
    return (this.ownership[user.id] ?? this.ownership.default) === 3;
  }

  _initialize() {
    for (const [key, value] of Object.entries(utils.deepClone(this._source))) {
      Object.defineProperty(this, key, {
        value,
        writable: true,
        configurable: true,
        enumerable: true,
      });
    }
    for (const name of this.constructor.embedded) {
      for (const child of this[EMBEDDED[name]]) child._initialize();
    }
    const Model = CONFIG[this.documentName].dataModels?.[this.type];
    if (Model) this.system = new Model(this._source.system, { parent: this });
  }

  reset() {
    if (this.parent instanceof Actor || this.parent instanceof Item) return this.parent.reset();
    this._initialize();
    this.prepareData();
  }

  prepareData() {
    this.system.prepareBaseData?.();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.system.prepareDerivedData?.();
    this.prepareDerivedData();
  }
  prepareBaseData() {}
  prepareDerivedData() {}
  prepareEmbeddedDocuments() {
    for (const name of this.constructor.embedded) {
      for (const child of this[EMBEDDED[name]]) child.prepareData();
    }
  }

  toObject() {
    const children = this.constructor.embedded.map((name) => [
      EMBEDDED[name],
      this[EMBEDDED[name]].map((child) => child.toObject()),
    ]);
    return { ...utils.deepClone(this._source), ...Object.fromEntries(children) };
  }
  toJSON() {
    return this.toObject();
  }
  clone(changes) {
    const data = utils.mergeObject(this.toObject(), changes);
    return new this.constructor(data, { parent: this.parent });
  }
  getFlag(scope, key) {
    return utils.getProperty(this.flags[scope], key);
  }
  unsetFlag(scope, key) {
    return this.update({ [`flags.${scope}.${key.replace(/[^.]*$/, "-=$&")}`]: null });
  }
  updateSource(changes) {
    utils.mergeObject(this._source, changes, { performDeletions: true });
    this._initialize();
  }

  static async create(data, options) {
    return (await this.createDocuments([data], options))[0];
  }
  async update(changes, options) {
    const update = { ...changes, _id: this.id };
    return (
      await this.constructor.updateDocuments([update], { ...options, parent: this.parent })
    )[0];
  }
  async delete(options) {
    return (
      await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent })
    )[0];
  }
  createEmbeddedDocuments(name, data, options) {
    return CONFIG[name].documentClass.createDocuments(data, { ...options, parent: this });
  }
  updateEmbeddedDocuments(name, updates, options) {
    return CONFIG[name].documentClass.updateDocuments(updates, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(name, ids, options) {
    return CONFIG[name].documentClass.deleteDocuments(ids, { ...options, parent: this });
  }

  static async createDocuments(list, { parent = null, ...options } = {}) {
    const items = [];
    for (const given of list) {
      const data = given.toObject?.() ?? given;
      const _id = options.keepId && data._id ? data._id : utils.randomID();
      if (!/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error(`${_id} is not a valid id`);
      const document = new this.implementation({ ...data, _id }, { parent });
      if (await document.#allows("Create", data, options)) items.push(document.toObject());
    }
    return send("create", this.documentName, parent, items, options);
  }

  static async updateDocuments(updates, { parent = null, ...options } = {}) {
    const items = [];
    for (const update of updates) {
      const document = existing(this.documentName, parent, update._id);
      const changes = utils.expandObject(update);
      if (!document.isOwner) throw new Error(`${game.user.name} may not update ${document.uuid}`);
      if (!(await document.#allows("Update", changes, options))) continue;
      const diff = options.diff === false ? changes : utils.diffObject(document._source, changes);
      if (!utils.isEmpty(diff)) items.push({ ...diff, _id: document.id });
    }
    return send("update", this.documentName, parent, items, options);
  }

  static async deleteDocuments(ids, { parent = null, ...options } = {}) {
    const items = [];
    for (const _id of ids) {
      if (await existing(this.documentName, parent, _id).#allows("Delete", options))
        items.push({ _id });
    }
    return send("delete", this.documentName, parent, items, options);
  }

  async #allows(verb, ...details) {
    if ((await this[`_pre${verb}`](...details, game.user)) === false) return false;
    if (details.at(-1).noHook) return true;
    return Hooks.call(`pre${verb}${this.documentName}`, this, ...details, game.user.id);
  }
}

for (const verb of ["Create", "Update", "Delete"]) {
  for (const method of [`_pre${verb}`, `_on${verb}`]) {
    Document.prototype[method] = function (...details) {
      return this.system[method]?.(...details);
    };
  }
  Document.prototype[`_on${verb}DescendantDocuments`] = () => {};
}

function collectionOf(name, parent) {
  if (!parent) return game[WORLD[name]];
  // An unlinked token's actor lives in its token.
  return name === "Actor" ? new Map([[parent.actorId, parent.actor]]) : parent[EMBEDDED[name]];
}

function existing(name, parent, id) {
  const document = collectionOf(name, parent).get(id);
  if (!document) throw new Error(`${name} "${id}" does not exist`);
  return document;
}

/** An unlinked token's actor, written as its `ActorDelta`: nothing of the actor's runs ahead of it. */
export function updateDelta(actor, changes, options) {
  const diff = utils.diffObject(actor._source, utils.expandObject(changes));
  return send("update", "Actor", actor.parent, [{ ...diff, _id: actor.id }], options);
}

function send(verb, name, parent, items, options) {
  if (items.length === 0) return [];
  return request({ kind: "write", verb, name, parent: parent?.uuid, items, options });
}

/** Carries out a write in this browser. One that is replayed on joining fires nothing. */
export function perform({ verb, name, parent: uuid, items, options = {}, userId, time }, isLive) {
  const parent = uuid ? fromUuidSync(uuid) : null;
  const collection = collectionOf(name, parent);
  const documents = items.map((item) => {
    if (verb === "create") {
      if (collection.has(item._id)) throw new Error(`The id ${item._id} is already taken`);
      collection.set(item._id, new CONFIG[name].documentClass(item, { parent }));
    }
    const document = existing(name, parent, item._id);
    if (verb === "delete") collection.delete(item._id);
    else {
      const _stats = { modifiedTime: time, lastModifiedBy: userId };
      document.updateSource({ ...(verb === "update" && item), _stats });
    }
    document.reset();
    return document;
  });
  if (!isLive) return documents;

  const Verb = verb[0].toUpperCase() + verb.slice(1);
  documents.forEach((document, index) => {
    const data = verb === "delete" ? [] : [items[index]];
    document[`_on${Verb}`](...data, options, userId);
    Hooks.callAll(`${verb}${name}`, document, ...(verb === "update" ? data : []), options, userId);
  });
  const details = verb === "delete" ? items.map(({ _id }) => _id) : items;
  parent?.[`_on${Verb}DescendantDocuments`](
    parent,
    EMBEDDED[name],
    documents,
    details,
    options,
    userId,
  );
  return documents;
}

export function fromUuidSync(uuid) {
  const parts = uuid?.split(".") ?? [];
  let document = null;
  while (parts.length > 0) {
    const [name, id] = parts.splice(0, 2);
    if (name === "OwnedItem") throw new Error(`${name} is not a valid embedded Document`);
    document =
      name === "Activity"
        ? document.system.activities.get(id)
        : collectionOf(name, document)?.get(id);
    if (!document) return null;
  }
  return document;
}
