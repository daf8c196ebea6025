// The replay on the map. The step after the one shown is acted out; any other is jumped to.

import { toast } from "../base/toasts.js";
import { Film } from "../table/film.js";
import { Pieces } from "../table/pieces.js";
import { calm, TableView } from "../table/view.js";

const PAUSE_MS = 120;
const CALM_PAUSE_MS = 700;
const [back, play, next, slider, phases, aside] = ["back", "play", "next", "at", "phase", "step"].map((name) => document.getElementById(`replay-${name}`));
const pieces = new Pieces(new TableView(document.querySelector(".table-view")));
const film = new Film(pieces, () => {});
const last = Number(slider.max);
let at = Number(slider.value);
let wanted = at;
let isPlaying = false;
let isFetching = false;
let timer = null;

const scene = () => JSON.parse(document.getElementById("scene").textContent);

function showControls() {
  slider.value = wanted;
  phases.value = [...phases.options].findLast((option) => Number(option.value) <= wanted).value;
  back.setAttribute("aria-disabled", wanted === 1);
  next.setAttribute("aria-disabled", wanted === last);
  [play.firstChild.hidden, play.lastChild.hidden] = [isPlaying, !isPlaying];
}

function go(step, playing = false) {
  clearTimeout(timer);
  wanted = Math.min(Math.max(step, 1), last);
  isPlaying = playing && wanted < last;
  showControls();
  if (!isFetching) catchUp();
}

/** One request at a time, so that scrubbing asks only for the steps that it can show. */
async function catchUp() {
  isFetching = true;
  try {
    while (at !== wanted) {
      const step = wanted;
      const response = await fetch(`?at=${step}`);
      if (!response.ok) throw new Error(response.statusText);
      show(step, new DOMParser().parseFromString(await response.text(), "text/html"));
    }
  } catch {
    const step = wanted;
    go(at);
    toast("That step could not be fetched.", { level: "error", action: { label: "Retry", run: () => go(step) } });
  }
  isFetching = false;
}

function show(step, page) {
  film.skip();
  const caption = () => aside.querySelector(".result > p").textContent;
  const [follows, before] = [step === at + 1, caption()];
  at = step;
  aside.replaceChildren(...page.getElementById("replay-step").children);
  if (!follows || caption() !== before) film.wipe();
  if (!isPlaying) {
    document.getElementById("spoken").textContent = aside.querySelector("h2").textContent;
    if (at === wanted) history.replaceState(null, "", `?at=${at}`);
  }
  const drawn = scene();
  film.play(follows ? drawn.beats : [], () => {
    pieces.draw(drawn);
    const pause = calm.matches && drawn.beats.length ? CALM_PAUSE_MS : PAUSE_MS;
    if (isPlaying && wanted === step) timer = setTimeout(() => go(step + 1, true), pause);
  });
}

back.addEventListener("click", () => go(wanted - 1));
next.addEventListener("click", () => go(wanted + 1));
play.addEventListener("click", () => (isPlaying ? go(wanted) : go(wanted === last ? 1 : wanted + 1, true)));
slider.addEventListener("input", () => go(Number(slider.value)));
phases.addEventListener("change", () => go(Number(phases.value)));
pieces.draw(scene());
showControls();
