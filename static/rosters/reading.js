// Opens and closes the cards of a roster that is being read.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-unfold]");
  if (!button) return;
  const open = button.toggleAttribute("data-unfolded");
  for (const entry of button.closest("section").querySelectorAll("details.entry")) entry.open = open;
  button.textContent = open ? "Hide all cards" : "Show all cards";
});

addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".reading details:not([open])");
  for (const each of closed) each.open = true;
  addEventListener("afterprint", () => closed.forEach((each) => { each.open = false; }), { once: true });
});
