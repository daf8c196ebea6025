// On a slow connection a page shows before its modules have loaded. A button pressed in that time
// is pressed again once they have, so this one script is not deferred.
{
  let pressed = null;
  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed = button;
    document.documentElement.toggleAttribute("data-busy", true);
  };
  document.addEventListener("click", hold, true);
  // On the window, so that it follows the document's own listeners, which start htmx.
  window.addEventListener("DOMContentLoaded", () => {
    document.removeEventListener("click", hold, true);
    if (!pressed) return;
    document.documentElement.toggleAttribute("data-busy", false);
    pressed.click();
  }, { once: true });
}
