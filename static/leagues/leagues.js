// The round clock, fields that depend on a choice, and the projector's slow scroll.

const LAST_MINUTES = 10 * 60;
const TOUR_MS = 8000;
const ends = new WeakMap();

// The server sends seconds left and not a time, so a phone's own clock can be wrong.
function tick() {
  for (const clock of document.querySelectorAll("[data-seconds]:not([data-paused])")) {
    if (!ends.has(clock)) ends.set(clock, Date.now() + 1000 * Number(clock.dataset.seconds));
    const left = Math.max(Math.round((ends.get(clock) - Date.now()) / 1000), 0);
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    clock.textContent = left ? `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)}` : "Time";
    clock.classList.toggle("is-late", left <= LAST_MINUTES);
  }
}
setInterval(tick, 500);

function showRelevant() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const choice = part.closest("form").elements[part.dataset.when].value;
    part.hidden = !part.dataset.is.split(" ").includes(choice) && !part.querySelector(".field-error");
  }
}
document.addEventListener("change", showRelevant);
showRelevant();

const zones = document.querySelector("[data-guess-zone] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some(({ value }) => value === here)) zones.value = here;

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-full-screen]")) document.documentElement.requestFullscreen?.();
});

// In full screen nobody is at the keyboard, so a long board turns its own pages.
setInterval(() => {
  if (!document.fullscreenElement || !document.querySelector("[data-tour]")) return;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 4;
  scrollTo({ top: atEnd ? 0 : scrollY + innerHeight * 0.6, behavior: "smooth" });
}, TOUR_MS);
