/** @import {NewEvent, GameEvent, Refusal, Update, Welcome} from "../../browser/frames.js" */
/** @import {LinkStatus, Saved} from "../../browser/link.js" */
/** @import {Pairing} from "../../browser/pairing.js" */
/** @import {Ending} from "../../browser/socket.js" */
/** @import {Table} from "../core/settings.js" */

import { Link } from "../../browser/link.js";
import { actorOf, creatureId } from "../actors/creatures.js";
import { catchUpOnCards } from "../cards/catch-up.js";
import { CardDelivery } from "../cards/delivery.js";
import { isPrivate, keptPrivate } from "../cards/private-rolls.js";
import { tray } from "../cards/tray.js";
import { broadcast } from "../core/relay.js";
import { publishTable, table } from "../core/settings.js";
import { redraw, setOwnStatus } from "../core/status.js";
import { Stored } from "../core/stored.js";
import { notify, say } from "../core/text.js";
import { adoptHandMark, isHandMark } from "./hand-marks.js";
import { Handover } from "./handover.js";
import { Reporter, vouchFor } from "./reporter.js";
import { Resync } from "./resync.js";
import { Roster } from "./roster.js";
import { tableAfter, tableIn } from "./table-facts.js";
import { Writer } from "./writer.js";

/** A tab that hangs for this long loses the table. Browsers slow a hidden one's timers to a minute. */
const HEARTBEAT_SECONDS = 90;

/**
 * A paired GM's side of the link. Every such browser queues what it sees, under ids made where
 * each thing happened. Only the one that the sidecar makes active sends, writes and posts.
 */
export class Bridge {
  pairing;
  roster;
  writer;
  cards = new CardDelivery();
  /** @type {Pick<Update, "undo" | "redo">} What each would do now. */
  steps = {};
  #link;
  #reporter;
  #resync;
  #handover = new Handover();
  /** @type {Link | undefined} A standby's way to send commands that no player can overhear. */
  #console;
  /** @type {Table | undefined} */
  #table;
  /** Whether cards have been dealt that this browser never got. */
  #hasMissedCards;

