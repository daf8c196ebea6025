// The strip along the map: what is going on, and the tools for what is in hand.

const status = document.getElementById("map-status");

export function say(text, isFault = false) {
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("is-fault", isFault);
}

export function showTools(draft, { isSingle, isUsual, mayBeUsual, canSkip }) {
  const held = draft?.held;
  const floors = held?.floors ?? [];
  const offered = {
    left: held?.turns,
    right: held?.turns,
    single: held?.isExact && held.models.length > 1,
    up: floors.some((floor) => floor > held.height),
    down: held?.height > 0,
    leave: held?.field.may_leave,
    mend: draft?.fault && draft.nearest && (isSingle || !draft.isBusy),
    reset: draft?.isDeclared && draft.isTouched,
    usual: isUsual || mayBeUsual,
    skip: canSkip,
  };
  const pressed = { single: isSingle, usual: isUsual, leave: held?.order[0] === "leave" };
  for (const button of document.getElementById("map-tools").children) {
    const { tool } = button.dataset;
    button.hidden = !offered[tool];
    if (tool in pressed) button.setAttribute("aria-pressed", pressed[tool]);
  }
  const dock = document.getElementById("draft-dock");
  dock.hidden = !draft?.isPending;
  if (!dock.hidden) dock.lastChild.textContent = draft.fault ? "Make it legal" : "Confirm move";
  document.getElementById("map").setAttribute("aria-busy", Boolean(draft?.isBusy));
}
