// What the map shows, in words.

import { inches } from "./svg.js";

const TOUCH = matchMedia("(pointer: coarse)");
const click = () => (TOUCH.matches ? "tap" : "click");
const sentences = (...each) => each.filter(Boolean).join(" ");

export function sayUnit(unit, scene) {
  const carrier = scene.pieces.find((piece) => piece.id === unit.aboard);
  const facts = [scene.strengths[unit.id], ...unit.notes.filter((note) => note !== "Carrying").map((note) => note.toLowerCase())];
  if (unit.riders.length) facts.push(`carrying ${unit.riders.map((each) => each.name).join(" and ")}`);
  if (carrier) facts.push(`aboard ${carrier.name}`);
  return facts.join(", ");
}

export function saySight({ sees, its_cover: cover }) {
  if (!sees) return "Out of sight";
  return cover ? `In sight, ${cover}+ cover` : "In sight, no cover";
}

export function sayOutlook(outlook) {
  if (!outlook?.length) return "";
  const watchers = outlook.filter((each) => each.seen);
  const saves = [...new Set(watchers.map((each) => each.cover).filter(Boolean))].sort();
  const sheltered = watchers.filter((each) => each.cover).length;
  const cover = saves.length ? `${saves.join("+/")}+ cover${sheltered < watchers.length ? ` from ${sheltered}` : ""}` : "no cover";
  const sees = outlook.filter((each) => each.sees).length;
  return `Sees ${sees || "no"} ${sees > 1 ? "enemies" : "enemy"}; seen by ${watchers.length ? `${watchers.length}, with ${cover}` : "none"}.`;
}

export function sayTask({ moves, targets }) {
  const aim = targets && `${click()} an enemy to target it`;
  const task = [moves && "drag it", aim].filter(Boolean).join(", or ");
  return task && `${task}.`;
}

export const sayIdle = (able) => (able ? `Your move: ${click()} or drag one of your units. Those with a ring can still act.` : "");

export function sayDraft(draft, outlook) {
  const { field, result, centre, only, figures } = draft.held;
  if (draft.fault) return `Not allowed: ${draft.fault}`;
  if (result?.leaves) return "It leaves the table.";
  const name = draft.offer.label ?? field.label;
  if (!draft.isTouched) {
    const what = { point: "the marker", terrain: "it" }[field.order] ?? "the unit";
    return sentences(`${name}: drag ${what}, or ${click()} where it should go.`, result?.note, sayOutlook(outlook));
  }
  const far = result?.lengths && Math.max(...result.lengths);
  const where = centre && `${inches(centre[0])} from the left, ${inches(centre[1])} from the top`;
  return sentences(
    `${name}: ${result?.lengths ? `goes ${inches(far)}` : field.order === "move" ? "…" : where}${result?.terrain?.length ? `, through ${[...new Set(result.terrain)].join(" and ")}` : ""}.`,
    draft.mended && "It stops at the nearest legal place.",
    only !== null && `Moving one ${figures[only].name}.`,
    result?.hazards && `${result.hazards} would cross dangerous ground.`,
    field.order === "terrain" && result && !result.outline.length && "There is no room for it here.",
    result?.note,
    sayOutlook(outlook),
  );
}
