// Counts the running clock down between one word from the server and the next.

let since = performance.now();

export function restartClock() {
  since = performance.now();
}

setInterval(() => {
  const clock = document.querySelector(".clock[data-running]");
  if (!clock) return;
  const left = Math.round(clock.dataset.left - (performance.now() - since) / 1000);
  const seconds = String(Math.abs(left) % 60).padStart(2, "0");
  clock.textContent = `${left < 0 ? "−" : ""}${Math.floor(Math.abs(left) / 60)}:${seconds}`;
  clock.classList.toggle("is-out", left < 0);
}, 250);
