// Keeps an item's form in step with the server, which redraws it whole. An answer to anything but
// the form as it now stands is thrown away and asked for again, so nothing typed is overwritten.

import { csrfToken } from "../base/requests.js";
import { toast } from "../base/toasts.js";

const form = document.getElementById("editor");
const root = document.documentElement;
const SAVES = ["save", "overwrite"];
const FIELDS = "input:not([type=hidden]), select, textarea";
const waiting = [];
let edits = 0;
let unsaved = Boolean(form.elements.insists);
let released = Promise.resolve();
let failure = null;

function ask(action) {
  if (action === "check" && waiting.length) return;
  // A button names its row by position, which is stale until the rows before it have moved.
  if (waiting.some((other) => other === action && !action.startsWith("try:") || /^(remove|up):/.test(other))) return;
  waiting.push(action);
  if (waiting.length === 1) run();
}

async function run() {
  root.toggleAttribute("data-busy", true);
  failure?.remove();
  try {
    while (waiting.length) {
      if (await send(waiting[0])) waiting.shift();
    }
  } catch (error) {
    const [action] = waiting.splice(0);
    const reason = error instanceof TypeError ? "Rollcall cannot be reached." : error.message;
    failure = toast(`${reason} What you typed is still here.`, { level: "error", action: { label: "Retry", run: () => ask(action) } });
  }
  root.toggleAttribute("data-busy", false);
}

/** Whether the action is done with. */
async function send(action) {
  const body = new URLSearchParams(new FormData(form));
  body.set("do", action);
  body.set("csrfmiddlewaretoken", csrfToken());
  const sent = edits;
  const response = await fetch(location.href, { method: "POST", body, headers: { "X-Editor": "1" } });
  if (response.status === 204) {
    unsaved = false;
    location.assign(response.headers.get("Location"));
    return new Promise(() => {});
  }
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("editor");
  if (!fresh) throw new Error(response.redirected ? "Log in again in another tab." : "The server could not do that.");
  await released;
  if (sent !== edits) return false;
  redraw(fresh, action);
  return true;
}

function redraw(fresh, action) {
  const active = document.activeElement;
  const top = active.getBoundingClientRect().top;
  const typed = action === "check" && active.matches("[data-adds]") && !active.dataset.entered && active.value;
  if (typed) withoutLastName(fresh, active);
  Idiomorph.morph(form, fresh, {
    callbacks: {
      // The last good card stays while the form has a mistake, and a fold stays as it was left.
      beforeNodeMorphed: (_, next) => !next.hasAttribute?.("data-keep"),
      beforeAttributeUpdated: (name, _, change) => !(name === "open" && change === "remove"),
    },
  });
  if (active.isConnected && active.closest("#fields")) scrollBy(0, active.getBoundingClientRect().top - top);
  if (SAVES.includes(action)) show(form.querySelector("#conflict, #elsewhere, [aria-invalid], .is-wrong") ?? form.querySelector(".field-error")?.closest("fieldset, .ed-row"));
  else if (form.dataset.focus) show(document.getElementById(form.dataset.focus));
}

// A name that is still being typed stays in its box, and does not yet become a chip.
function withoutLastName(fresh, box) {
  const next = fresh.querySelector(`#${box.id}`);
  if (!next || !box.value.trim()) return;
  next.previousElementSibling?.remove();
  next.setAttribute("value", box.value);
}

function show(part) {
  if (!part) return;
  const fields = [...part.querySelectorAll(FIELDS)];
  const control = part.matches(".notice") ? part : fields.find((field) => !field.value) ?? fields[0] ?? part;
  (part.matches(".ed-row") && fields[0]?.matches("select") ? fields[0] : control).focus({ preventScroll: true });
  document.activeElement.scrollIntoView({ block: part.matches("button, [data-adds]") ? "nearest" : "center" });
}

form.addEventListener("input", ({ target, inputType }) => {
  edits += 1;
  unsaved = true;
  delete target.dataset.entered;
  const picked = target.matches("[data-adds]") && [undefined, "insertReplacementText"].includes(inputType);
  if (picked) enter(target);
});

function enter(box) {
  box.dataset.entered = "1";
  edits += 1;
  ask("check");
}

form.addEventListener("change", () => ask("check"));
form.addEventListener("focusout", ({ target }) => target.matches("[data-adds]") && target.value && ask("check"));
form.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("[data-adds]") && enter(target));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.value ?? "check";
  unsaved ||= /^(add|remove|up|define):/.test(action);
  ask(action);
});

// Nothing moves between the press of a button and its release.
document.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("button, summary, a, label")) return;
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 1000);
  });
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && !unsaved && location.reload());
