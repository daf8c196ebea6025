// Sends edits one at a time and in order, each naming the version that the one before it made.

import { csrfToken } from "../base/requests.js";
import { toast } from "../base/toasts.js";
import { isTyping, parse } from "./morph.js";

const root = document.documentElement;
const url = document.getElementById("builder").dataset.partsUrl;
const waiting = [];
let version = document.getElementById("state").dataset.version;
let sending = false;
let failure = null;
let whenSaved = null;
let screen = null;

/** `fields()` gives the view to ask for, and `show(answer)` takes each answer. */
export function connect(callbacks) {
  screen = callbacks;
}

/** Queue an edit, given as a query string. With none, only fetch the screen again. */
export function send(edit = "") {
  if (edit || waiting.length <= Number(sending)) waiting.push(edit);
  next();
}

export function isSaving() {
  return waiting.some(Boolean);
}

async function next() {
  if (sending) return;
  root.toggleAttribute("data-busy", waiting.length > 0);
  if (!waiting.length) {
    whenSaved?.();
    whenSaved = null;
    return;
  }
  sending = true;
  failure?.remove();
  const answer = await post(waiting[0]);
  sending = false;
  if (answer.failed) return fail(answer.failed);
  const edit = new URLSearchParams(waiting.shift());
  const state = { ...answer.parts.getElementById("state").dataset };
  // Edits queued behind a stale one were made on the same stale screen.
  if (answer.status === 409) waiting.length = 0;
  // While edits wait, merely looking must not make them seem up to date.
  if (edit.has("action") || !isSaving()) version = state.version;
  if (answer.status !== 200) whenSaved = null;
  screen.show({ ...answer, edit, state, isLast: !waiting.length });
  return next();
}

async function post(edit) {
  const asked = screen.fields();
  const body = new URLSearchParams(`${edit}&${new URLSearchParams({ ...asked, version })}`);
  try {
    const response = await fetch(url, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } });
    const { status } = response;
    if ([200, 409, 422].includes(status)) return { status, asked, parts: parse(await response.text()) };
    if ([403, 404].includes(status)) return { failed: "This roster was deleted, or you are no longer logged in." };
    return { failed: "Something went wrong on the server." };
  } catch {
    return { failed: "Rollcall cannot be reached. Check your connection." };
  }
}

function fail(reason) {
  root.removeAttribute("data-busy");
  whenSaved = null;
  const text = isSaving() ? `${reason} Your last change is not saved yet.` : reason;
  failure = toast(text, { level: "error", action: { label: "Retry", run: next } });
  // Dismissing the message gives the changes up, so that one bad edit cannot block the rest.
  failure.querySelector("[data-dismiss]").addEventListener("click", () => {
    waiting.length = 0;
    send();
  });
}

// Leaving by a link or a form waits for what is still on its way.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([data-go], [href^='#'])");
  if (!link || !sending || !isSaving() || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  whenSaved = () => location.assign(link.href);
});
document.addEventListener("submit", (event) => {
  if (!sending || !isSaving()) return;
  event.preventDefault();
  whenSaved = () => event.target.submit();
});
addEventListener("beforeunload", (event) => {
  if (isSaving() || isTyping()) event.preventDefault();
});
addEventListener("online", next);
