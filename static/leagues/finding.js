// Narrows a long list of players or games as you type, and keeps score entry moving down the tables.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// A number is a table's, so that a score does not match it.
function matches(row, word) {
  const table = /^\d+$/.test(word) && row.querySelector(".table-number");
  return table ? table.textContent.match(/\d+/)?.[0] === word : plain(row.textContent).includes(word);
}

function narrow() {
  const box = document.querySelector("[data-find]");
  if (!box) return;
  const card = box.closest(".card");
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const only = card.querySelector("[data-only]:checked")?.dataset.only;
  const rows = [...card.querySelectorAll(".rows > li, tbody > tr")];
  for (const row of rows) {
    row.hidden = !words.every((word) => matches(row, word)) || Boolean(only && !row.querySelector(only));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  card.querySelector("[data-found]").textContent = shown < rows.length ? `${shown} of ${rows.length}` : "";
}
document.addEventListener("input", ({ target }) => target.closest(".finder") && narrow());
narrow();

// After a score is saved, the next table's box takes the focus, or the search if it led here.
let saved = null;
document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.matches(".quick-score")) saved = [...target.closest("ul").children].indexOf(target.closest("li"));
});
document.addEventListener("htmx:afterSwap", () => {
  narrow();
  const from = saved;
  saved = null;
  if (from === null || document.activeElement.matches("input")) return;
  const box = document.querySelector("[data-find]");
  const next = document.querySelector(`.games > li:nth-child(n + ${from + 1}):not([hidden]) [name=score_a]`);
  if (box?.value) box.select();
  else next?.focus();
});
