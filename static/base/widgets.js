// Behaviour that markup asks for with a class or a data- attribute. See docs/design-system.md.

import { toast } from "./toasts.js";

const root = document.documentElement;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

function onClick(selector, handle) {
  document.addEventListener("click", ({ target }) => {
    const element = target.closest(selector);
    if (element) handle(element);
  });
}

// A choice that matches the system's is forgotten, so the page follows the system again.
onClick("[data-theme-toggle]", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  document.cookie = `theme=${theme}; path=/; samesite=lax; max-age=${theme === system ? 0 : YEAR_SECONDS}`;
});

onClick("[data-dialog-open]", (button) => document.getElementById(button.dataset.dialogOpen).showModal());
onClick("[data-dialog-close]", (button) => button.closest("dialog").close());
onClick("[data-print]", () => print());
onClick("[data-toast]", (link) => toast(link.dataset.toast));
document.addEventListener("close-dialog", () => document.querySelector("dialog:modal")?.close());

onClick("[data-step]", (button) => {
  const input = button.closest(".stepper").querySelector("input");
  const before = input.value;
  input.stepUp(Number(button.dataset.step));
  if (input.value === before) return;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

onClick("[data-copy]", async (button) => {
  const source = document.querySelector(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } catch {
    // There is no clipboard API on plain HTTP, as on a club's own network.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    if (!document.execCommand("copy")) return toast("Selected. Copy it with your keyboard or menu.");
  }
  return toast("Copied.", { level: "success" });
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-autosubmit]")) target.form?.requestSubmit();
});

// Menus close on a choice, a click elsewhere or Escape, and stay on the screen.
document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest(".menu-items :is(a, button)")) menu.open = false;
  }
});
document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
document.addEventListener("toggle", ({ target }) => {
  const items = target.matches(".menu[open]") && target.querySelector(".menu-items");
  if (!items) return;
  items.style.translate = "";
  const { left, right } = items.getBoundingClientRect();
  items.style.translate = `${Math.max(8 - left, 0) + Math.min(root.clientWidth - 8 - right, 0)}px`;
  items.scrollIntoView({ block: "nearest" });
}, true);

function markMore(tabs) {
  tabs.classList.toggle("more-before", tabs.scrollLeft > 8);
  tabs.classList.toggle("more-after", tabs.scrollLeft + tabs.clientWidth < tabs.scrollWidth - 8);
}
document.addEventListener("scroll", ({ target }) => target.matches?.(".tabs") && markMore(target), true);
const markAll = () => document.querySelectorAll(".tabs").forEach(markMore);
addEventListener("resize", markAll);
document.fonts.ready.then(markAll);

function enhance(element) {
  const within = (selector) => [element, ...element.querySelectorAll(selector)].filter((each) => each.matches(selector));
  for (const dialog of within("dialog[data-open]:not([open])")) dialog.showModal();
  for (const scroller of within(".table-scroll:not([tabindex])")) scroller.tabIndex = 0;
  for (const tab of within(".tabs > [aria-current]")) {
    const tabs = tab.parentElement;
    tabs.scrollLeft = tab.offsetLeft - tabs.offsetLeft - (tabs.clientWidth - tab.clientWidth) / 2;
  }
  within(".tabs").forEach(markMore);
}
enhance(document.body);
document.addEventListener("htmx:load", ({ target }) => target !== document.body && enhance(target));
