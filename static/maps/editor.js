// The map editor: ties the table, the keys and the form beside it to the draft.

import { toast } from "../base/toasts.js";
import { inches } from "../table/svg.js";
import { describeTerrain } from "../table/terrain.js";
import { ARROWS, TableView } from "../table/view.js";
import { Draft } from "./draft.js";
import { dragging, drawHandles, pieceAt } from "./handles.js";
import { clamp, coverage, frameOf, reframed } from "./pieces.js";
import { Saver } from "./saving.js";

const FRAME = ["x", "y", "length", "width", "turn"];
const byId = (id) => document.getElementById(id);
const start = JSON.parse(byId("start").textContent);
const kinds = Object.fromEntries(start.kinds.map((piece) => [piece.kind, piece]));
const editor = byId("editor");
const fields = byId("piece").elements;
const view = new TableView(byId("table"), "The table. The keys that change it are listed under Keys.");
const handles = view.layer("handles");
const saver = new Saver(editor.dataset.save, editor.dataset.version, start.map, byId("saved"));
const draft = new Draft(start.map, start.most, show);
let drawn = null;

function show(settled) {
  const { map } = draft;
  if (map !== drawn) view.draw(map);
  drawHandles(handles, draft, view.scale);
  showPiece();
  if (settled) showMap();
  drawn = map;
}

function showPiece() {
  const { piece } = draft;
  byId("piece").hidden = !piece;
  if (!piece) return;
  const values = { ...piece, ...frameOf(piece) };
  for (const name of [...FRAME, "height", "levels", "cover"]) fields.namedItem(name).value = Number(values[name].toFixed(1));
  fields.namedItem("kind").value = piece.kind;
  for (const box of fields.namedItem("traits")) box.checked = piece.traits.includes(box.value);
}

function showMap() {
  const { map, piece } = draft;
  saver.keep(map);
  const where = (each) => `${inches(frameOf(each).x)} across, ${inches(frameOf(each).y)} down`;
  byId("chosen").replaceChildren(
    new Option(map.features.length ? "None" : "No terrain yet", -1),
    ...map.features.map((each, number) => new Option(`${each.name}, ${where(each)}`, number)),
  );
  byId("chosen").value = draft.selected;
  byId("spoken").textContent = piece ? `${describeTerrain(piece)}. At ${where(piece)}, turned ${frameOf(piece).turn} degrees.` : "Nothing is selected.";
  for (const name of ["name", "width", "depth"]) byId(`map-${name}`).value = map[name];
  for (const [name, can] of Object.entries(draft.can)) byId(name).setAttribute("aria-disabled", !can);
  byId("mirrors").checked = draft.mirrors;
  byId("facts").textContent = `${map.features.length} of ${draft.most} pieces cover about ${Math.round(coverage(map) * 100)}% of the table. `
    + (draft.isFair ? "Both sides are alike." : "The two sides differ.");
}

function add(piece, near) {
  if (draft.isFull) return toast(`A map holds at most ${draft.most} pieces of terrain.`, { level: "error" });
  const { left, top, width, height } = view.svg.getBoundingClientRect();
  draft.add(piece, near ?? view.at({ clientX: left + width / 2, clientY: top + height / 2 }));
  return reveal();
}

function reveal() {
  if (draft.piece) view.reveal(draft.piece.outline);
}

function duplicate() {
  const { x, y } = frameOf(draft.piece);
  add(draft.piece, [x, y]);
}

/** A number field's value within its limits; undefined if it holds none. */
function numberIn({ value, min, max }) {
  return value === "" ? undefined : clamp(Number(value), min === "" ? -Infinity : min, max === "" ? Infinity : max);
}

function edit(field) {
  const { piece, map } = draft;
  const number = field.type === "number" ? numberIn(field) : Number(field.value);
  if (field.name === "kind") return draft.replace(reframed(kinds[field.value], frameOf(piece), map));
  if (number === undefined) return show(true);
  if (FRAME.includes(field.name)) return draft.reframe({ [field.name]: number });
  const values = field.name === "traits" ? piece : { ...piece, [field.name]: field.name === "levels" ? Math.round(number) : number };
  const traits = new Set(piece.traits);
  const set = (trait, has) => (has ? traits.add(trait) : traits.delete(trait));
  for (const box of fields.namedItem("traits")) set(box.value, box.checked);
  set("multi-level", values.levels);
  return draft.replace({ ...values, traits: [...traits] });
}

view.onPress = (point, { target }) => {
  const handle = target.closest("[data-handle]")?.dataset.handle;
  const number = handle ? draft.selected : pieceAt(draft.map, point, target, view.scale);
  view.svg.focus({ preventScroll: true }); // What was being typed goes to the piece that it was for.
  if (number < 0) return undefined;
  draft.select(number);
  return draft.drag(dragging(handle, frameOf(draft.piece), point));
};

view.onTap = (point, target) => {
  if (!target.closest("[data-handle]")) draft.select(pieceAt(draft.map, point, target, view.scale));
};

view.onKey = ({ key, shiftKey }) => {
  const count = draft.map.features.length;
  const frame = draft.piece && frameOf(draft.piece);
  const way = "[<p".includes(key) ? -1 : 1;
  if ("np".includes(key) && count) draft.select((Math.max(draft.selected, -Math.max(way, 0)) + way + count) % count);
  else if (!frame) return false;
  else if (key in ARROWS) {
    const [right, down] = ARROWS[key].map((each) => each * (shiftKey ? 3 : 0.5));
    draft.reframe({ x: frame.x + right, y: frame.y + down });
  } else if ("[]".includes(key)) draft.reframe({ turn: frame.turn + way * 15 });
  else if ("<>".includes(key)) draft.reframe({ length: frame.length * 1.1 ** way, width: frame.width * 1.1 ** way });
  else if (key === "d") duplicate();
  else if (key === "Delete" || key === "Backspace") draft.remove();
  else if (key === "Escape") draft.select(-1);
  else return false;
  reveal();
  return true;
};

const COMMANDS = {
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  duplicate,
  remove: () => {
    draft.remove();
    byId("chosen").focus();
  },
};

editor.addEventListener("click", async (event) => {
  const { add: kind, command } = event.target.closest("button")?.dataset ?? {};
  const link = event.target.closest("a");
  if (kind) add(kinds[kind]);
  if (kind && !event.detail) view.svg.focus();
  COMMANDS[command]?.();
  if (link && saver.isBehind) {
    event.preventDefault();
    await saver.flush();
    location.assign(link.href);
  }
});

editor.addEventListener("change", ({ target }) => {
  const [, part] = target.id.split("map-");
  if (target.form?.id === "piece") edit(target);
  else if (part === "name") draft.commit({ ...draft.map, name: target.value.trim() || draft.map.name });
  else if (part) draft.resize({ [part]: numberIn(target) ?? draft.map[part] });
  else if (target.id === "chosen") draft.select(Number(target.value));
  else if (target.id === "mirrors") {
    draft.mirrors = target.checked;
    show(true);
  }
  if (target.id === "chosen") reveal();
});

editor.addEventListener("submit", (event) => event.preventDefault());

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.target.matches("input") && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  COMMANDS[key === "y" || event.shiftKey ? "redo" : "undo"]();
});

// The handles keep their distance in pixels, so they are drawn again as the view zooms.
new MutationObserver(() => drawHandles(handles, draft, view.scale)).observe(view.svg, { attributeFilter: ["viewBox"] });
show(true);
