// Draws a battle on a table: zones, objectives, models and their units' labels.

import { apart, el, inches, middle, pin, rings } from "./svg.js";

const LETTER_PIXELS = 5.9;
const LABEL_PIXELS = 16;
const RING = 0.5;
const OVERHANG = 0.7;
const LONGEST_NAME = 22;
const DOORS = { front: [1, 0], rear: [-1, 0], left: [0, -1], right: [0, 1] };

export const keyOf = ([piece, at]) => `${piece}/${at}`;
export const posed = ([x, y, facing]) => `translate(${x} ${y}) rotate(${facing})`;

/** A model's base or hull, round its own centre and facing right. */
export function footprint({ length, width, hull }, name) {
  return el("rect", { class: name, x: -length / 2, y: -width / 2, width: length, height: width, rx: hull ? 0.15 : width / 2 });
}

export function markerPath(points) {
  return el("path", { class: "blast", d: rings([points]) });
}

export class Pieces {
  /** By `piece/number`. Each has its `figure`, its `unit` and the `pose` in which it is drawn. */
  models = new Map();
  units = new Map();
  #marked = {};

  constructor(view) {
    this.view = view;
    for (const name of ["zones", "under", "trails", "objectives", "figures", "over", "labels", "effects"]) {
      this[name] = view.layer(name);
    }
    view.onZoom = () => this.relabel();
  }

  draw(scene) {
    const ground = JSON.stringify(scene.terrain);
    if (ground !== this.ground) this.view.draw({ ...scene, features: scene.terrain });
    Object.assign(this, { ground, scene, models: new Map(), units: new Map() });
    this.zones.classList.toggle("is-faint", scene.begun);
    this.zones.replaceChildren(...scene.zones.map((zone, player) => el("path", { class: `zone side-${player}`, d: rings(zone) })));
    this.objectives.replaceChildren(...scene.objectives.map((point, at) => objective(point, at + 1, scene.objective_reach)));
    for (const piece of scene.pieces) if (piece.id === piece.unit) this.#addUnit(piece);
    for (const piece of scene.pieces) this.#addModels(piece, this.units.get(piece.unit) ?? this.#addUnit(piece));
    this.figures.replaceChildren(...[...this.units.values()].map((unit) => unit.node), ...scene.markers.map(markerPath));
    this.labels.replaceChildren(...[...this.units.values()].map((unit) => unit.label));
    this.mark(this.#marked);
  }

  #addUnit(piece) {
    const attributes = { "data-unit": piece.id, class: `side-${piece.player}` };
    const riders = this.scene.pieces.filter((each) => each.aboard === piece.id && each.models.some((m) => m.wounds));
    const name = piece.name.length > LONGEST_NAME ? `${piece.name.slice(0, LONGEST_NAME - 1)}…` : piece.name;
    const notes = [...piece.states, ...(piece.engaged.length ? ["In combat"] : []), ...(riders.length ? ["Carrying"] : [])];
    const unit = { ...piece, models: [], riders, notes, node: el("g", attributes), label: el("g", attributes) };
    const widths = [name, notes.join(", ")].map((text) => text.length * LETTER_PIXELS + 10);
    const row = (text, at) => el("g", { class: at ? "tag tag-note" : "tag", transform: `translate(0 ${at * (LABEL_PIXELS - 1)})` },
      el("rect", { x: -widths[at] / 2, width: widths[at], height: LABEL_PIXELS - 1, rx: 4 }), el("text", { y: 11 }, text));
    unit.label.append(el("g", { class: "pin" }, row(name, 0), ...(notes.length ? [row(notes.join(", "), 1)] : [])));
    unit.labelSize = [Math.max(...widths), LABEL_PIXELS * (notes.length ? 2 : 1)];
    this.units.set(piece.id, unit);
    return unit;
  }

