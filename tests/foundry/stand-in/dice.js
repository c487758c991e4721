/** Sums of dice and numbers. Each die shows what the test loaded. */

import { getProperty } from "./utils.js";

class RollTerm {
  constructor(data) {
    Object.assign(this, { options: {}, ...data });
  }
  static fromData(term) {
    return term;
  }
  toJSON() {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this);
  }
}
class NumericTerm extends RollTerm {
  get total() {
    return this.number;
  }
  get formula() {
    return String(this.number);
  }
}
class OperatorTerm extends RollTerm {
  get formula() {
    return this.operator;
  }
}
class Die extends RollTerm {
  static MODIFIERS = {};
  constructor(data) {
    super({ modifiers: [], results: [], ...data });
  }
  get total() {
    return this.results[0]?.result;
  }
  get formula() {
    return `${this.number}d${this.faces}`;
  }
  /** With the modifiers that dnd5e puts on a d20. */
  roll() {
    const has = (modifier) => this.modifiers.includes(modifier);
    let result = play.nextDie();
    if (has("adv") || has("dis")) result = Math[has("adv") ? "max" : "min"](result, play.nextDie());
    if (has("r1=1") && result === 1) result = play.nextDie();
    this.results = [{ result, active: true }];
  }
}

export const terms = {
  RollTerm,
  ParentheticalTerm: class {},
  NumericTerm,
  OperatorTerm,
  Die,
  DiceTerm: Die,
};

export class Roll {
  static replaceFormulaData(formula, data) {
    return String(formula).replace(/@([\w.]+)/g, (_, path) => getProperty(data, path) ?? 0);
  }
  static validate() {
    return true;
  }
  static getFormula(parts) {
    return parts.map(({ formula }) => formula).join(" ");
  }
  static fromTerms(parts, options) {
    return new this(this.getFormula(parts), {}, options);
  }
  static parse(formula) {
    return new Roll(formula).terms;
  }
  static simplifyTerms(parts) {
    return parts;
  }
  static safeEval(formula) {
    return new Roll(formula).evaluateSync().total;
  }
  static fromData(data) {
    return data;
  }

  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { data, options });
    const words =
      this.constructor.replaceFormulaData(formula, data).match(/\d+d\d+|\d+|[+-]/g) ?? [];
    this.terms = words.map((word) => {
      const [number, faces] = word.split("d").map(Number);
      if (faces) return new Die({ number, faces });
      return Number.isNaN(number)
        ? new OperatorTerm({ operator: word })
        : new NumericTerm({ number });
    });
  }
  get formula() {
    return this.terms.map(({ formula }) => formula).join(" ");
  }
  get isDeterministic() {
    return !this.terms.some((term) => term instanceof Die);
  }
  resetFormula() {}
  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }
  toJSON() {
    return { total: this.total, dice: this.dice.map(({ total }) => ({ total })), options: {} };
  }
  toMessage(data) {
    return ChatMessage.create({ ...data, content: `${this.total}`, rolls: [this.toJSON()] });
  }
  async evaluate() {
    return Roll.prototype.evaluateSync.call(this);
  }
  evaluateSync() {
    let sign = 1;
    this.total = 0;
    for (const term of this.terms) {
      if (term instanceof Die) term.roll();
      if (term.operator === "-") sign = -sign;
      if (!term.operator) [this.total, sign] = [this.total + sign * term.total, 1];
      term._evaluated = true;
    }
    this._evaluated = true;
    return this;
  }
}
