// One thing that a player is placing: a unit, a point or a piece of terrain. It makes the order for it.

import { keyOf } from "./pieces.js";
import { ahead, apart, bearing, holds, middle } from "./svg.js";

const TURNS_TO_FACE = 1.5;
const tidy = (number) => Math.round(number * 100) / 100;

export class Handle {
  order = [];
  /** What the server last made of the order. */
  result = null;
  /** Where the player points, when it is the table that places it. */
  wanted = null;
  /** Which model is being moved alone; null for all. */
  only = null;
  #floor = null;
  #turned = false;

  constructor(field, pieces) {
    this.field = field;
    this.terrain = pieces.scene.terrain;
    this.models = (field.models ?? []).map(keyOf);
    this.figures = this.models.map((key) => pieces.models.get(key).figure);
    const poses = this.figures.map((figure) => figure.pose);
    this.home = field.order !== "set up" && poses.length && poses.every(Boolean) ? poses : null;
    this.poses = this.home;
    this.facing = 0;
  }

  /** Whether the player says where each model goes. Otherwise they point, and the table places it. */
  get isExact() {
    return ["move", "set up"].includes(this.field.order) && this.poses?.length === this.models.length;
  }

  get centre() {
    if (this.isExact) return middle(this.#held);
    return this.result?.point ?? (this.poses?.length ? middle(this.poses) : null);
  }

  get heading() {
    return this.isExact ? this.#held[0][2] : this.facing;
  }

  get turns() {
    return this.field.order === "terrain" || (this.isExact && (this.#held.length > 1 || this.#isDirected));
  }

  /** The heights at which it could stand where it is. */
  get floors() {
    return this.isExact && this.field.climb !== null ? this.#floorsAt(this.centre) : [0];
  }

  get height() {
    return this.isExact ? Math.max(...this.#held.map((pose) => pose[3])) : 0;
  }

  /** The order that goes as near to the same place as is legal. */
  get otherwise() {
    if (this.order[0] !== "at") return null;
    return ["to", ...middle(this.poses), this.poses[0][2], Math.max(...this.poses.map((pose) => pose[3]))].map((n) => (n.length ? n : tidy(n)));
  }

  get #held() {
    return this.only === null ? this.poses : [this.poses[this.only]];
  }

  get #isDirected() {
    return this.figures.some((each, at) => (this.only ?? at) === at && (each.faced || each.length !== each.width));
  }

  #floorsAt(point) {
    const under = this.terrain.filter((each) => holds(each.outline, point) && (this.field.flies || !each.traits.includes("impassable")));
    return [...new Set([0, ...under.flatMap((each) => each.floors)])].sort((a, b) => a - b);
  }

  /** Models keep their formation. Until it is turned by hand, a moving unit faces the way that it goes. */
  putAt(spot) {
    const point = spot.map((value, axis) => Math.min(Math.max(value, 0), this.field.table[axis]));
    if (!this.isExact) {
      this.wanted = point;
      this.order = ["to", ...point.map(tidy), ...(this.field.order === "terrain" ? [this.facing] : [])];
      return;
    }
    const [x, y] = this.centre;
    this.wanted = null;
    this.#change(([u, v, facing, z], at) => {
      const [end, from] = [[u + point[0] - x, v + point[1] - y], this.home?.[at]];
      const height = this.#floor ?? Math.max(z, from?.[3] ?? 0);
      const follows = from && !this.#turned;
      const way = follows && apart(from, end) > TURNS_TO_FACE ? Math.round(bearing(from, end)) : from?.[2];
      return [...end, follows ? way : facing, this.#floorsAt(end).includes(height) ? height : 0];
    });
  }

  turn(degrees) {
    const { centre } = this;
    this.#turned = true;
    if (!this.isExact) {
      this.facing = Math.round(this.facing + degrees) % 360;
      return this.putAt(this.wanted ?? centre);
    }
    return this.#change((pose) => [...ahead(centre, bearing(centre, pose) + degrees, apart(centre, pose)), (pose[2] + degrees) % 360, pose[3]]);
  }

  climb(floors) {
    const heights = this.floors;
    const height = heights[heights.indexOf(this.height) + floors];
    if (height === undefined) return;
    this.#floor = height;
    this.#change((pose) => [...pose.slice(0, 3), this.#floorsAt(pose).includes(height) ? height : 0]);
  }

  /** Takes these poses for its own, so that they stay put whatever else is placed. */
  keep(poses) {
    this.poses = poses;
    if (this.isExact) this.order = ["at", ...poses.map((pose) => pose.map(tidy))];
  }

  #change(changed) {
    this.keep(this.poses.map((pose, at) => ((this.only ?? at) === at ? changed(pose, at) : pose)));
  }
}
