// The map on the play screen: acts out each step, and takes the pointer, the keys and the panel's buttons.

import { Film } from "../table/film.js";
import { Pieces } from "../table/pieces.js";
import { apart, bearing } from "../table/svg.js";
import { describeTerrain } from "../table/terrain.js";
import { ARROWS, TableView } from "../table/view.js";
import { Commander } from "./commander.js";
import * as panel from "./panel.js";
import { hooks, shown } from "./screen.js";
import { say } from "./strip.js";

const TURN_DEGREES = 15;
const root = document.getElementById("map");
const view = new TableView(root.querySelector(".table-view"), "The table");
const pieces = new Pieces(view);
const film = new Film(pieces, (text) => say(text));
const commander = new Commander(pieces, film);
let actedTo = Number(shown().seen);

const sceneIn = (page) => JSON.parse(page.getElementById("scene").textContent);

function act(page, done) {
  const beats = sceneIn(page).beats.filter((beat) => beat.step > actedTo);
  actedTo = Math.max(actedTo, Number(page.getElementById("score").dataset.seen));
  film.play(beats, done);
  commander.show();
}

hooks.before = (page) => new Promise((done) => { act(page, done); });
hooks.after = (own) => {
  if (own && !commander.scene.asked) film.wipe();
  const scene = sceneIn(document);
  commander.dropAnswered();
  act(document, () => commander.update(scene));
  commander.isOwnFilm = own && film.isPlaying;
};

function under(point, target, { pointerType }) {
  const model = pieces.modelAt(point, 0) ?? (target.closest(".tag") ? null : pieces.modelAt(point, Math.max(0.6, (pointerType === "mouse" ? 6 : 16) / view.scale)));
  return { model, unit: model?.unit ?? pieces.units.get(target.closest("[data-unit]")?.dataset.unit) };
}

view.onPress = (point, event) => {
  commander.hurry();
  if (film.isPlaying) return undefined;
  if (event.target.closest("[data-knob]")) return turning();
  const { model, unit } = under(point, event.target, event);
  const near = (handle) => !handle.models.length && handle.centre && apart(handle.centre, point) < Math.max(22 / view.scale, (handle.field.size?.[0] ?? 0) / 2);
  const marker = commander.draft?.handles.find(near);
  if (!marker && !commander.canDrag(unit?.id)) return undefined;
  let offset;
  const begin = () => {
    if (marker) commander.draft.hold(marker);
    else if (!commander.select(unit.id)) return null;
    const { held } = commander.draft;
    if (held.isExact) held.only = model && (event.shiftKey || commander.isSingle) ? held.models.indexOf(model.key) : null;
    return (held.centre ?? point).map((value, axis) => value - point[axis]);
  };
  return {
    move(to) {
      if (offset === undefined) offset = begin();
      if (offset) commander.draft?.edit((held) => held.putAt(to.map((value, axis) => value + offset[axis])));
    },
    drop: (to) => offset && commander.drop(to),
    cancel: () => offset && commander.drop(),
  };
};

function turning() {
  return {
    move: (to) => commander.draft?.edit((held) => held.turn(Math.round(bearing(held.centre, to) - held.heading))),
    drop: () => commander.drop(),
  };
}

view.onTap = (point, target, event) => {
  if (film.isPlaying) return film.skip();
  const { model, unit } = under(point, target, event);
  const { draft } = commander;
  const number = target.closest("[data-feature]")?.dataset.feature;
  if (panel.closeMenu() && !unit) return commander.aimAt(null);
  if (number && panel.tickFeature(number)) return undefined;
  if (unit && (!draft?.isDeclared || commander.canDrag(unit.id))) return commander.pick(unit.id, model);
  if (draft && (draft.isDeclared || draft.isPending || event.pointerType !== "mouse")) {
    draft.edit((held) => held.putAt(point));
    return commander.drop();
  }
  commander.select(null);
  return number && say(describeTerrain(pieces.scene.terrain[number]));
};

