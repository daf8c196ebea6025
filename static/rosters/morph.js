// Brings part of the page up to date in place, so focus, scroll and half-made clicks survive.

const KEPT = new Set(["open", "data-expanded"]);
let typing = null;

document.addEventListener("input", ({ target }) => {
  if (target.matches("textarea, input:not([type=radio], [type=checkbox], [type=search])")) typing = target;
});
for (const type of ["change", "focusout"]) document.addEventListener(type, () => { typing = null; }, true);

/** Whether a field holds text that has not been sent yet. */
export function isTyping() {
  return Boolean(typing?.isConnected);
}

/** The top-level elements of a response. */
export function parse(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

/** The control in use stays where it is on the screen, whatever grows or shrinks above it. */
export function morph(fresh) {
  const control = document.getElementById(fresh.id).contains(document.activeElement) && document.activeElement;
  const pane = control && control.closest(".pane");
  const top = pane && control.getBoundingClientRect().top;
  Idiomorph.morph(document.getElementById(fresh.id), fresh, {
    ignoreActiveValue: typing === document.activeElement,
    callbacks: {
      beforeAttributeUpdated: (name, element) =>
        !KEPT.has(name) && !(name === "aria-expanded" && element.id === "problems-toggle"),
    },
  });
  if (pane && control.isConnected) pane.scrollTop += control.getBoundingClientRect().top - top;
}
