// Starts the service worker, and tells it when a roster is opened or may have changed.

import { toast } from "../../base/toasts.js";

const { serviceWorker } = navigator;

async function tell(edited) {
  (await serviceWorker.ready).active.postMessage({ path: location.pathname, edited });
}

function watch() {
  tell(false);
  addEventListener("online", () => tell(false));
  const state = document.querySelector("#builder #state");
  let version = state?.dataset.version;
  const observer = new MutationObserver(() => {
    if (version !== state.dataset.version) tell(true);
    version = state.dataset.version;
  });
  if (state) observer.observe(state, { attributeFilter: ["data-version"] });
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const mayEdit = requestConfig.verb !== "get" && /\/[0-9a-f-]{36}\//.test(location.pathname);
    if (mayEdit) xhr.addEventListener("load", () => tell(true));
  });
}

function offerSavedCopy() {
  let notice = null;
  addEventListener("offline", async () => {
    if (!serviceWorker.controller || !(await caches.match(location.pathname))) return;
    const action = { label: "Read the saved copy", run: () => location.reload() };
    notice = toast("You are offline.", { action });
  });
  addEventListener("online", () => notice?.remove());
}

// Browsers offer it only on HTTPS and localhost, and may refuse it in a private window.
if (serviceWorker) {
  serviceWorker.register("/service-worker.js").catch(() => {});
  watch();
  if (document.getElementById("builder")) offerSavedCopy();
}
