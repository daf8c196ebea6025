// Suggestions in the builder. `data-assist` names the kind, or holds an address to ask again.

import { isSaving } from "./saving.js";

const dialog = document.getElementById("assist");
const body = document.getElementById("assist-body");
const WAIT_MS = 50;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-assist]");
  if (!button) return;
  const { assist, problem, title } = button.dataset;
  const url = (dialog.dataset[assist] ?? assist) + (problem ? `?problem=${problem}` : "");
  if (title) document.getElementById("assist-title").textContent = title;
  body.replaceChildren(dialog.querySelector("template").content.cloneNode(true));
  if (dialog.open) dialog.querySelector("[data-dialog-close]").focus();
  else dialog.showModal();
  // A suggestion is for the roster as saved.
  while (isSaving() && dialog.open) await new Promise((resume) => setTimeout(resume, WAIT_MS));
  if (dialog.open) htmx.ajax("GET", url, { source: body, target: body });
});

dialog.addEventListener("close", () => {
  htmx.trigger(body, "htmx:abort");
  body.replaceChildren();
});
