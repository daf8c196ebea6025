// What helps a player to decide: reach, routes, legal ground, facings and lines of sight.

import { footprint, keyOf, markerPath, objective, posed } from "./pieces.js";
import { ahead, apart, el, inches, line, middle, pin, rings } from "./svg.js";

const KNOB_PIXELS = 30;
const FACING_INCHES = 5;
const ARC_INCHES = 5;
const SHIELD_INCHES = 6;
const WIDEST_REACH = 60;

const ghosts = (figures, poses, name) => poses.map((pose, at) => el("g", { transform: posed(pose) }, footprint(figures[at], name)));
const lit = (area) => [el("path", { class: "barred", d: `M-9-9H200V200H-9Z${rings(area)}` }), el("path", { class: "allowed", d: rings(area) })];
const between = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);

/** Puts the models where the draft has them, and gives what goes `under` and `over` them. */
export function drawDraft(draft, pieces) {
  const under = [];
  const over = [];
  const { held } = draft;
  if (held.field.area) under.push(...lit(held.field.area));
  under.push(...reaches(draft, pieces));
  for (const handle of draft.handles) {
    const { result, home, poses, figures } = handle;
    placeModels(handle, pieces);
    if (home && poses !== home) under.push(...ghosts(figures, home, "ghost"), ...routes(handle, draft));
    if (result?.outline?.length) over.push(el("path", { class: "planned", d: rings([result.outline]) }));
    else if (result?.point) over.push(pointer(handle, draft, pieces));
    over.push(...(result?.markers ?? []).map(markerPath));
  }
  if (draft.fault && draft.nearest && held.only === null) under.push(...ghosts(held.figures, draft.nearest.poses, "ghost is-legal"));
  if (held.wanted && held.centre && apart(held.wanted, held.centre) > 1) {
    over.push(el("path", { class: "route", d: line([held.wanted, held.centre]) }), pin(held.wanted, {}, el("circle", { class: "halo", r: 4 })));
  }
  if (held.turns && held.centre) over.push(knob(held, pieces.view.scale));
  return { under, over };
}

function placeModels({ models, poses, result, only, order }, pieces) {
  const placed = order[0] === "at" || !result ? models : result.models.map(keyOf);
  for (const key of models) {
    const [model, at] = [pieces.models.get(key), placed.indexOf(key)];
    pieces.place(model, poses?.[at]);
    model.node.classList.toggle("is-faulty", Boolean(result?.faults[at] || (result?.fault && !result.faults.some(Boolean))));
    model.node.classList.toggle("is-held", only === at);
  }
}

function routes({ home, poses, result }, draft) {
  const known = !draft.isBusy && !draft.fault && result?.routes;
  return poses.map((pose, at) => el("path", { class: "route", d: line(known ? known[at] : [home[at], pose]) }));
}

/** The ground within so many inches of any model. Its drawn outline takes no account of obstacles. */
function reaches(draft, pieces) {
  const { field, home, figures, only } = draft.held;
  if (field.order !== "move") return [];
  const carrier = home ? [] : pieces.units.get(field.out_of)?.models.filter((model) => model.pose) ?? [];
  const starts = home?.map((pose, at) => [pose, figures[at].width / 2]).filter((_, at) => (only ?? at) === at)
    ?? carrier.map(({ pose, figure }) => [pose, figure.length / 2]);
  const offers = draft.isPinned ? [draft.offer] : draft.offers.toReversed();
  return offers.filter(({ fields: [{ inches: far }] }) => far && far < WIDEST_REACH && starts.length).flatMap((offer) => {
    const far = offer.fields[0].inches;
    const discs = (name) => starts.map(([[cx, cy], rim]) => el("circle", { class: name, cx, cy, r: far + rim }));
    const way = middle(starts.map(([pose]) => pose))[0] > pieces.view.width / 2 ? -1 : 1;
    const [[x, y], rim] = starts.reduce((best, each) => ((each[0][0] - best[0][0]) * way > 0 ? each : best));
    const inward = y > pieces.view.depth / 2 ? -1 : 1;
    const spot = [x + way * (far + rim) * 0.87, y + inward * (far + rim) * 0.5];
    return [
      el("g", { class: offer === draft.offer ? "reach is-chosen" : "reach" }, ...discs("reach-rim"), ...discs("reach-ground")),
      pin(spot, { class: way < 0 ? "reach-label is-right" : "reach-label" }, el("text", { x: way * 3, y: inward * 5 + 3 }, offer.label ?? inches(far))),
    ];
  });
}

