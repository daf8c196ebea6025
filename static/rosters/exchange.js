// The import page: a file that is chosen, dropped or pasted is read at once.
const form = document.querySelector("#hand-in");
const status = document.querySelector("#reading");
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

function handIn(files) {
  form.elements.file.files = files;
  form.requestSubmit();
}

form.elements.file.addEventListener("change", ({ target }) => {
  if (target.files.length) form.requestSubmit();
});

form.addEventListener("submit", () => {
  const spinner = document.createElement("span");
  spinner.className = "spinner";
  status.replaceChildren(spinner, "Reading…");
});

// Coming back to the page, the last file must not win over a list that is then pasted.
window.addEventListener("pageshow", ({ persisted }) => {
  status.replaceChildren();
  if (persisted) form.elements.file.value = "";
});

document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  form.toggleAttribute("data-dragging", true);
});

document.addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) form.removeAttribute("data-dragging");
});

document.addEventListener("drop", (event) => {
  form.removeAttribute("data-dragging");
  if (!holdsFiles(event)) return;
  event.preventDefault();
  handIn(event.dataTransfer.files);
});

document.addEventListener("paste", ({ clipboardData }) => {
  if (clipboardData.files.length && !clipboardData.getData("text")) handIn(clipboardData.files);
});
