// What the builder's open unit does to typical targets. It is fetched once the clicks pause,
// and lives in a shadow root, which the builder's redrawing leaves alone.

const PAUSE_MS = 250;

customElements.define("typical-odds", class extends HTMLElement {
  static observedAttributes = ["src"];
  #body = Object.assign(document.createElement("div"), { className: "typical" });
  #timer = 0;

  connectedCallback() {
    if (this.shadowRoot) return;
    const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: this.getAttribute("styles") });
    this.attachShadow({ mode: "open" }).append(styles, this.#body);
  }

  attributeChangedCallback(name, before, now) {
    if (before === now) return;
    if (before?.split("?")[0] !== now.split("?")[0]) this.#body.replaceChildren();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#load(now), PAUSE_MS);
  }

  async #load(address) {
    if (!this.isConnected) return;
    const markup = await fetch(address).then((response) => (response.ok ? response.text() : null)).catch(() => null);
    if (address !== this.getAttribute("src")) return;
    this.#body.innerHTML = markup ?? "<p>The odds could not be loaded. <button>Retry</button></p>";
    this.#body.querySelector("button")?.addEventListener("click", () => this.#load(address));
  }
});