function pointer({ field, result }, draft, pieces) {
  const mark = field.what === "objective"
    ? objective(result.point, pieces.scene.objectives.length + 1, pieces.scene.objective_reach)
    : pin(result.point, { class: "crosshair" }, el("path", { d: "M-14 0h9M5 0h9M0-14v9M0 5v9" }), el("circle", { r: 9 }),
      draft.handles.length > 1 && el("text", { y: result.point[1] < 4 ? 28 : -18 }, field.label));
  return el("g", { class: "is-planned" }, mark, pin(result.point, {}, el("circle", { class: "halo", r: 17 })));
}

function knob(handle, scale) {
  const { centre, heading, field, poses, figures, only } = handle;
  const rims = handle.isExact ? poses.map((pose, at) => ((only ?? at) === at ? apart(centre, pose) + figures[at].length / 2 : 0)) : [field.size[0] / 2];
  const rim = Math.max(...rims);
  const spot = ahead(centre, heading, rim + KNOB_PIXELS / scale);
  return el("g", { class: "knob" },
    el("path", { class: "knob-stem", d: line([ahead(centre, heading, rim), spot]) }),
    pin(spot, { "data-knob": "" }, el("circle", { class: "knob-reach", r: 15 }), el("circle", { r: 7 }), el("path", { d: "M-3.2 1.2a3.4 3.4 0 1 1 3.2 2.2" })));
}

/** Where a vehicle's front, sides and rear begin, and the arcs of its weapons. */
export function drawFacings(unit, isNamed) {
  return unit.models.filter(({ pose, figure }) => pose && figure.faced).flatMap(({ pose, figure }) => {
    const corner = figure.hull ? (Math.atan2(figure.width, figure.length) * 180) / Math.PI : 45;
    const far = figure.length / 2 + FACING_INCHES;
    const rays = [corner, -corner, 180 + corner, 180 - corner].map((turn) => line([pose, ahead(pose, pose[2] + turn, far)]));
    const arcs = figure.arcs.flatMap((arc) => drawArc(pose, figure, arc, isNamed));
    const names = [["Front", 0], ["Side", 90], ["Rear", 180], ["Side", 270]].map(([name, turn]) => (
      pin(ahead(pose, pose[2] + turn, far - 1.5), { class: "facing-label" }, el("text", { y: 4 }, name))
    ));
    return [...arcs, el("path", { class: "facing-lines", d: rays.join("") }), ...(isNamed ? names : [])];
  });
}

/** Its length is no weapon's range. */
function drawArc(pose, figure, { heading, arc, out, weapons }, isNamed) {
  const way = pose[2] + heading;
  const mount = ahead(pose, way, (out * (heading % 180 ? figure.width : figure.length)) / 2);
  const far = arc < 90 ? 2 * ARC_INCHES : ARC_INCHES;
  const [from, to] = [-1, 1].map((side) => ahead(mount, way + (side * arc) / 2, far));
  const fan = el("path", { class: "arc", d: `${line([mount, from])}A${far} ${far} 0 ${Number(arc > 180)} 1 ${to.join(" ")}Z` });
  return isNamed ? [fan, pin(ahead(mount, way + arc / 4, far), { class: "facing-label arc-label" }, el("text", { y: 4 }, weapons.join(", ")))] : [fan];
}

/** A line to each enemy that either sees the other, with a shield at the end that has cover. */
export function drawOutlook(from, outlook, pieces) {
  const [lines, shields] = [[], []];
  for (const each of outlook) {
    const to = (each.sees || each.seen) && pieces.centreOf(each.unit);
    if (!to) continue;
    lines.push(el("path", { class: each.sees ? "sight" : "sight is-theirs", d: line([from, to]) }));
    const share = Math.min(0.35, SHIELD_INCHES / apart(from, to));
    for (const [save, spot] of [[each.cover, between(from, to, share)], [each.its_cover, between(to, from, share)]]) {
      const isRepeat = shields.some((other) => other.save === save && apart(other.spot, spot) < 24 / pieces.view.scale);
      if (save && !isRepeat) shields.push({ save, spot });
    }
  }
  return [...lines, ...shields.map(({ save, spot }) => (
    pin(spot, { class: "shield" }, el("path", { d: "M-9-8h18v8q0 7-9 10q-9-3-9-10z" }), el("text", { y: 3.5 }, `${save}+`))
  ))];
}

/** The ground that each picked answer stands for. `areas` is by the field's name, and then by value. */
export function drawAreas(areas, picked) {
  const chosen = Object.entries(areas).flatMap(([name, each]) => picked(name).map((value) => each[value] ?? []));
  return chosen.filter((area) => area.length).flatMap(lit);
}

export function drawAim(from, to) {
  return from && to ? [el("path", { class: "aim", d: line([from, to]) })] : [];
}
