// Keeps painted within owned, and searches the list.

const holdings = document.getElementById("holdings");

// Capturing, so that both counts are right before htmx reads the form.
holdings?.addEventListener("change", ({ target }) => {
  const { owned, painted } = target.form?.elements ?? {};
  if (!owned || !target.validity.valid || Number(painted.value) <= Number(owned.value)) return;
  (target === owned ? painted : owned).value = target.value || 0;
}, true);

// A form with two fields and no button ignores Enter.
holdings?.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.type === "number") target.form.requestSubmit();
});
holdings?.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());

document.getElementById("model-search")?.addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const shelf of holdings.querySelectorAll(".shelf")) {
    for (const row of shelf.querySelectorAll("li")) {
      const text = `${shelf.querySelector("h2").textContent} ${row.querySelector(".holding-name").textContent}`.toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    shelf.hidden = !shelf.querySelector("li:not([hidden])");
  }
  document.getElementById("no-models").hidden = Boolean(holdings.querySelector(".shelf:not([hidden])"));
});
