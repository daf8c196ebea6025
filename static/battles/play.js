// The play screen: sends commands, follows the other device, and opens sheets.

import { csrfToken } from "../base/requests.js";
import { toast } from "../base/toasts.js";
import { follow } from "./follow.js";
import { showOdds } from "./prompt.js";
import { draw, shown, showTab } from "./screen.js";

const DOUBLE_TAP_MS = 400;
const PATIENCE_MS = 20000;
const { base, poll } = document.getElementById("battle").dataset;
const sheet = document.getElementById("sheet");
let sending = false;
let sentAt = -Infinity;
let failure = null;

export function request(path, body) {
  const post = body && { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } };
  return fetch(base + path, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
}

function complain(text, retry) {
  failure?.remove();
  failure = toast(text, { level: "error", action: retry && { label: "Retry", run: retry } });
}

async function catchUp() {
  const response = await request(`screen/?seen=${shown().seen}`);
  if (response.status === 404) location.assign(new URL("..", location)); // The seat has moved on.
  else if (response.ok) await draw(await response.text(), false);
}

/** Sending the same body again is safe: the server knows a request that it has carried out. */
async function send(path, body) {
  sending = true;
  sentAt = performance.now();
  failure?.remove();
  document.documentElement.toggleAttribute("data-busy", true);
  try {
    const response = await request(path, body);
    const text = await response.text();
    if (response.ok) {
      sheet.close();
      await draw(text, true);
    } else if (response.status >= 500) {
      complain("Something went wrong on the server, so that was not done.", () => send(path, body));
    } else {
      if (response.status !== 422) await catchUp();
      complain([409, 422].includes(response.status) ? text : "That is not allowed. Reload the page.");
    }
  } catch {
    complain("Rollcall cannot be reached. Check your connection.", () => send(path, body));
  }
  sending = false;
  document.documentElement.toggleAttribute("data-busy", false);
}

async function openSheet(path, body) {
  try {
    const response = await request(path, body);
    if (!response.ok) throw new Error(response.statusText);
    sheet.innerHTML = await response.text();
    if (sheet.open) sheet.querySelector("button").focus();
    else sheet.showModal();
    sheet.scrollTop = 0;
  } catch {
    complain("That could not be opened. Check your connection.", () => openSheet(path, body));
  }
}

/** Sends a command that no form holds. */
export async function command(fields) {
  if (!sending) await send("command/", new URLSearchParams({ ...fields, seen: shown().seen }));
}

document.addEventListener("submit", (event) => {
  const { send: path, sheetFrom } = event.target.dataset;
  if (!path && !sheetFrom) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  body.set("seen", shown().seen);
  if (sheetFrom) openSheet(sheetFrom, body);
  else if (!sending) send(path, body);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  // The second half of a double tap would land on whatever the first has put in that place.
  if (event.detail > 1 && performance.now() - sentAt < DOUBLE_TAP_MS) return event.preventDefault();
  const opener = target.closest("[data-sheet]");
  const tab = target.closest("[data-show]");
  if (opener) openSheet(opener.dataset.sheet);
  else if (tab) showTab(tab.dataset.show);
  else if (target === sheet && event.clientY < sheet.getBoundingClientRect().top) sheet.close();
  else if (target.closest(".order summary, .by-hand summary")) {
    requestAnimationFrame(() => target.closest("details").scrollIntoView({ block: "nearest" }));
  }
  return undefined;
});

follow(
  poll,
  (version) => !sending && version !== Number(shown().version) && catchUp(),
  (reached) => { document.getElementById("offline").hidden = reached; },
);
showOdds();
