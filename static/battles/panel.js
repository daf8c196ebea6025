// The map's link to the list of actions beside it, which stays the one place that offers them.

import { saySight } from "../table/words.js";

const MENU_GAP = 28;
const play = document.getElementById("play");
const menu = document.getElementById("map-menu");
const all = (selector, within = play) => [...(within?.querySelectorAll(selector) ?? [])];
const rowOf = (unit) => all(".order").find((row) => row.dataset.unit === unit);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const ableUnits = () => all(".units:not(.is-spent) > .order").map((row) => row.dataset.unit);
export const hasNews = () => Boolean(play.querySelector("#latest"));
export const questionTitle = () => play.querySelector(".question h2")?.textContent;
export const picked = (name) => all(".question :checked").filter((box) => box.name === name).map((box) => box.value);
export const aimedButtons = (unit) => all("[data-target]", rowOf(unit) ?? null);

/** A lesson that is being read is not scrolled away. */
export function open(unit, scrolls) {
  const row = rowOf(unit);
  for (const each of all(".order details")) each.open = each.parentNode === row;
  if (scrolls && !play.querySelector("#guide [open]")) row?.querySelector("details").scrollIntoView({ block: row.offsetHeight > play.clientHeight ? "start" : "nearest" });
}

/** Shows which kind of move is chosen, and what is held. */
export function markDraft(draft) {
  for (const button of all("[data-hold]")) button.setAttribute("aria-pressed", button.dataset.hold === draft?.held.field.key);
  for (const button of all(".order [name=call]")) {
    if (draft?.offers.some(({ call }) => call === button.value)) button.setAttribute("aria-pressed", draft.isPending && draft.offer.call === button.value);
    else button.removeAttribute("aria-pressed");
  }
}

/** Targets that are out of sight go last. */
export function markSight(unit, outlook) {
  for (const button of aimedButtons(unit)) {
    const found = outlook.find((each) => each.unit === button.dataset.target);
    button.querySelector(".sight-note")?.remove();
    if (found) button.append(make("small", { className: "sight-note" }, saySight(found)));
    if (found && !found.sees && button !== document.activeElement) button.parentNode.append(button);
  }
}

const featureBoxes = () => all("[data-features] [type=checkbox]");

/** Whether the open question offers that piece of terrain. */
export function tickFeature(number) {
  const box = featureBoxes().find(({ value }) => value === number);
  box?.click();
  return Boolean(box);
}

export function markFeatures(view) {
  const boxes = featureBoxes();
  for (const feature of view.terrain.children) {
    const box = boxes.find(({ value }) => value === feature.dataset.feature);
    feature.classList.toggle("is-offered", Boolean(box));
    feature.classList.toggle("is-ticked", Boolean(box?.checked));
  }
}

export const isMenuOpen = () => !menu.hidden;

/** Gives whether it was open. */
export function closeMenu() {
  const wasOpen = isMenuOpen();
  if (menu.contains(document.activeElement)) menu.parentNode.querySelector("svg").focus({ preventScroll: true });
  menu.hidden = true;
  return wasOpen;
}

/** A small card beside a unit. Each of `choices` is a label, what to do and any help. */
export function openMenu(unit, [x, y], lines, choices, toTheLeft) {
  const buttons = choices.map(([label, run, help], at) => (
    make("button", { type: "button", className: at ? "btn" : "btn btn-primary", onclick: () => { closeMenu(); run(); } }, label, help && make("small", {}, help))
  ));
  const card = make("button", { type: "button", className: "btn btn-sm btn-ghost" }, "Its card");
  card.dataset.sheet = `units/${unit.id}/`;
  const notes = lines.filter(Boolean).map((text) => make("span", { className: "help" }, text));
  menu.replaceChildren(make("p", { id: "map-menu-title" }, make("b", {}, unit.name), ...notes), ...buttons, card);
  menu.setAttribute("aria-labelledby", "map-menu-title");
  Object.assign(menu, { className: `card side-${unit.player}`, hidden: false });
  const { clientWidth, clientHeight } = menu.parentNode;
  const within = (pixels, most) => `${Math.max(4, Math.min(pixels, most - 4))}px`;
  const { offsetWidth: wide, offsetHeight: high } = menu;
  const sides = [x + MENU_GAP, x - MENU_GAP - wide].filter((left) => left > 0 && left + wide < clientWidth);
  const beside = sides.at(toTheLeft ? -1 : 0);
  const clear = y > clientHeight / 2 ? y - MENU_GAP - high : y + MENU_GAP;
  menu.style.left = within(beside ?? x - wide / 2, clientWidth - wide);
  menu.style.top = within(beside ? y - high / 2 : clear, clientHeight - high);
  (buttons[0] ?? card).focus({ preventScroll: true });
}
