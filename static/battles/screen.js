// Brings the play screen up to date in place, so that a half-filled form survives.

import { toast } from "../base/toasts.js";
import { restartClock } from "./clock.js";
import { showOdds } from "./prompt.js";

const battle = document.getElementById("battle");
const play = document.getElementById("play");

/** For the map: `before(screen)` may take its time over another's steps, and `after(own)` follows a drawing. */
export const hooks = { before: async () => {}, after: () => {} };

/** What the screen shows: `version`, the last step `seen`, and the `moment` that waits for us. */
export function shown() {
  return { ...document.getElementById("score").dataset };
}

export function showTab(name) {
  battle.dataset.tab = name;
  for (const tab of document.querySelectorAll("[data-show]")) {
    tab.setAttribute("aria-pressed", tab.dataset.show === name);
  }
}

/** `own` says that this device caused the change. A screen older than the one shown is dropped. */
export async function draw(markup, own) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  if (!own) await hooks.before(template.content);
  const before = shown();
  const after = { ...template.content.getElementById("score").dataset };
  if (Number(after.version) < Number(before.version)) return;
  const movedOn = own && after.seen !== before.seen;
  for (const fresh of [...template.content.children]) morph(fresh, movedOn);
  restartClock();
  document.getElementById("spoken").textContent = after.spoken;
  if (after.seen !== before.seen || after.moment !== before.moment) showOdds();
  if (!own) announce(before, after);
  const wanted = after.moment && after.moment !== before.moment;
  if (wanted) showTab("play");
  if (wanted || movedOn) play.scrollTop = 0;
  if (movedOn) refocus();
  hooks.after(own);
}

function morph(fresh, resetsDetails) {
  Idiomorph.morph(document.getElementById(fresh.id), fresh, {
    callbacks: {
      beforeNodeMorphed: (old, now) => !old.dataset?.keep || old.dataset.keep !== now.dataset.keep,
      beforeAttributeUpdated: (name) => name !== "open" || resetsDetails,
    },
  });
}

function announce(before, after) {
  if (after.notice && after.noticeStep !== before.noticeStep) toast(after.notice);
  if (after.moment && !before.moment && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

function refocus() {
  const focused = document.activeElement;
  if (focused !== document.body && focused.checkVisibility?.()) return;
  (play.querySelector(".question h2") ?? play).focus({ preventScroll: true });
}
