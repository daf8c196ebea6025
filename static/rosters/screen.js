// What the builder shows: the view in the address bar, and each answer from the server.

import { toast } from "../base/toasts.js";
import { morph } from "./morph.js";
import * as picker from "./picker.js";
import { connect, send } from "./saving.js";

const builder = document.getElementById("builder");
const onePane = matchMedia("(max-width: 56rem)");
const byId = (id) => document.getElementById(id);
const view = { pane: builder.dataset.pane, open: "", option: "", force: "", preview: "", faction: "" };
const DETAIL = ["open", "option", "preview", "faction"];
const folded = new Set();
const unfolding = new Set();
let journeys = 0;
let arrival = null;
let reveal = "";
let lastToast = null;

/** Follow one of the builder's own links. On a phone each pane is a step of the browser's history. */
export function go(search, { remember = true, moveFocus = true } = {}) {
  const query = new URLSearchParams(search);
  const from = view.pane;
  const pane = query.get("pane") ?? "army";
  if (remember && onePane.matches && pane === "army" && history.state?.from === "army" && query.size === 1) {
    return history.back();
  }
  journeys += 1;
  view.pane = pane;
  const before = JSON.stringify({ ...view, pane });
  view.force = query.get("force") ?? view.force;
  if (pane === "unit") for (const name of DETAIL) view[name] = query.get(name) ?? "";
  if (pane === "add" && remember) picker.narrow(query.get("slot") ?? "", query.get("q") ?? "");
  if (remember && onePane.matches && pane !== from) history.pushState({ from }, "");
  if (remember) lastToast?.remove();
  showProblems(false);
  reveal = query.get("at") ?? "";
  arrival = moveFocus ? pane : null;
  if (pane === "unit") folded.clear();
  // The options pane is shown once it is drawn, so that another unit's does not flash by.
  if (pane !== "unit") arrive();
  if (pane === "unit" || before !== JSON.stringify(view)) send();
  return writeAddress();
}

export function back() {
  if (onePane.matches && history.state?.from) history.back();
  else go("?pane=army");
}

/** Change one thing about the view, from a list that keeps the focus. */
export function choose(name, value) {
  journeys += 1;
  view[name] = value;
  send();
}

export function toggleFold(id) {
  const isOpen = document.querySelector(`[data-fold="${id}"][aria-expanded="true"]`);
  (isOpen ? folded : unfolding).add(id);
  (isOpen ? unfolding : folded).delete(id);
  send();
}

export function showProblems(open) {
  builder.toggleAttribute("data-problems", open);
  byId("problems-toggle")?.setAttribute("aria-expanded", open);
}

// Whatever is open stays open, so that nothing jumps when a choice is made.
function fields() {
  const open = [...document.querySelectorAll("[data-fold][aria-expanded=true]")].map((b) => b.dataset.fold);
  const unfolded = [...open, ...unfolding].filter((id) => !folded.has(id));
  return { ...view, journeys, unfolded: unfolded.join(" "), folded: [...folded].join(" ") };
}

function show({ parts, state, status, edit, asked, isLast }) {
  if (state.revision !== byId("state").dataset.revision) return location.reload();
  if (asked.journeys === journeys) follow(state, edit);
  tell(state, status, edit);
  if (!isLast) return undefined;
  const subject = byId("detail").firstElementChild.id;
  const focused = document.activeElement;
  const pane = focused.closest("#add-pane, #army-pane, #unit-pane");
  for (const part of [...parts.children]) morph(part);
  unfolding.clear();
  document.title = `${state.name} · Rollcall`;
  if (byId("detail").firstElementChild.id !== subject) byId("unit-pane").scrollTop = 0;
  if (!focused.isConnected && document.activeElement === document.body) pane?.focus({ preventScroll: true });
  if (state.made) document.querySelector("#army .is-open")?.scrollIntoView({ block: "nearest" });
  if (state.message) byId("announcer").textContent = `${state.message}. ${byId("total").innerText}. ${byId("verdict").innerText}.`;
  arrive();
  return writeAddress();
}

/** Take the server's word for what is open: it knows what an edit made or removed. */
function follow(state, edit) {
  const wasPreview = view.preview;
  const isGone = view.open && !state.open;
  if (state.made) Object.assign(view, { preview: "", faction: "" });
  Object.assign(view, { open: state.open, force: state.force, option: "" });
  reveal = state.reveal || reveal;
  if (edit.get("action") === "add-force" && state.made) picker.narrow("", "");
  if (onePane.matches && view.pane === "unit" && (isGone || (state.made && wasPreview))) back();
}

function tell(state, status, edit) {
  const action = edit.get("action");
  const say = (options) => {
    lastToast?.remove();
    const shown = toast(state.message.replace(/^(Add|Remov)e? /, "$1ed "), options);
    if (options.action) setTimeout(() => shown.remove(), 5000);
    lastToast = shown;
  };
  if (status !== 200) say({ level: status === 409 ? "error" : "warning" });
  else if (action === "undo" || action === "redo") say({});
  else if (action === "remove") say({ action: { label: "Undo", run: () => send("action=undo") } });
  else if (action === "add" && onePane.matches) {
    say({ action: { label: "Options", run: () => go(`?pane=unit&open=${state.made}`) } });
  } else if (action) lastToast?.remove();
}

function arrive() {
  builder.dataset.pane = view.pane;
  for (const tab of builder.querySelectorAll("[data-tab]")) tab.ariaCurrent = tab.dataset.tab === view.pane ? "true" : null;
  const { force, version } = byId("state").dataset;
  if (!onePane.matches || view.pane === "add") picker.refresh(view.force || force, version);
  const target = reveal.split(" ").map(byId).find(Boolean);
  if (target) point(target);
  else if (arrival) landing(arrival).focus({ preventScroll: true });
  arrival = null;
  reveal = "";
}

function landing(pane) {
  if (pane === "unit") return byId("detail-title");
  if (pane === "add") return byId(onePane.matches ? "add-pane" : "unit-search");
  return document.querySelector("#army .is-open a") ?? byId("army-pane");
}

function point(target) {
  target.classList.add("is-target");
  const isTall = target.offsetHeight > target.closest(".pane").clientHeight / 2;
  target.scrollIntoView({ block: isTall ? "start" : "center" });
  (target.querySelector("input:checked") ?? target.querySelector("input, button, a"))?.focus({ preventScroll: true });
}

function writeAddress() {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  history.replaceState(history.state, "", `?${query}`);
}

function start() {
  const query = new URLSearchParams(location.search);
  const state = byId("state").dataset;
  Object.assign(view, { open: state.open, force: state.force, preview: query.get("preview") ?? "", faction: query.get("faction") ?? "" });
  reveal = state.reveal || (query.get("at") ?? "");
  connect({ fields, show });
  picker.narrow(query.get("slot") ?? "", query.get("q") ?? "");
  arrive();
  writeAddress();
  addEventListener("popstate", () => location.hash || go(location.search, { remember: false }));
  onePane.addEventListener("change", arrive);
}
start();
