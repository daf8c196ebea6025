// The map being edited: the selected piece, every kind of change, and undo.

import { findTwin, frameOf, reframed, roomFor, twinOf } from "./pieces.js";

const STEPS_KEPT = 200;

export class Draft {
  selected = -1;
  #past = [];
  #future = [];

  /** `changed(settled)` is called after every change; `settled` is false in the middle of a drag. */
  constructor(map, most, changed) {
    Object.assign(this, { map, most, changed });
    this.mirrors = this.isFair;
  }

  get piece() {
    return this.map.features[this.selected];
  }

  get twin() {
    return this.mirrors && this.piece ? findTwin(this.map, this.selected) : -1;
  }

  get isFair() {
    return this.map.features.every((_, number) => findTwin(this.map, number) >= 0);
  }

  get isFull() {
    return this.map.features.length + (this.mirrors ? 2 : 1) > this.most;
  }

  get can() {
    return { undo: this.#past.length > 0, redo: this.#future.length > 0 };
  }

  select(number) {
    this.selected = number;
    this.changed(true);
  }

  commit(map, selected = this.selected) {
    if (JSON.stringify(map) !== JSON.stringify(this.map)) {
      this.#past = [...this.#past.slice(-STEPS_KEPT), [this.map, this.selected]];
      this.#future = [];
    }
    this.map = map;
    this.select(selected);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  add(piece, near) {
    if (this.isFull) return;
    const placed = reframed(piece, roomFor(piece, near, this.map, this.mirrors), this.map);
    const added = this.mirrors ? [placed, twinOf(placed, this.map)] : [placed];
    this.commit({ ...this.map, features: [...this.map.features, ...added] }, this.map.features.length);
  }

  remove() {
    const gone = [this.selected, this.twin];
    this.commit({ ...this.map, features: this.map.features.filter((_, number) => !gone.includes(number)) }, -1);
  }

  replace(piece) {
    this.commit(this.#with(piece, this.twin));
  }

  reframe(changes) {
    this.replace(reframed(this.piece, changes, this.map));
  }

  /** The terrain keeps its place about the middle, and what would fall off stops at the edge. */
  resize(size) {
    const map = { ...this.map, ...size };
    const [right, down] = [(map.width - this.map.width) / 2, (map.depth - this.map.depth) / 2];
    const moved = (piece) => {
      const { x, y } = frameOf(piece);
      return reframed(piece, { x: x + right, y: y + down }, map);
    };
    this.commit({ ...map, features: map.features.map(moved) });
  }

  /** A drag for the view, as one step. `changes(point, event)` gives those to the piece's frame. */
  drag(changes) {
    const { map, piece, twin } = this;
    const at = (point, event) => this.#with(reframed(piece, changes(point, event), map), twin);
    return {
      move: (point, event) => {
        this.map = at(point, event);
        this.changed(false);
      },
      drop: (point, event) => {
        this.map = map;
        this.commit(at(point, event));
      },
      cancel: () => {
        this.map = map;
        this.changed(true);
      },
    };
  }

  #with(piece, twin) {
    const features = this.map.features.with(this.selected, piece);
    if (twin >= 0) features[twin] = twinOf(piece, this.map);
    return { ...this.map, features };
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push([this.map, this.selected]);
    [this.map, this.selected] = from.pop();
    this.changed(true);
  }
}
