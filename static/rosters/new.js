// The usual limits fill in the points field of a new roster.

const field = document.querySelector("[name=points]");
const buttons = document.querySelectorAll("[data-limit]");

function mark() {
  for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.limit === field.value);
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    field.value = button.dataset.limit;
    mark();
  });
}
field?.addEventListener("input", mark);
mark();
