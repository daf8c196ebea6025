// Draws terrain: an outline, a texture for its kind, a shadow for its height, and a label.

import { el, holds, inches, middle, pin } from "./svg.js";

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
/** Each is the side of its tile, and a path. */
const TEXTURES = {
  trees: [4.4, disc(1.1, 1.2, 0.95) + disc(3.3, 3.2, 1) + disc(3.3, 0.9, 0.55) + disc(1, 3.4, 0.6)],
  bricks: [2, "M0 .5h2M0 1.5h2M.5 .5v1M1.5 0v.5M1.5 1.5v.5"],
  tufts: [2.4, "M.6 1l-.25-.45M.6 1V.4M.6 1l.25-.45M1.8 2.2l-.25-.45M1.8 2.2v-.6M1.8 2.2l.25-.45"],
  waves: [2.4, "M.1 .6q.3-.35 .6 0t.6 0M1.1 1.8q.3-.35 .6 0t.6 0"],
  stones: [2.6, "M.3 .9l.4-.6l.6 .3l-.1 .6zM1.5 2l.4-.5l.5 .4l-.4 .4z"],
  crosses: [0.8, "M0 0l.8 .8M.8 0l-.8 .8"],
  stripes: [0.9, "M0 .9L.9 0"],
};

export function textures() {
  return el("defs", {},
    el("pattern", { id: "texture-grid", width: 12, height: 12, patternUnits: "userSpaceOnUse" }, el("path", { d: "M0 0h12v12H0z" })),
    ...Object.entries(TEXTURES).map(([name, [side, d]]) => (
      el("pattern", { id: `texture-${name}`, class: "texture", width: side, height: side, patternUnits: "userSpaceOnUse" }, el("path", { d }))
    )));
}

export function describeTerrain({ name, height, traits, cover, levels }) {
  const floors = levels ? [`${levels} upper ${levels > 1 ? "floors" : "floor"}`] : [];
  return `${name}: ${[height ? `${inches(height)} high` : "flat", ...traits, ...floors, cover ? `${cover}+ cover` : "no cover"].join(", ")}`;
}

/** Off the middle of a large piece, where objectives and units tend to be. */
function labelSpot(outline) {
  const [x, y] = middle(outline);
  const below = Math.max(...outline.map((point) => point[1])) - y;
  return [x, below > 2.5 && holds(outline, [x, y + below * 0.6]) ? y + below * 0.6 : y];
}

export function drawTerrain(feature, number) {
  const points = feature.outline.join(" ");
  const fall = Math.min(feature.height, 8) * 0.09;
  const shape = (name, more) => el("polygon", { class: name, points, ...more });
  return el("g", { class: feature.owner >= 0 ? `feature side-${feature.owner}` : "feature", "data-feature": number, "data-kind": feature.kind, "data-traits": feature.traits.join(" ") },
    el("title", {}, describeTerrain(feature)),
    fall && shape("feature-shadow", { transform: `translate(${fall} ${fall})` }),
    shape("feature-ground"),
    shape("feature-texture"),
    pin(labelSpot(feature.outline), { class: "feature-label" },
      el("text", { y: 4 }, `${feature.name}${feature.height ? `, ${inches(feature.height)} high` : ""}${feature.traits.includes("mined") ? ", mined" : ""}`)));
}
