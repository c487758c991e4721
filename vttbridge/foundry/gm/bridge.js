/** @import {FeatureInfo, NewEvent, GameEvent, Refusal, Update, Welcome} from "../../browser/frames.js" */
/** @import {LinkStatus, Saved} from "../../browser/link.js" */
/** @import {Pairing} from "../../browser/pairing.js" */
/** @import {Ending} from "../../browser/socket.js" */
/** @import {Table} from "../core/settings.js" */
/** @import {Happening} from "./backlog.js" */

import { Link } from "../../browser/link.js";
import { actorOf, creatureId } from "../actors/creatures.js";
import { catchUpOnCards } from "../cards/catch-up.js";
import { CardDelivery } from "../cards/delivery.js";
import { tray } from "../cards/tray.js";
import { broadcast } from "../core/relay.js";
import { publishTable, table } from "../core/settings.js";
import { redraw, setOwnStatus } from "../core/status.js";
import { Stored } from "../core/stored.js";
import { notify, say } from "../core/text.js";
import { settle } from "./backlog.js";
import { diceLanding } from "./dice-so-nice.js";
import { isUsable, subjectOf, vouchFor } from "./events.js";
import { adoptHandMark, followUpHandMark, isHandMark } from "./hand-marks.js";
import { claimTable, followHandover, hasAnotherRunTheTable } from "./handover.js";
import { Reporter } from "./reporter.js";
import { Resync } from "./resync.js";
import { Roster } from "./roster.js";
import { reconsiderDrops } from "./second-thoughts.js";
import { tableAfter, tableIn } from "./table-facts.js";
import { warnOfOtherVersion } from "./versions.js";
import { Writer } from "./writer.js";

/** A tab that hangs for this long loses the table. Browsers slow a hidden one's timers to a minute. */
const HEARTBEAT_SECONDS = 90;

