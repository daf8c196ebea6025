// The selected piece on the table: its box, and dragging it, its corners and its turning handle.

import { bearing, el, pin, rings } from "../table/svg.js";
import { frameOf, turned, within } from "./pieces.js";

const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const CLEAR_PIXELS = 9;
const STALK_PIXELS = 34;
const NEAR_PIXELS = 14;

const snapped = (value, step) => Math.round(value / step) * step;

export function drawHandles(layer, draft, scale) {
  if (!draft.piece) return layer.replaceChildren();
  const box = (frame) => CORNERS.map(([u, v]) => (
    within(frame, [u * (frame.length / 2 + CLEAR_PIXELS / scale), v * (frame.width / 2 + CLEAR_PIXELS / scale)])
  ));
  const handle = (point, name, shape) => pin(point, { class: "handle", "data-handle": name }, el("circle", { class: "handle-reach", r: 13 }), shape);
  const frame = frameOf(draft.piece);
  const twin = draft.map.features[draft.twin];
  const way = within(frame, [0, -frame.width / 2 - STALK_PIXELS / scale]).every((value, axis) => value > 0 && value < [draft.map.width, draft.map.depth][axis]) ? -1 : 1;
  const [foot, knob] = [CLEAR_PIXELS, STALK_PIXELS].map((pixels) => within(frame, [0, way * (frame.width / 2 + pixels / scale)]));
  return layer.replaceChildren(
    el("path", { class: "chosen is-twin", d: twin ? rings([box(frameOf(twin))]) : "" }),
    el("path", { class: "chosen", d: `${rings([box(frame)])}M${foot}L${knob}` }),
    ...box(frame).map((point) => handle(point, "size", el("rect", { x: -4.5, y: -4.5, width: 9, height: 9 }))),
    handle(knob, "turn", el("circle", { r: 6.5 })),
  );
}

/** The piece that was pressed, or a thin one just beside it; -1 for none. */
export function pieceAt(map, point, target, scale) {
  const pressed = target.closest("[data-feature]");
  if (pressed) return Number(pressed.dataset.feature);
  return map.features.map(frameOf).findLastIndex((frame) => {
    const [u, v] = turned([point[0] - frame.x, point[1] - frame.y], -frame.turn);
    return Math.abs(u) < Math.max(frame.length / 2, NEAR_PIXELS / scale) && Math.abs(v) < NEAR_PIXELS / scale;
  });
}

/** How a drag that begins at `from` changes the frame. With Shift it does not snap. */
export function dragging(handle, frame, from) {
  const centre = [frame.x, frame.y];
  const local = ([x, y]) => turned([x - frame.x, y - frame.y], -frame.turn).map(Math.abs);
  return (point, { shiftKey }) => {
    const step = shiftKey ? 0.01 : 0.5;
    if (handle === "turn") {
      return { turn: snapped(frame.turn + bearing(centre, point) - bearing(centre, from), shiftKey ? 1 : 5) };
    }
    if (handle === "size") {
      const [length, width] = [frame.length, frame.width].map((size, axis) => snapped(size + 2 * (local(point)[axis] - local(from)[axis]), step));
      return { length, width };
    }
    const [x, y] = centre.map((value, axis) => snapped(value + point[axis] - from[axis], step));
    return { x, y };
  };
}
