// The odds page is one form, redrawn in place at every change so that focus and typing survive.

const form = document.getElementById("odds");
let focusNext = "";

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector("#odds");
    document.getElementById("rolled")?.remove();
    Idiomorph.morph(target, fresh, {
      ignoreActiveValue: document.activeElement.matches("input:not([type=checkbox], [type=radio])"),
      callbacks: {
        beforeAttributeUpdated: (name) => name !== "open",
        beforeNodeMorphed: (old, node) => !(old.nodeName === "DATALIST" && old.id === node.id),
      },
    });
    showAddress();
    document.getElementById(focusNext)?.focus();
    focusNext = "";
    return [target];
  },
});

function showAddress() {
  history.replaceState(null, "", form.dataset.address);
}

form.addEventListener("submit", ({ submitter }) => { focusNext = submitter?.dataset.then ?? ""; });

form.addEventListener("input", ({ target }) => {
  // An answer that is on its way would undo this change.
  htmx.trigger(form, "htmx:abort");
  // Suggestions are for the last of the rules in the field.
  const before = target.list && target.value.replace(/[^,]*$/, "").replace(/,$/, ", ");
  for (const option of target.list?.options ?? []) option.value = before + option.dataset.name;
});

showAddress();