  #addModels(piece, unit) {
    piece.models.forEach((figure, at) => {
      const isAlone = piece.models.filter((other) => other.name === figure.name).length === 1;
      const stands = isAlone && (piece.models.length > 2 || piece.id !== unit.id);
      const model = { key: keyOf([piece.id, at]), figure, unit, wounds: figure.wounds, body: body(figure, stands), text: el("text") };
      model.node = el("g", { class: "model", "data-model": model.key }, el("title"), model.body, el("g", { class: "model-text" }, model.text));
      unit.models.push(model);
      unit.node.append(model.node);
      this.models.set(model.key, model);
      this.place(model, figure.pose);
    });
  }

  /** With no pose it is off the table. */
  place(model, pose) {
    const { node, figure, wounds, unit } = model;
    model.pose = pose?.length ? pose : null;
    node.classList.toggle("is-off", !model.pose);
    if (!model.pose) return;
    node.setAttribute("transform", `translate(${pose[0]} ${pose[1]})`);
    node.classList.toggle("is-up", pose[3] > 0);
    model.body.setAttribute("transform", `rotate(${pose[2]})`);
    model.text.textContent = wounds < figure.full ? `${wounds}/${figure.full}` : "";
    const facts = [figure.full > 1 && `${wounds} of ${figure.full} wounds`, pose[3] > 0 && `${inches(pose[3])} up`];
    node.firstChild.textContent = [`${figure.name} (${this.scene.players[unit.player]})`, ...facts].filter(Boolean).join(", ");
  }

  /** Where a unit's models are drawn; for passengers, their transport's. */
  posesOf(id) {
    const unit = this.units.get(id) ?? this.models.get(keyOf([id, 0]))?.unit;
    const poses = unit?.models.map((model) => model.pose).filter(Boolean) ?? [];
    return poses.length || !unit?.aboard ? poses : this.posesOf(unit.aboard);
  }

  centreOf(id) {
    const poses = this.posesOf(id);
    return poses.length ? middle(poses) : null;
  }

  /** The model nearest to a point, if its rim is within so many inches; of any unit, or of some. */
  modelAt(point, within, units) {
    const gaps = [...this.models.values()].filter(({ pose, unit }) => pose && (units?.includes(unit.id) ?? true)).map((model) => [gapTo(model, point), model]);
    const [gap, model] = gaps.sort((a, b) => a[0] - b[0])[0] ?? [Infinity];
    return gap <= within ? model : null;
  }

  /** Gives each named class to the units that are listed for it, such as `{"is-selected": [id]}`. */
  mark(marked) {
    const names = Object.keys({ ...this.#marked, ...marked });
    this.#marked = marked;
    for (const { id, node, label } of this.units.values()) {
      for (const name of names) for (const each of [node, label]) each.classList.toggle(name, marked[name]?.includes(id) ?? false);
    }
    this.relabel();
  }

  /** Each label goes beside its unit where it hides nothing. With no such place, only one that matters is shown. */
  relabel() {
    const { scale, width, depth } = this.view;
    const matters = (unit) => Number(unit.label.matches(".is-selected, .is-target"));
    const standing = (models) => [...models.values()].filter((model) => model.pose);
    const taken = standing(this.models).map((model) => boxOf([model]));
    taken.push(...(this.scene?.objectives.map(([x, y]) => [x - 1, y - 1, x + 1, y + 1]) ?? []));
    for (const unit of [...this.units.values()].sort((a, b) => matters(b) - matters(a))) {
      const [wide, high] = unit.labelSize.map((pixels) => pixels / scale);
      const spots = spotsBeside(boxOf(standing(unit.models)), wide, high, 2 / scale)
        .filter(([left, top, right, bottom]) => left > -OVERHANG && top > -OVERHANG && right < width + OVERHANG && bottom < depth + OVERHANG);
      const spot = spots.find((each) => !taken.some((other) => meet(each, other))) ?? (matters(unit) && spots[0]);
      unit.label.classList.toggle("is-off", !spot);
      if (!spot) continue;
      taken.push(spot);
      unit.label.setAttribute("transform", `translate(${spot[0] + wide / 2} ${spot[1]})`);
    }
  }
}

/** Above and below a box first, and then to its sides. */
function spotsBeside(box, wide, high, gap) {
  if (!box) return [];
  const [left, top, right, bottom] = box;
  const corners = [(left + right - wide) / 2, left, right - wide].flatMap((x) => [[x, top - high - gap], [x, bottom + gap]]);
  const level = (top + bottom - high) / 2;
  return [...corners, [right + gap, level], [left - wide - gap, level]].map(([x, y]) => [x, y, x + wide, y + high]);
}

const meet = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

function boxOf(models) {
  if (!models.length) return null;
  const span = ({ pose, figure: { length, width, hull } }, axis) => {
    const angle = ((pose[2] - 90 * axis) * Math.PI) / 180;
    const [along, across] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
    return hull ? length * along + width * across : width + (length - width) * along;
  };
  const edge = (pick, axis, way) => pick(...models.map((model) => model.pose[axis] + (way * (span(model, axis) + RING)) / 2));
  return [edge(Math.min, 0, -1), edge(Math.min, 1, -1), edge(Math.max, 0, 1), edge(Math.max, 1, 1)];
}

function gapTo({ pose, figure }, point) {
  if (figure.length === figure.width && !figure.hull) return apart(pose, point) - figure.width / 2;
  const [x, y, angle] = [point[0] - pose[0], point[1] - pose[1], (pose[2] * Math.PI) / 180];
  const along = Math.abs(x * Math.cos(angle) + y * Math.sin(angle)) - figure.length / 2;
  return Math.max(along, Math.abs(y * Math.cos(angle) - x * Math.sin(angle)) - figure.width / 2);
}

/** `stands` says that it stands out in its unit, as a leader or a specialist does. */
function body(figure, stands) {
  const [long, wide] = [figure.length / 2, figure.width / 2];
  const group = el("g", {}, footprint({ ...figure, length: figure.length + RING, width: figure.width + RING }, "ring"), footprint(figure, "base"));
  if (figure.faced) {
    const [x, y] = figure.hull ? [long, wide] : [wide * Math.SQRT1_2, wide * Math.SQRT1_2];
    group.append(
      el("path", { class: "facings", d: `M${-x} ${-y}L${x} ${y}M${-x} ${y}L${x} ${-y}` }),
      el("path", { class: "nose", d: `M${long * 0.9} 0l${-wide * 0.42} ${-wide * 0.34}v${wide * 0.68}z` }),
      ...figure.doors.map((side) => DOORS[side]).map(([u, v]) => (
        el("path", { class: "door", d: `M${u * (long - 0.2) - Math.abs(v) * 0.4} ${v * (wide - 0.2) - Math.abs(u) * 0.4}${u ? "v" : "h"}0.8` })
      )),
    );
  } else {
    group.append(el("circle", { class: stands ? "emblem is-special" : "emblem", r: wide * (stands ? 0.42 : 0.55) }));
  }
  return group;
}

export function objective(point, text, reach) {
  return el("g", { class: "objective" },
    el("title", {}, `Objective ${text}`),
    el("circle", { class: "objective-reach", cx: point[0], cy: point[1], r: reach }),
    pin(point, {}, el("path", { d: "M0-11L11 0L0 11L-11 0z" }), el("text", { y: 4 }, String(text))));
}
