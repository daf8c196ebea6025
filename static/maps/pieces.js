// The geometry of a piece of terrain. A map stores only outlines; a frame is read from each.

import { bearing } from "../table/svg.js";

export const LEAST_SIZE = 0.5;
export const MOST_SIZE = 30;
const ALIKE = 0.06;

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rounded = (value) => Math.round(value * 100) / 100;

export function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos];
}

/** Its box. A rectangle's length lies along its first side; an oval's ends at its first corner. */
export function frameOf({ outline }) {
  const ends = outline.length === 4 ? outline : [outline[Math.floor(outline.length / 2)], outline[0]];
  const turn = (Math.round(bearing(ends[0], ends[1])) + 360) % 360;
  const level = outline.map((point) => turned(point, -turn));
  const [low, high] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...level.map((p) => p[axis]))));
  const [x, y] = turned([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2], turn);
  return { x, y, turn, length: high[0] - low[0], width: high[1] - low[1] };
}

/** Where a point that is given along and across a frame lies on the table. */
export function within({ x, y, turn }, point) {
  const [right, down] = turned(point, turn);
  return [x + right, y + down];
}

/** The piece with some of its frame changed, its middle kept on the table. */
export function reframed(piece, changes, map) {
  const from = frameOf(piece);
  const to = { ...from, ...changes };
  to.x = clamp(to.x, 0, map.width);
  to.y = clamp(to.y, 0, map.depth);
  const [along, across] = ["length", "width"].map((side) => clamp(to[side], LEAST_SIZE, MOST_SIZE) / from[side]);
  const outline = piece.outline.map(([x, y]) => {
    const [u, v] = turned([x - from.x, y - from.y], -from.turn);
    return within(to, [u * along, v * across]).map(rounded);
  });
  return { ...piece, outline };
}

/** The same piece, half a turn round the middle of the table. */
export function twinOf(piece, map) {
  return { ...piece, outline: piece.outline.map(([x, y]) => [map.width - x, map.depth - y].map(rounded)) };
}

/** The number of a piece's twin, or -1. */
export function findTwin(map, number) {
  const { outline, ...rules } = twinOf(map.features[number], map);
  const same = (other) => Object.keys(rules).every((key) => String(other[key]) === String(rules[key]));
  const lies = (other) => other.outline.length === outline.length
    && other.outline.every((point, n) => point.every((value, axis) => Math.abs(value - outline[n][axis]) < ALIKE));
  return map.features.findIndex((other, n) => n !== number && same(other) && lies(other));
}

function holds({ outline }, [x, y]) {
  let inside = false;
  outline.forEach(([ax, ay], n) => {
    const [bx, by] = outline.at(n - 1);
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) inside = !inside;
  });
  return inside;
}

function grid({ width, depth }, step) {
  const along = (size) => Array.from({ length: Math.floor(size / step) }, (_, n) => (n + 0.5) * step);
  return along(width).flatMap((x) => along(depth).map((y) => [x, y]));
}

/** About how much of the table has terrain on it, from 0 to 1. */
export function coverage(map) {
  const points = grid(map, 1);
  return points.filter((point) => map.features.some((piece) => holds(piece, point))).length / points.length;
}

/** The open ground nearest to a point, clear of the middle if a twin is to come too. */
export function roomFor(piece, near, map, twinned) {
  const radius = ({ length, width }) => Math.max(length, width) / 2;
  const own = radius(frameOf(piece));
  const taken = map.features.map(frameOf).map((frame) => [frame.x, frame.y, radius(frame)]);
  if (twinned) taken.push([map.width / 2, map.depth / 2, 0]);
  const cost = ([x, y]) => {
    const gaps = [x, y, map.width - x, map.depth - y, ...taken.map(([u, v, r]) => Math.hypot(x - u, y - v) - r)];
    return Math.max(own + 1 - Math.min(...gaps), 0) * 20 + Math.hypot(x - near[0], y - near[1]);
  };
  const [x, y] = grid(map, 2).map((point) => [cost(point), point]).sort((a, b) => a[0] - b[0])[0][1];
  return { x, y };
}
