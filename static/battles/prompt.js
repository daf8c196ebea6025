// An open question: odds that follow its answers, and the keypad for real dice.

const { base } = document.getElementById("battle").dataset;
const SETTLE_MS = 120;
let asking = null;
let timer = null;

export async function showOdds() {
  const form = document.querySelector("form[data-odds]");
  asking?.abort();
  if (!form) return;
  const box = document.getElementById("odds");
  const { signal } = (asking = new AbortController());
  let markup = "<p>The odds could not be fetched.</p>";
  try {
    const response = await fetch(`${base}odds/?${new URLSearchParams(new FormData(form))}`, { signal });
    if (response.ok) markup = await response.text();
  } catch {
    if (signal.aborted) return;
  }
  const wasOpen = Boolean(box.querySelector("[open]"));
  box.innerHTML = markup;
  box.querySelector("details")?.toggleAttribute("open", wasOpen);
}

function facesIn(form) {
  return form.elements.faces.value.match(form.querySelector("[data-face='10']") ? /\d+/g : /\d/g) ?? [];
}

function count(form) {
  form.querySelector("[data-entered]").textContent = facesIn(form).length;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".faces")) count(target.form);
  if (!target.closest("form[data-odds]")) return;
  clearTimeout(timer);
  timer = setTimeout(showOdds, SETTLE_MS);
});

document.addEventListener("change", ({ target }) => {
  const list = target.closest(".unit-list");
  if (!list) return;
  const picked = [...list.querySelectorAll(":checked")].map((box) => box.labels[0].textContent);
  list.querySelector(".unit-list-picked").textContent = picked.join(", ") || "Nobody";
});

// Opening one list shuts the one above it, which would carry this one off the screen.
document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".unit-list[open]")) target.querySelector("summary").scrollIntoView({ block: "nearest" });
}, true);

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-face]");
  if (!key) return;
  const { form } = key;
  const faces = facesIn(form);
  if (!key.dataset.face) faces.pop();
  else if (faces.length < form.dataset.dice) faces.push(key.dataset.face);
  form.elements.faces.value = faces.join(" ");
  form.elements.faces.scrollLeft = form.elements.faces.scrollWidth;
  count(form);
});
