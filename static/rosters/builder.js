// The builder's controls. `data-edit` holds what a control posts; `data-go` marks a link to a view.

import { isTyping } from "./morph.js";
import { isSaving, send } from "./saving.js";
import { back, choose, go, showProblems, toggleFold } from "./screen.js";

const builder = document.getElementById("builder");
const TEXT = "textarea, select, input:not([type=radio], [type=checkbox])";

function edit(command, values) {
  // A command's own value, as on a "None" button, comes last and so wins.
  send(`${new URLSearchParams(values)}&${command}`);
}

function step(button) {
  const stepper = button.closest(".stepper");
  const field = stepper.querySelector("input");
  field.value = Math.max(0, Number(field.value) + Number(button.dataset.by));
  edit(stepper.dataset.edit, { by: button.dataset.by });
}

// To the unit's card, and back to the place among its options that was left.
let optionsScroll = 0;

function jump() {
  const pane = document.getElementById("unit-pane");
  const from = pane.scrollTop;
  document.getElementById("detail-cards").scrollIntoView();
  if (pane.scrollTop > from) optionsScroll = from;
  else pane.scrollTop = optionsScroll;
}

const CLICKS = {
  "a[data-go]": (link) => go(link.search),
  "button[data-by]": step,
  "button[data-edit]": (button) => button.dataset.edit && send(button.dataset.edit),
  "[data-fold]": (button) => toggleFold(button.dataset.fold),
  "[data-back]": back,
  "[data-jump]": jump,
  "#problems-toggle": () => showProblems(!builder.hasAttribute("data-problems")),
  ".opt-hint": (hint) => hint.toggleAttribute("data-expanded"),
};

builder.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  for (const [selector, handle] of Object.entries(CLICKS)) {
    const element = event.target.closest(selector);
    if (!element) continue;
    event.preventDefault();
    // While edits are on their way the screen is behind, and only the server knows what is allowed.
    if (element.ariaDisabled !== "true" || isSaving()) handle(element);
    return;
  }
});

builder.addEventListener("change", ({ target }) => {
  if (target.dataset.view) return choose(target.dataset.view, target.value);
  const command = target.closest("[data-edit]")?.dataset.edit;
  const isTick = target.matches("[type=radio], [type=checkbox]");
  return command && edit(command, { value: isTick ? Number(target.checked) : target.value });
});

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  const inField = event.target.matches(TEXT);
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    if (isTyping() || (event.target.type === "search" && event.target.value)) return;
    event.preventDefault();
    send(key === "y" || event.shiftKey ? "action=redo" : "action=undo");
  } else if (key === "/" && !inField) {
    event.preventDefault();
    go("?pane=add");
  } else if (key === "escape" && event.target.closest("#unit-pane") && !event.target.closest(".menu")) {
    go("?pane=army");
  }
});

// Text is saved when the tab is left, and a tab that comes back catches up with the others.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) send();
  else if (isTyping()) document.activeElement.blur();
});
addEventListener("pageshow", ({ persisted }) => persisted && send());

// A unit can be dragged among the others of its slot.
let dragged = null;

function dropPlace({ target, clientY }) {
  const row = target.closest?.(".unit");
  if (!dragged || !row || row === dragged || row.parentElement !== dragged.parentElement) return null;
  const { top, height } = row.getBoundingClientRect();
  return { row, after: clientY > top + height / 2 };
}

function markDrop(place) {
  builder.querySelector("[data-drop]")?.removeAttribute("data-drop");
  if (place) place.row.dataset.drop = place.after ? "after" : "before";
}

builder.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.(".unit");
  if (dragged) event.dataTransfer.setData("text/plain", dragged.querySelector("a").textContent);
});
builder.addEventListener("dragover", (event) => {
  const place = dropPlace(event);
  markDrop(place);
  if (place) event.preventDefault();
});
builder.addEventListener("drop", (event) => {
  const place = dropPlace(event);
  if (!place) return;
  event.preventDefault();
  const next = place.after ? place.row.nextElementSibling : place.row;
  edit("action=move", { node: dragged.dataset.node, to: next?.dataset.node ?? "" });
});
builder.addEventListener("dragend", () => {
  dragged = null;
  markDrop(null);
});
