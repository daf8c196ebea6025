// Acts out what happened, beat by beat. Traces of moves, shots and casualties stay on the table.

import { footprint, keyOf, markerPath, posed } from "./pieces.js";
import { apart, el, line, middle, pin } from "./svg.js";
import { calm } from "./view.js";

const MS = { walk: 480, attack: 700, casualties: 600, marker: 500, note: 500, phase: 300, score: 900 };
const LONGEST_MS = 14000;
const MOST_TRACERS = 8;
const MOST_TRACES = 400;
const AT_CLOSE_QUARTERS = 1.5;

export class Film {
  #queue = [];
  #act = null;
  #frame = 0;
  #haste = 1;

  /** `say(text)` is told of each beat as it begins. */
  constructor(pieces, say) {
    this.pieces = pieces;
    this.say = say;
  }

  get isPlaying() {
    return Boolean(this.#act);
  }

  /** `done` is called once these beats, and any before them, are over. */
  play(beats, done) {
    this.#queue.push(...beats, done);
    this.#haste = Math.max(1, (this.#queue.length * MS.walk * 0.7) / LONGEST_MS);
    if (calm.matches || document.hidden) this.skip();
    else if (!this.#act) this.#next();
  }

  skip() {
    this.#next(true);
  }

  wipe() {
    this.pieces.trails.replaceChildren();
  }

  #next(atOnce = false) {
    cancelAnimationFrame(this.#frame);
    this.#finish();
    while (this.#queue.length && !this.#act) {
      const beat = this.#queue.shift();
      if (typeof beat === "function") beat();
      else this.#begin(beat, atOnce);
    }
  }

  #finish() {
    this.#act?.at?.(1);
    this.#act = null;
    this.pieces.effects.replaceChildren();
    const { trails } = this.pieces;
    while (trails.childElementCount > MOST_TRACES) trails.firstChild.remove();
  }

  #begin(beat, atOnce) {
    const act = (this.#act = this.#stage(beat));
    if (beat.text && !atOnce) this.say(beat.text);
    if (atOnce || !act.ms) return this.#finish();
    this.pieces.view.reveal(act.points ?? []);
    const began = performance.now();
    const tick = () => {
      const share = ((performance.now() - began) * this.#haste) / act.ms;
      if (share >= 1) return this.#next();
      act.at?.(share);
      this.#frame = requestAnimationFrame(tick);
      return undefined;
    };
    this.#frame = requestAnimationFrame(tick);
    return undefined;
  }

  /** Each act has its length in `ms`, the `points` to keep in view, and `at(share)` to draw it. */
  #stage(beat) {
    const markers = beat.markers ?? [];
    this.pieces.effects.append(...markers.map(markerPath));
    this.pieces.trails.append(...markers.map(markerPath));
    const acts = [beat.wounds ? this.#casualties(beat) : this.#walk(beat), beat.attacker && beat.target && this.#attack(beat)].filter(Boolean);
    return {
      ms: Math.max(MS[beat.kind] ?? 0, markers.length ? MS.marker : 0, ...acts.map((act) => act.ms)),
      points: [...markers.flat(), ...acts.flatMap((act) => act.points)],
      at: (share) => acts.forEach((act) => act.at(share)),
    };
  }

  /** The models of the pieces whose poses a beat changes, each with its new one. */
  #posed({ poses = {} }) {
    return Object.entries(poses).flatMap(([piece, each]) => this.#modelsOf(piece).map((model, at) => (
      [model, each?.[at]?.length ? each[at] : null]
    )));
  }

  #modelsOf(piece) {
    return [...this.pieces.models.values()].filter(({ key }) => key.startsWith(keyOf([piece, ""])));
  }

  #walk(beat) {
    const { pieces } = this;
    const bends = new Map((beat.routes ?? []).map(([piece, at, route]) => [keyOf([piece, at]), route]));
    const walks = this.#posed(beat).filter(([model, to]) => model.wounds && String(model.pose) !== String(to))
      .map(([model, to]) => ({ model, from: model.pose, to, route: model.pose && to && (bends.get(model.key) ?? [model.pose, to]) }));
    for (const { model, route } of walks) {
      if (route) pieces.trails.append(el("path", { class: `trail side-${model.unit.player}`, d: line(route) }));
    }
    const at = (share) => {
      const eased = share * share * (3 - 2 * share);
      for (const { model, from, to, route } of walks) {
        model.node.style.opacity = route || share === 1 ? "" : to ? eased : 1 - eased;
        if (share === 1 || !route) pieces.place(model, share === 1 ? to : to ?? from);
        else pieces.place(model, [...along(route, eased), from[2] + shortTurn(from[2], to[2]) * eased, to[3]]);
      }
      pieces.relabel();
    };
    return walks.length && { ms: MS.walk, at, points: walks.flatMap(({ from, to }) => [from, to]).filter(Boolean) };
  }

  /** Like models may swap places as one falls, so that the one best spared goes. That is not shown. */
  #casualties(beat) {
    const { pieces } = this;
    const centre = pieces.centreOf(beat.unit);
    const moved = new Map(this.#posed(beat));
    const fallen = [];
    for (const [piece, wounds] of Object.entries(beat.wounds)) {
      this.#modelsOf(piece).forEach((model, at) => {
        const [was, pose] = [model.wounds, moved.has(model) ? moved.get(model) : model.pose];
        model.wounds = wounds?.[at] ?? model.figure.full;
        if (was && !model.wounds && (pose ?? model.pose)) fallen.push([model, pose ?? model.pose]);
        moved.set(model, pose);
      });
    }
    for (const [model, pose] of moved) pieces.place(model, model.wounds ? pose : null);
    pieces.relabel();
    const falling = el("g", {}, ...fallen.map(([{ figure }, pose]) => el("g", { transform: posed(pose) }, footprint(figure, "falling"))));
    pieces.trails.append(...fallen.map(([{ unit }, [x, y]]) => (
      el("path", { class: `fallen side-${unit.player}`, d: `M${x - 0.3} ${y - 0.3}l.6 .6m0-.6l-.6 .6` })
    )));
    const toll = el("text", { class: "toll" }, beat.lost > 0 ? `−${beat.slain || beat.lost}` : "");
    pieces.effects.append(falling, ...(centre ? [pin(centre, {}, toll)] : []));
    const at = (share) => {
      falling.setAttribute("opacity", 1 - share ** 2);
      toll.setAttribute("y", -8 - 22 * share);
    };
    return { ms: MS.casualties, at, points: centre ? [centre] : [] };
  }

  #attack({ attacker, target }) {
    const { pieces } = this;
    const [from, to] = [attacker, target].map((unit) => pieces.posesOf(unit));
    if (!from.length || !to.length) return null;
    const side = `side-${pieces.models.get(keyOf([attacker, 0])).unit.player}`;
    const nearest = (pose) => to.reduce((best, each) => (apart(pose, each) < apart(pose, best) ? each : best));
    const isMelee = pieces.units.get(attacker)?.engaged.includes(target) || from.some((pose) => apart(pose, nearest(pose)) < AT_CLOSE_QUARTERS);
    const shots = from.slice(0, MOST_TRACERS).map((pose, at) => {
      const end = isMelee ? nearest(pose) : to[at % to.length];
      const tracer = el("path", { class: `tracer ${side}`, d: line([pose, end]), pathLength: 1 });
      return { tracer, burst: el("circle", { class: "burst", cx: end[0], cy: end[1], r: 0 }), delay: ((at * 0.37) % 1) * 0.3 };
    });
    pieces.effects.append(...shots.flatMap(({ tracer, burst }) => [tracer, burst]));
    if (!isMelee) pieces.trails.append(el("path", { class: `shot ${side}`, d: line([middle(from), middle(to)]) }));
    const at = (share) => {
      for (const { tracer, burst, delay } of shots) {
        const flown = (share - delay) / 0.45;
        const blown = Math.min(Math.max((flown - 1) / 0.55, 0), 1);
        tracer.setAttribute("stroke-dashoffset", 0.25 - flown);
        burst.setAttribute("r", 1.1 * Math.sqrt(blown));
        burst.setAttribute("opacity", 1 - blown);
      }
    };
    return { ms: MS.attack, at, points: [...from, ...to] };
  }
}

const shortTurn = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

function along(route, share) {
  const legs = route.slice(1).map((point, at) => apart(route[at], point));
  let left = legs.reduce((sum, leg) => sum + leg) * share;
  let at = 0;
  while (at < legs.length - 1 && left > legs[at]) left -= legs[at++];
  const part = legs[at] ? left / legs[at] : 1;
  return [0, 1].map((axis) => route[at][axis] + (route[at + 1][axis] - route[at][axis]) * part);
}
