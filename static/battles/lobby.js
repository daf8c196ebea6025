// The waiting page gives way to the battle as soon as the opponent has joined.

import { follow } from "./follow.js";

const { poll, version } = document.getElementById("lobby").dataset;
let leaving = false;
addEventListener("beforeunload", () => { leaving = true; });

follow(poll, (latest) => {
  if (leaving || latest === Number(version)) return;
  leaving = true;
  location.reload();
});
