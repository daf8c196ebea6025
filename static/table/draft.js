// Orders that a player is still making up. The server judges each change, a few times a second.

import { Handle } from "./handle.js";
import { apart, middle } from "./svg.js";

const PAUSE_MS = 100;
/** A drag this far past a move's reach still means that move, and not a longer one that costs more. */
const OVERSHOOT = 2;

export class Draft {
  /** Why it cannot be carried out as it stands. */
  fault = "";
  /** Why it is not quite where it was dropped. */
  mended = "";
  nearest = null;
  outlook = null;
  isTouched = false;
  /** Whether the player has said which kind of move it is. Until then, the distance says. */
  isPinned = false;
  #wanted = false;
  #asking = null;
  #askedAt = -Infinity;
  #mending = null;
  #edits = 0;

  /**
   * `offers` is an open question alone, or the moves of one unit that are yet to be declared.
   * `ask(fields)` gives the server's sketch, or null; `changed()` is called whenever there is more to show.
   */
  constructor(offers, pieces, ask, changed) {
    this.offers = offers.toSorted((a, b) => a.fields[0].inches - b.fields[0].inches);
    this.offer = this.offers.find((each) => each.fields[0].inches) ?? this.offers[0];
    this.handles = this.offer.fields.map((field) => new Handle(field, pieces));
    this.held = this.handles[0];
    Object.assign(this, { ask, changed });
  }

  get isDeclared() {
    return !this.offer.call;
  }

  /** Whether there is a move to confirm or cancel. */
  get isPending() {
    return !this.isDeclared && (this.isTouched || this.isPinned);
  }

  get isBusy() {
    return Boolean(this.#asking || this.#mending);
  }

  /** As a command's form holds it. */
  get fields() {
    const { player, call } = this.offer;
    const orders = this.handles.map(({ field, order }) => [field.name, JSON.stringify(order)]);
    return { player, ...(call && { do: "act", call, dragged: "" }), ...Object.fromEntries(orders) };
  }

  async settled() {
    while (this.isBusy) await (this.#mending ?? this.#asking);
  }

  hold(handle) {
    if (handle === this.held) return;
    this.held.only = null;
    Object.assign(this, { held: handle, outlook: null, nearest: null, mended: "" });
    this.refresh();
  }

  pin(offer) {
    this.isPinned = true;
    this.#use(offer);
    this.refresh();
    if (this.isTouched) this.mend();
  }

  /** `change(handle)` alters what is held. */
  edit(change) {
    for (const each of this.handles) if (each.field.order === "set up" && each.isExact) each.keep(each.poses);
    change(this.held);
    this.#edits += 1;
    Object.assign(this, { isTouched: true, mended: "" });
    if (!this.isDeclared && !this.isPinned) this.#use(this.#fitting());
    this.refresh();
  }

  /** If it is illegal, puts what is held in the nearest place that is not. */
  mend() {
    this.#mending ??= this.#mend().finally(() => {
      this.#mending = null;
      this.changed();
    });
    return this.#mending;
  }

  refresh() {
    this.#wanted = true;
    this.#asking ??= this.#keepAsking();
    this.changed();
    return this.#asking;
  }

  close() {
    this.#wanted = false;
    this.changed = () => {};
  }

  #use(offer) {
    this.offer = offer;
    this.held.field = offer.fields[0];
  }

  /** The shortest kind of move that goes about as far as it has been dragged. */
  #fitting() {
    const { home, poses } = this.held;
    if (!home) return this.offer;
    const far = apart(middle(home), middle(poses));
    const isStill = poses.every((pose, at) => apart(pose, home[at]) < 0.01);
    const fits = ({ fields: [{ inches }] }) => (inches ? far <= inches + OVERSHOOT : isStill);
    return this.offers.find(fits) ?? this.offers.at(-1);
  }

  async #mend() {
    await this.#asking;
    const [{ held }, edits] = [this, this.#edits];
    const isCurrent = () => this.fault && this.nearest && held === this.held && edits === this.#edits;
    if (!isCurrent()) return;
    const { fault } = this;
    // A long move that terrain cuts short may do no better than a short one, which costs less.
    const gone = Math.max(...(this.nearest.lengths ?? [Infinity]));
    const shorter = this.offers.find(({ fields: [{ inches }] }) => inches && gone <= inches + 0.05);
    if (!this.isDeclared && !this.isPinned && shorter && shorter !== this.offer) {
      this.#use(shorter);
      await this.refresh();
      if (!isCurrent()) return;
    }
    held.order = held.otherwise;
    held.keep(this.nearest.poses);
    Object.assign(this, { fault: "", nearest: null, mended: fault });
    held.result = null;
    await this.refresh();
  }

  async #keepAsking() {
    while (this.#wanted) {
      await new Promise((resume) => { setTimeout(resume, this.#askedAt + PAUSE_MS - performance.now()); });
      if (!this.#wanted) break;
      this.#wanted = false;
      this.#askedAt = performance.now();
      const { held } = this;
      const answer = await this.ask({ ...this.fields, held: held.field.key, otherwise: JSON.stringify(held.otherwise ?? []) });
      if (answer) this.#take(answer, held);
      if (this.#wanted) this.changed();
    }
    this.#asking = null;
    this.changed();
  }

  #take({ fields, fault, nearest, outlook }, held) {
    this.fault = fault;
    if (held === this.held) Object.assign(this, { nearest, outlook });
    for (const handle of fields ? this.handles : []) {
      handle.result = fields[handle.field.key];
      if (handle.order[0] !== "at" && handle.models.length) handle.poses = handle.result.poses;
    }
  }
}
