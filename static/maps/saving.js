// Saves the map soon after each change, one request at a time, each naming the version that it saw.

import { csrfToken } from "../base/requests.js";
import { toast } from "../base/toasts.js";

const PAUSE_MS = 500;
const PATIENCE_MS = 15000;

export class Saver {
  #timer = 0;
  #queue = Promise.resolve();
  #complaint = null;

  constructor(url, version, map, status) {
    Object.assign(this, { url, version, status });
    this.saved = this.wanted = JSON.stringify(map);
    addEventListener("beforeunload", (event) => this.isBehind && event.preventDefault());
  }

  get isBehind() {
    return this.wanted !== this.saved;
  }

  keep(map) {
    if (JSON.stringify(map) === this.wanted) return;
    this.wanted = JSON.stringify(map);
    this.#say("Saving…");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  /** Resolves once all that could be saved is. */
  flush() {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(() => this.#send());
    return this.#queue;
  }

  async #send() {
    const document = this.wanted;
    this.#complaint?.remove();
    if (!this.isBehind) return this.#say("Saved");
    const retry = { label: "Retry", run: () => this.flush() };
    try {
      const response = await fetch(this.url, {
        method: "POST",
        body: new URLSearchParams({ document, version: this.version }),
        headers: { "X-CSRFToken": csrfToken() },
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const text = await response.text();
      if (response.status === 409) return this.#clash(text, response.headers.get("Map-Version"));
      if (response.status === 422) return this.#complain(text);
      if (response.status === 404) return this.#complain("This map has been deleted, or you have logged out.", retry);
      if (!response.ok) return this.#complain("Something went wrong on the server, so that was not saved.", retry);
      [this.version, this.saved] = [text, document];
      return this.#say(this.isBehind ? "Saving…" : "Saved");
    } catch {
      return this.#complain("Rollcall cannot be reached. Check your connection.", retry);
    }
  }

  #clash(text, version) {
    const run = () => {
      this.version = version;
      this.flush();
    };
    this.#complain(`${text} Reload to see that one.`, { label: "Keep this one", run });
  }

  #complain(text, action) {
    this.#say("Not saved", true);
    this.#complaint = toast(text, { level: "error", action });
  }

  #say(text, failed = false) {
    this.status.textContent = text;
    this.status.classList.toggle("text-danger", failed);
  }
}
