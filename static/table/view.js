// A table in inches, as SVG, that can be panned and zoomed by mouse, wheel, touch, pinch and keys.

import { el } from "./svg.js";
import { drawTerrain, textures } from "./terrain.js";

export { el };

const MARGIN = 1.5;
const MOST_PIXELS_AN_INCH = 70;
const TAP_PIXELS = 5;
const KEY_PIXELS = 60;
const ZOOM_STEP = 1.4;
const GLIDE_MS = 280;
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class TableView {
  /** Return `{move(point, event), drop(point, event), cancel()}` to take a drag in place of panning. */
  onPress = () => undefined;
  /** A press that went nowhere: `(point, target, event)`. */
  onTap = () => {};
  /** Return true to take a key in place of the view. */
  onKey = () => false;

  onZoom = () => {};

  #centre = [36, 24];
  #scale = 1;
  #drawnAt = 0;
  #whole = true;
  #pointers = new Map();
  #press = null;
  #glide = 0;

  /** `host` is an element of class `table-view` that has a height. Its `[data-zoom]` buttons work. */
  constructor(host, label = "The table") {
    this.host = host;
    this.width = 72;
    this.depth = 48;
    this.svg = el("svg", { class: "table-svg", tabindex: 0, role: "application", "aria-label": label }, textures());
    host.prepend(this.svg);
    this.ground = this.layer("ground");
    this.terrain = this.layer("terrain");
    this.#listen();
    new ResizeObserver(() => (this.#whole ? this.fit() : this.#show())).observe(this.svg);
  }

  /** A new group above all the others. */
  layer(name) {
    return this.svg.appendChild(el("g", { class: `layer-${name}`, "aria-hidden": true }));
  }

  /** Draws a stored map, again if need be. Each piece is a `[data-feature]` with its number. */
  draw({ width, depth, features }) {
    const resized = width !== this.width || depth !== this.depth;
    Object.assign(this, { width, depth });
    const sheet = (name) => el("rect", { class: name, width, height: depth });
    this.ground.replaceChildren(sheet("table-cloth"), sheet("table-grid"), el("clipPath", { id: "table-edge" }, sheet()));
    this.terrain.replaceChildren(...features.map(drawTerrain));
    if (resized || this.#whole) this.fit();
  }

  /** Pixels to the inch. */
  get scale() {
    return this.#scale;
  }

  /** Where a pointer is, in inches. */
  at({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const [x, y] = this.#centre;
    return [x + (clientX - left - width / 2) / this.#scale, y + (clientY - top - height / 2) / this.#scale];
  }

  /** Where a point is, in pixels from the top left of the view. */
  pixelsOf(point) {
    return this.#pixels.map((size, axis) => size / 2 + (point[axis] - this.#centre[axis]) * this.#scale);
  }

  fit() {
    this.#look([this.width / 2, this.depth / 2], 0);
  }

  zoom(factor, about = this.#centre) {
    const scale = clamp(this.#scale * factor, this.#least, MOST_PIXELS_AN_INCH);
    this.#look(this.#centre.map((c, axis) => about[axis] + ((c - about[axis]) * this.#scale) / scale), scale);
  }

  pan(right, down) {
    this.#look([this.#centre[0] + right / this.#scale, this.#centre[1] + down / this.#scale], this.#scale);
  }

  /** Brings points into view, and no smaller than `least` pixels to the inch if they then still fit. */
  reveal(points, least = 0, margin = 2) {
    if (!points.length || this.#pointers.size) return;
    const room = this.#pixels;
    const ends = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      const most = [this.width, this.depth][axis];
      return [Math.max(Math.min(...values) - margin, 0), Math.min(Math.max(...values) + margin, most)];
    });
    const fitting = Math.min(...ends.map(([low, high], axis) => room[axis] / Math.max(high - low, 1)));
    const scale = Math.max(Math.min(Math.max(this.#scale, least), fitting), this.#least);
    const centre = ends.map(([low, high], axis) => {
      const half = room[axis] / scale / 2;
      return scale === this.#scale ? clamp(this.#centre[axis], high - half, low + half) : (low + high) / 2;
    });
    this.#glideTo(centre, scale);
  }

  get #pixels() {
    return [this.svg.clientWidth || 1, this.svg.clientHeight || 1];
  }

  get #least() {
    const [wide, high] = this.#pixels;
    return Math.min(wide / (this.width + MARGIN), high / (this.depth + MARGIN));
  }

  #glideTo(centre, scale) {
    if (calm.matches) return this.#look(centre, scale);
    const [from, was, began] = [this.#centre, this.#scale, performance.now()];
    const step = () => {
      const share = 1 - (1 - Math.min((performance.now() - began) / GLIDE_MS, 1)) ** 3;
      this.#look(from.map((c, axis) => c + (centre[axis] - c) * share), was + (scale - was) * share);
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    return step();
  }

  #look(centre, scale) {
    cancelAnimationFrame(this.#glide);
    this.#whole = scale <= this.#least * 1.001;
    this.#scale = scale;
    this.#centre = centre;
    this.#show();
  }

  #show() {
    const scale = (this.#scale = clamp(this.#scale, this.#least, MOST_PIXELS_AN_INCH));
    const seen = this.#pixels.map((pixels) => pixels / scale);
    // Zoomed in, the table can be pulled a little past its edge, out from under the buttons.
    const slack = this.#whole ? 0 : 56 / scale;
    this.#centre = [this.width, this.depth].map((size, axis) => {
      const free = Math.max((size - seen[axis]) / 2 + slack, 0);
      return clamp(this.#centre[axis], size / 2 - free, size / 2 + free);
    });
    this.svg.setAttribute("viewBox", [...this.#centre.map((c, axis) => c - seen[axis] / 2), ...seen].join(" "));
    if (scale === this.#drawnAt) return;
    this.#drawnAt = scale;
    this.svg.style.setProperty("--px", 1 / scale);
    this.svg.classList.toggle("is-far", scale < 8);
    this.onZoom();
  }

  #listen() {
    const { svg } = this;
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    for (const name of ["pointerup", "pointercancel"]) svg.addEventListener(name, (event) => this.#up(event));
    // The click that follows a tap would land on whatever the tap has just opened under the finger.
    svg.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 20 : 1) * (event.ctrlKey ? 5 : 1);
      this.zoom(Math.exp(-clamp(pixels, -200, 200) / 500), this.at(event));
    }, { passive: false });
    svg.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.onKey(event) || this.#key(event.key)) event.preventDefault();
    });
    this.host.addEventListener("click", ({ target }) => this.#key(target.closest("[data-zoom]")?.dataset.zoom));
  }

  #key(key) {
    if (key in ARROWS) this.pan(...ARROWS[key].map((way) => way * KEY_PIXELS));
    else if (key === "+" || key === "=") this.zoom(ZOOM_STEP);
    else if (key === "-") this.zoom(1 / ZOOM_STEP);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  #down(event) {
    if (event.button > 1) return;
    cancelAnimationFrame(this.#glide);
    this.svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size > 1) {
      this.#press?.drag?.cancel?.();
      this.#press = { moved: true };
    } else {
      const drag = event.button ? undefined : this.onPress(this.at(event), event);
      this.#press = { first: event, target: event.target, drag, moved: false };
    }
  }

  #move(event) {
    const [last, press] = [this.#pointers.get(event.pointerId), this.#press];
    if (!last) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    press.moved ||= apart(event, press.first) > TAP_PIXELS;
    if (!press.moved) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (press.drag) return void press.drag.move(this.at(event), event);
    if (other) this.zoom(apart(event, other) / (apart(last, other) || 1), this.at(other));
    const share = other ? 0.5 : 1;
    this.pan((last.clientX - event.clientX) * share, (last.clientY - event.clientY) * share);
  }

  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    const { drag, moved, target } = this.#press;
    const lost = event.type === "pointercancel";
    if (moved && !lost) drag?.drop?.(this.at(event), event);
    else drag?.cancel?.();
    if (!moved && !lost) this.onTap(this.at(event), target, event);
  }
}
