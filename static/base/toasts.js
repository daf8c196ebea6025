// Short messages at the foot of the page. Errors stay until dismissed.

const LIFETIME_MS = 6000;
const tray = document.getElementById("toasts");

/** Show `text`. `action` is an optional {label, run}. Returns the toast's element. */
export function toast(text, { level = "info", action } = {}) {
  const element = document.getElementById("toast-template").content.firstElementChild.cloneNode(true);
  element.classList.add(`toast-${level}`);
  element.querySelector("span").textContent = text;
  if (action) {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "btn btn-sm btn-brass",
      textContent: action.label,
    });
    button.addEventListener("click", () => {
      element.remove();
      action.run();
    });
    element.querySelector("span").after(button);
  }
  // Everything outside a modal dialog is inert, so an open one gets the toast.
  const dialog = document.querySelector("dialog:modal");
  (dialog && level === "error" ? trayIn(dialog) : tray).append(element);
  expire(element);
  return element;
}

function trayIn(dialog) {
  if (!dialog.querySelector(".toasts")) {
    dialog.append(Object.assign(document.createElement("div"), { className: "toasts", role: "alert" }));
  }
  return dialog.querySelector(".toasts");
}

function expire(element) {
  const stays = element.matches(".toast-error") || element.querySelector("a, form, .btn-brass");
  if (!stays) setTimeout(() => element.remove(), LIFETIME_MS);
}

tray.querySelectorAll(".toast").forEach(expire);
document.addEventListener("click", ({ target }) => {
  target.closest("[data-dismiss]")?.closest(".toast, .notice")?.remove();
});