const edit = (change) => commander.draft?.held.centre && commander.draft.edit(change);
const turn = (way) => commander.draft?.held.turns && edit((held) => held.turn(way * TURN_DEGREES));
const climb = (way) => commander.draft?.held.isExact && edit((held) => held.climb(way));
const TOOLS = {
  left: () => turn(-1),
  right: () => turn(1),
  up: () => climb(1),
  down: () => climb(-1),
  single: () => commander.toggleSingle(),
  leave: () => edit((held) => Object.assign(held, { order: held.order[0] === "leave" ? [] : ["leave"] })),
  mend: () => commander.draft?.mend(),
  reset: () => commander.reset(),
  cancel: () => commander.cancel(),
  confirm: () => commander.confirm(),
  usual: () => commander.toggleUsual(),
  skip: () => film.skip(),
};
const KEYS = {
  q: TOOLS.left,
  e: TOOLS.right,
  u: TOOLS.up,
  d: TOOLS.down,
  m: () => commander.nextModel(),
  n: () => commander.nextUnit(1),
  p: () => commander.nextUnit(-1),
  t: ({ shiftKey }) => commander.nextTarget(shiftKey ? -1 : 1),
  enter: TOOLS.confirm,
  escape: TOOLS.cancel,
};

view.onKey = (event) => {
  const run = KEYS[event.key.toLowerCase()];
  const way = ARROWS[event.key];
  if (run || way) commander.hurry();
  if (film.isPlaying) {
    if (run) film.skip();
    return Boolean(run);
  }
  if (way && commander.draft?.held.centre) {
    edit((held) => held.putAt((held.wanted ?? held.centre).map((value, axis) => value + way[axis] * (event.shiftKey ? 0.25 : 1))));
    view.reveal([commander.draft.held.wanted ?? commander.draft.held.centre], 0, 4);
    return true;
  }
  if (run && !(event.repeat && event.key === "Enter")) run(event);
  return Boolean(run);
};

document.getElementById("map-menu").addEventListener("keydown", (event) => {
  if (["t", "escape"].includes(event.key.toLowerCase())) view.onKey(event);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const tool = target.closest("[data-tool]");
  if (event.defaultPrevented) return;
  if (tool) {
    TOOLS[tool.dataset.tool]();
    if (["cancel", "confirm", "mend", "reset", "skip"].includes(tool.dataset.tool)) view.svg.focus({ preventScroll: true });
  } else if (target.closest("#play")) {
    commander.hurry();
    const [row, hold] = [target.closest(".order summary"), target.closest("[data-hold]")];
    if (row) {
      event.preventDefault();
      commander.select(row.parentNode.open ? null : row.closest(".order").dataset.unit, true);
    } else if (hold) {
      commander.hold(commander.draft.handles.find(({ field }) => field.key === hold.dataset.hold));
      view.svg.focus({ preventScroll: true });
    } else if (commander.pin(target.closest("[name=call]")?.value)) {
      event.preventDefault();
      view.svg.focus({ preventScroll: true });
    }
  }
});

for (const name of ["pointerover", "focusin"]) {
  document.getElementById("play").addEventListener(name, ({ target }) => {
    if (!panel.isMenuOpen()) commander.aimAt(target.closest("[data-target]")?.dataset.target ?? null);
  });
}
document.addEventListener("change", () => {
  panel.markFeatures(view);
  commander.show();
});

// The open question's form takes the draft's orders, once the server has had its say on them.
document.addEventListener("submit", (event) => {
  commander.hurry();
  const { draft } = commander;
  if (!draft?.isDeclared || !event.target.matches(".question form") || !draft.isBusy) return;
  event.preventDefault();
  event.stopPropagation();
  document.documentElement.toggleAttribute("data-busy", true);
  // A form cannot be submitted from within its own submit event, hence the timer.
  draft.settled().then(() => setTimeout(() => {
    document.documentElement.toggleAttribute("data-busy", false);
    if (commander.draft === draft) event.target.requestSubmit();
  }));
}, true);
document.addEventListener("formdata", ({ target, formData }) => {
  if (!commander.draft?.isDeclared || !target.matches(".question form")) return;
  for (const [name, value] of Object.entries(commander.draft.fields)) formData.set(name, value);
});

view.onZoom = () => commander.show();
view.svg.setAttribute("aria-describedby", "map-keys");
commander.update(sceneIn(document));
