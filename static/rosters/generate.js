// Asks for an army, and shows its points mount up as the server's lines arrive.

import { csrfToken } from "../base/requests.js";
import { toast } from "../base/toasts.js";

const byId = (id) => document.getElementById(id);
const form = byId("generate");
const WAIT_MS = 50;
let running = false;

/** The server's own words for why there is no army. */
class Refusal extends Error {}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
}

function showPoints(points) {
  byId("mustered").value = points;
  byId("mustered-points").textContent = points.toLocaleString("en");
}

async function ask() {
  // A lock that is still being saved has to count.
  while (document.documentElement.hasAttribute("data-busy")) await new Promise((resume) => setTimeout(resume, WAIT_MS));
  const body = new FormData(form);
  body.set("csrfmiddlewaretoken", csrfToken());
  const response = await fetch(form.action, { method: "POST", body });
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) throw new Refusal(await response.text());
  if (!response.ok) throw new Error(response.statusText);
  for await (const { points, html, refusal } of lines(response)) {
    if (refusal) throw new Refusal(refusal);
    if (html) return html;
    showPoints(points);
  }
  throw new Error("The answer was cut short.");
}

async function generate() {
  if (running) return;
  running = true;
  showPoints(0);
  byId("progress").hidden = false;
  byId("result").hidden = true;
  byId("outcome").focus();
  try {
    byId("result").innerHTML = await ask();
  } catch (fault) {
    const reason = fault instanceof Refusal ? fault.message : "The army could not be generated. Check your connection.";
    toast(reason, { level: "error", action: { label: "Retry", run: generate } });
  }
  byId("progress").hidden = true;
  byId("result").hidden = false;
  byId("outcome").scrollIntoView({ block: "nearest" });
  running = false;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  generate();
});
if (form.hasAttribute("data-at-once")) generate();
