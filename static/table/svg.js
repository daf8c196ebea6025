// Makes SVG elements, and does the little geometry that drawing needs.

export function el(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) if (value != null) element.setAttribute(key, value);
  element.append(...children.filter(Boolean));
  return element;
}

/** A group at a point, whose contents are drawn in pixels at any zoom. */
export function pin([x, y], attributes, ...children) {
  return el("g", { ...attributes, transform: `translate(${x} ${y})` }, el("g", { class: "pin" }, ...children));
}

export const line = (points) => `M${points.map(([x, y]) => `${x} ${y}`).join("L")}`;
export const rings = (each) => each.map((ring) => `${line(ring)}Z`).join("");
export const middle = (points) => [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const bearing = (from, to) => (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
export const inches = (length) => `${Number(length.toFixed(1))}″`;

export function ahead([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

export function holds(outline, [x, y]) {
  const crossings = outline.filter(([x1, y1], at) => {
    const [x2, y2] = outline[(at + 1) % outline.length];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossings.length % 2 === 1;
}