/** A paired GM's side of the link. Only the one that the sidecar makes active sends, writes and posts. */
export class Bridge {
  pairing;
  roster;
  writer;
  cards = new CardDelivery();
  /** @type {Pick<Update, "undo" | "redo">} What each would do now. */
  steps = {};
  /** @type {FeatureInfo[]} The whole catalogue, of which players get only a part. */
  features = [];
  #link;
  #reporter;
  #resync;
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
    if (saved && hasAnotherRunTheTable()) storage.save({ ...saved, since: undefined });
    followHandover();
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
    this.#reporter = new Reporter(this.#link, this.roster);
    this.#resync = new Resync(this.#link, this.#reporter, this.roster, this.writer);
  }

  get active() {
    return this.#link.status.state === "connected";
  }

  /** Whether something that has been sent has no answer yet. */
  get isWaiting() {
    return this.#link.pending.length > 0;
  }

  open() {
    this.#link.open();
  }

  /** @param {Ending} [ending] */
  close(ending) {
    this.#link.close(ending);
  }

  /**
   * Unless this browser is active, it is left in the backlog.
   * @param {Happening} happening
   */
  async report(happening, isLate = false) {
    if (!this.active) return;
    if (happening.toAllow) {
      Hooks.callAll("vttbridge.toAllow", happening);
      await settle(happening);
      return;
    }
    const landed = diceLanding(isLate ? undefined : happening.message);
    if (landed) {
      this.writer.waitFor(subjectOf(happening.event) ?? "", landed);
      this.cards.waitFor(landed);
    }
    const answer = await this.#reporter.report(happening, isLate);
    if (answer) await followUpHandMark(this, happening, answer);
  }

  /**
   * First aid and the use of an item change no document, so the backlog is how they travel. Anything
   * else is from before this page, and our `sync` has taken the sheets as it left them.
   * @param {Happening} happening
   */
  reportUnheard(happening) {
    if (!this.active) return;
    const { event, hand } = happening;
    const travels = event.type === "roll" ? event.check === "medicine" : event.type === "command";
    if (travels && !hand && isUsable(happening)) {
      this.introduce([subjectOf(event) ?? ""]);
      this.report(happening);
    } else this.#reporter.discard(happening);
  }

  /**
   * For what the next `sync` makes up for, if it is not sent now.
   * @param {NewEvent} event
   */
  tell(event) {
    if (!this.active) return;
    this.#reporter.tellTime();
    this.#reporter.send(event);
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
    if (answer.type === "error" && ["not_sent", "unanswered"].includes(answer.code)) {
      const message = say(answer.code === "not_sent" ? "Notice.Offline" : "Notice.Unanswered");
      if (user === game.user) notify(message);
      else broadcast("refused", { to: user.id, message });
    }
    return answer;
  }

  /**
   * For Check this world: nothing of it is kept or shown.
   * @param {NewEvent} event
   * @returns {Promise<Update | Refusal>}
   */
  rehearse(event) {
    return this.#link.rehearse(event).then(
      ({ update }) => update,
      ({ message }) => ({ type: "error", cause: null, code: "unanswered", message }),
    );
  }

  /** Resolves once all that has been reported has its answer. */
  answered() {
    return this.#reporter.answered();
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (this.active) this.#reporter.tick(seconds);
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
    if (creatures.length > 0) this.tell({ type: "sync", creatures });
  }

  /**
   * Reports a change that is not to a sheet's numbers, if there was one.
   * @param {Actor5e} actor
   */
  refresh(actor) {
    if (!this.active || !this.roster.isOutOfDate(actor)) return;
    if (actorOf(creatureId(actor)) !== actor) return;
    this.tell({ type: "hp", creature: this.roster.sheet(actor), seen: this.roster.seen(actor) });
  }

  /** For a change that may show on any sheet. */
  refreshAll() {
    if (this.active) this.sync(this.roster.outOfDate());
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
    this.features = welcome.features ?? [];
    warnOfOtherVersion(welcome.version);
    // All that matters of it is in the backlog, unless another browser has sent it since.
    this.#link.withdraw(() => true);
    this.roster.reset(welcome, newEpoch);
    await Promise.all([
      this.active && this.#resync.start({ seq, newEpoch }, (one) => this.report(one, true)),
      this.active && claimTable(),
      this.active && this.#publish(this.#table),
      this.cards.deliver(welcome.cards, epoch, this.active),
      this.#hasMissedCards && this.#catchUp(welcome),
    ]);
  }

  /** @param {Table} latest */
  async #publish(latest) {
    // Until then the old epoch tells whoever comes next to send a baseline.
    if (this.#resync.awaitsBaseline) return;
    const [before, after] = [table(), latest].map((one) => JSON.stringify(one?.features ?? []));
    await publishTable(latest);
    // The rule file's features are found by new rows, so any sheet may now say something else.
    if (before !== after) this.refreshAll();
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

  /** @param {Update} update */
  async #onUpdate(update) {
    if (!this.#table) return;
    const { epoch } = this.#table;
    const met = update.creatures.filter(({ id }) => !this.roster.states.has(id));
    this.#table = tableAfter(this.#table, update);
    this.steps = { undo: update.undo, redo: update.redo };
    this.features = update.features ?? this.features;
    if (this.#resync.isSync(update.cause)) reconsiderDrops(this);
    this.roster.follow(update);
    const marked = this.active ? met.filter((state) => adoptHandMark(this, state)) : [];
    const states = update.creatures.filter((state) => !marked.includes(state));
    redraw();
    await Promise.all([
      this.active && this.#publish(this.#table),
      this.active && this.writer.apply(states, update.seq, epoch),
      this.#resync.finishAt(update.cause),
      this.cards.deliver(update.cards, epoch, this.active),
    ]);
  }

  /**
   * @param {Refusal} refusal
   * @param {GameEvent} event
   */
  #onRefusal({ code, message }, event) {
    const { type, user, late } = event;
    if (event.type === "sync") {
      this.#resync.retryInHalves(event, { code, message });
      return;
    }
    if (type === "roll" && event.check !== "medicine") this.writer.reopen(event.creature);
    if (user && !user.gm) broadcast("refused", { to: user.id, message });

    const isOfNoMatter = code === "unknown_creature" && (type === "turn" || type === "remove");
    if (isOfNoMatter || isHandMark(event)) return;
    const isAwaited = (type === "command" || type === "roll") && !late;
    if (!isAwaited) tray.warn(say("Notice.Refused", { type, message }));
    else if (user?.gm) notify(message);
  }
}
