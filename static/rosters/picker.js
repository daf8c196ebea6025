// The unit list: fetched when the edits pause, and searched in the browser.

import { toast } from "../base/toasts.js";
import { morph, parse } from "./morph.js";

const PAUSE_MS = 200;
const url = document.getElementById("builder").dataset.unitsUrl;
const search = document.getElementById("unit-search");
const slotButton = document.getElementById("slot-filter");
let wanted = "";
let shown = "";
let timer = 0;
let slot = "";

/** Have the list of `force` as it is at `version`. Another force's list is no use meanwhile. */
export function refresh(force, version) {
  const key = `${force} ${version}`;
  if (key === wanted) return;
  wanted = key;
  const picker = document.getElementById("picker");
  picker.inert = picker.dataset.force !== force && !picker.contains(document.activeElement);
  clearTimeout(timer);
  timer = setTimeout(() => load(key, force), picker.dataset.force === force ? PAUSE_MS : 0);
}

async function load(key, force) {
  let markup;
  try {
    const response = await fetch(`${url}?${new URLSearchParams({ force })}`);
    if (!response.ok) throw new Error(response.statusText);
    markup = await response.text();
  } catch {
    const action = { label: "Retry", run: () => load(key, force) };
    if (key === wanted) toast("The unit list could not be loaded.", { level: "error", action });
    return;
  }
  if (key !== wanted) return;
  if (markup !== shown) morph(parse(markup).firstElementChild);
  document.getElementById("picker").inert = false;
  shown = markup;
  sift();
}

/** Show only one slot's units (or with "" all), and those that match `words`. */
export function narrow(slotId, words) {
  if (slotId !== slot) document.querySelector(".add-list").scrollTop = 0;
  slot = slotId;
  search.value = words;
  sift();
}

function fold(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f'’`]/g, "").replace(/[-\s]+/g, " ").toLowerCase();
}

/** "" if the name matches, the keywords or weapons that make up the rest, or null if none do. */
function reason({ name, keywords, weapons }, words) {
  const rest = words.filter((word) => !fold(name).includes(word));
  if (!rest.length) return "";
  const terms = `${keywords}|${weapons}`.split("|");
  const whole = terms.find((term) => rest.every((word) => fold(term).includes(word)));
  const found = whole ? [whole] : rest.map((word) => terms.find((term) => fold(term).includes(word)));
  return found.every(Boolean) ? [...new Set(found)].join(", ") : null;
}

function sift() {
  const words = fold(search.value).split(" ").filter(Boolean);
  const offers = [...document.querySelectorAll("#picker .offer")];
  const shelves = [...document.querySelectorAll("#picker .shelf")];
  const shelf = shelves.find((each) => slot && each.dataset.slot === slot);
  const fits = (offer) => offer.dataset.categories.split(" ").includes(slot);
  const narrowed = Boolean(slot) && offers.some(fits);
  for (const offer of offers) {
    const why = narrowed && !fits(offer) ? null : reason(offer.dataset, words);
    offer.hidden = why === null;
    offer.querySelector(".offer-match").textContent = why ?? "";
  }
  for (const each of shelves) each.hidden = !each.querySelector(".offer:not([hidden])");
  slotButton.hidden = !narrowed;
  slotButton.firstElementChild.textContent = `Only ${shelf?.querySelector("h2").textContent ?? "what is needed"}`;
  document.getElementById("no-matches").hidden = !offers.length || shelves.some((each) => !each.hidden);
}

search.addEventListener("input", () => {
  sift();
  document.querySelector(".add-list").scrollTop = 0;
});
slotButton.addEventListener("click", () => {
  narrow("", search.value);
  document.getElementById("add-pane").focus();
});