  /** @param {Pairing} pairing */
  constructor(pairing) {
    /** @type {Stored<Saved>} */
    const storage = new Stored(`${pairing.table}/link`);
    const saved = storage.load();
    // The browser that has run the table since has also posted its cards.
    if (saved && this.#handover.isSuperseded) storage.save({ ...saved, since: undefined });
    this.#hasMissedCards = storage.load()?.since === undefined;
    this.pairing = pairing;
    this.roster = new Roster(pairing.table, saved?.epoch);
    this.writer = new Writer(this.roster.seenBySheet, () => this.active);
    this.#link = new Link(pairing, {
      role: "tabletop",
      world: game.world.id,
      heartbeat: HEARTBEAT_SECONDS,
      storage,
      onStatus: (status) => this.#onStatus(status),
      onWelcome: (welcome, newEpoch) => this.#onWelcome(welcome, newEpoch),
      onUpdate: (update) => this.#onUpdate(update),
      onRefusal: (refusal, event) => this.#onRefusal(refusal, event),
    });
    this.#reporter = new Reporter(this.#link, this.writer);
    this.#resync = new Resync(this.#link, this.#reporter, this.roster, this.writer);
    this.dropSupersededBacklog();
  }

  get active() {
    return this.#link.status.state === "connected";
  }

  /** How many events have no answer yet. */
  get backlog() {
    return this.#link.pending.length;
  }

  open() {
    this.#link.open();
  }

  /** @param {Ending} [ending] */
  close(ending) {
    this.#link.close(ending);
  }

  /**
   * @param {NewEvent} draft
   * @param {string} [id] The same in every browser. Without one, only the active browser reports,
   *   and if the link is down the matter is left to the next `sync`.
   * @param {User} [user]
   */
  report(draft, id, user) {
    if (id === undefined && !this.active) return undefined;
    this.#reporter.tellTime();
    return this.#reporter.send(draft, id, user);
  }

  /**
   * Reports a change to a sheet, which may be waiting on its actor for the answer.
   * @param {string} creature
   * @param {NewEvent} draft
   * @param {string | undefined} id
   * @param {User} user
   */
  reportChange(creature, draft, id, user) {
    this.#reporter.markWhenAnswered(creature, id, this.report(draft, id, user));
  }

  /**
   * A typed or pressed command. It is never queued or sent again: who knows what it would do later?
   * @param {NewEvent & {type: "command"}} command
   * @param {User} user
   */
  async command(command, user = game.user) {
    this.introduce(command.selected ?? []);
    if (this.active) this.#reporter.tellTime();
    const link = this.#console ?? this.#link;
    const answer = await link.sendOnce({ ...command, user: vouchFor(user) });
    Hooks.callAll("vttbridge.answered", command, answer);
    if (answer.type === "error" && ["not_sent", "unanswered"].includes(answer.code)) {
      const message = say(answer.code === "not_sent" ? "Notice.Offline" : "Notice.Unanswered");
      if (user === game.user) notify(message);
      else broadcast("refused", { id: answer.cause ?? "", to: user.id ?? "", message });
    }
    return answer;
  }

  /** Resolves once all that has been reported has its answer. */
  answered() {
    return this.#reporter.answered();
  }

  /** @param {number} seconds */
  tick(seconds) {
    this.#reporter.tick(seconds, this.roster.states.values());
  }

  /**
   * Tells the sidecar of those that it has not met.
   * @param {string[]} ids
   */
  introduce(ids) {
    this.sync(ids.filter((id) => !this.roster.knows(id)));
  }

  /** @param {string[]} ids */
  sync(ids) {
    const creatures = this.active ? this.roster.sheets(ids) : [];
    if (creatures.length > 0) this.report({ type: "sync", creatures });
  }

  /**
   * Reports a change that is not to a sheet's numbers, if there was one.
   * @param {Actor5e} actor
   */
  refresh(actor) {
    if (!this.active || !this.roster.isOutOfDate(actor)) return;
    if (actorOf(creatureId(actor)) !== actor) return;
    this.report({ type: "hp", creature: this.roster.sheet(actor), seen: this.roster.seen(actor) });
  }

  /** @param {string} id An event that the active browser sent, and that was refused. */
  withdraw(id) {
    if (!this.active) this.#link.withdraw((event) => event.id === id);
  }

  dropSupersededBacklog() {
    if (!this.#handover.isSuperseded) return;
    const lost = this.#handover.yield(this.#link.pending);
    if (this.active) return;
    const names = [...new Set(lost)].flatMap((id) => this.roster.nameOf(id) ?? []).join(", ");
    if (names) tray.warn(say("Notice.Superseded", { count: lost.length, names }));
    this.#link.withdraw(() => true);
    redraw();
  }

  /** @param {LinkStatus} status */
  #onStatus(status) {
    this.#console?.close();
    this.#console = undefined;
    if (status.state === "standby") {
      const onRefusal = (/** @type {Refusal} */ { message }) => notify(message);
      this.#console = new Link(this.pairing, { role: "console", onRefusal });
      this.#console.open();
    }
    setOwnStatus(status);
  }

  /**
   * @param {Welcome} welcome
   * @param {boolean} newEpoch
   */
  async #onWelcome(welcome, newEpoch) {
    const { epoch, seq } = welcome;
    if (welcome.access === "viewer") {
      this.#link.close({ name: "viewer_key", detail: "", final: true });
      return;
    }
    this.#table = tableIn(welcome);
    this.steps = { undo: welcome.undo, redo: welcome.redo };
    const hasLostPast = (table()?.epoch ?? epoch) !== epoch;
    this.roster.reset(welcome, newEpoch);
    // A welcome's cards do not name their causes, and one may answer a private roll.
    const rollers = this.#link.pending.flatMap((event) =>
      event.type === "roll" && isPrivate(event.id) ? [event.creature] : [],
    );
    const cards = welcome.cards.map((card) =>
      card.creatures?.some((id) => rollers.includes(id)) ? keptPrivate(card) : card,
    );
    await Promise.all([
      this.active && this.#resynchronise({ seq, newEpoch }, hasLostPast),
      this.active && this.#publish(this.#table),
      this.cards.deliver(cards, epoch, this.active),
      this.#hasMissedCards && this.#catchUp(welcome),
    ]);
  }

  /** @param {Table} latest */
  async #publish(latest) {
    const [before, after] = [table(), latest].map((one) => JSON.stringify(one?.features ?? []));
    await publishTable(latest);
    // The rule file's features are found by new rows, so any sheet may now say something else.
    if (before !== after) this.sync(this.roster.outOfDate());
  }

  /** @param {Welcome} welcome */
  async #catchUp({ seq, epoch }) {
    const query = /** @type {const} */ ({ type: "get_history", before: seq + 1, limit: 200 });
    // If the link goes down first, the next welcome tries again.
    const history = await this.#link.ask(query).catch(() => undefined);
    if (!history) return;
    this.#hasMissedCards = false;
    catchUpOnCards(history.moments, this.roster.states, epoch);
  }

  /**
   * @param {{seq: number, newEpoch: boolean}} welcome
   * @param {boolean} hasLostPast
   */
  #resynchronise(welcome, hasLostPast) {
    const { id, backlog } = this.#resync.start(welcome, hasLostPast);
    return this.#handover.claim(id, backlog);
  }

  /** @param {Update} update */
  async #onUpdate(update) {
    if (!this.#table) return;
    const { epoch } = this.#table;
    const met = update.creatures.filter(({ id }) => !this.roster.states.has(id));
    this.#table = tableAfter(this.#table, update);
    this.steps = { undo: update.undo, redo: update.redo };
    this.roster.follow(update);
    const marked = this.active ? met.filter((state) => adoptHandMark(this, state)) : [];
    const states = update.creatures.filter((state) => !marked.includes(state));
    redraw();
    await Promise.all([
      this.active && this.#publish(this.#table),
      this.active && this.writer.apply(states, update.seq, epoch),
      this.#resync.finishAt(update.cause),
      this.cards.deliver(
        isPrivate(update.cause) ? update.cards.map(keptPrivate) : update.cards,
        epoch,
        this.active,
      ),
    ]);
  }

  /**
   * @param {Refusal} refusal
   * @param {GameEvent} event
   */
  #onRefusal({ code, message }, event) {
    const { id, type, user, late } = event;
    if (event.type === "sync") {
      this.#resync.retryInHalves(event, { code, message });
      return;
    }
    if (type === "roll" && event.check !== "medicine") this.writer.reopen(event.creature);
    if (user && !user.gm) broadcast("refused", { id, to: user.id, message });
    else if (type !== "command" || isHandMark(event)) broadcast("refused", { id });
    redraw();

    const isOfNoMatter = code === "unknown_creature" && (type === "turn" || type === "remove");
    if (isOfNoMatter || isHandMark(event)) return;
    const isAwaited = type === "command" || (type === "roll" && !late);
    if (!isAwaited) tray.warn(say("Notice.Refused", { type, message }));
    else if (user?.gm) notify(message);
  }
}
