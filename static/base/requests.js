// What every request needs: the CSRF token, the busy bar, messages, and a way to retry.

import { toast } from "./toasts.js";

const root = document.documentElement;
const underWay = new Set();
let failure = null;

/** The current token. The page's own goes stale when another tab logs in. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? root.dataset.csrf;
}

document.addEventListener("submit", ({ target }) => {
  const field = target.querySelector("[name=csrfmiddlewaretoken]");
  if (field) field.value = csrfToken();
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  delete detail.parameters.csrfmiddlewaretoken;
});

// The request's own events are used, since htmx's are lost if their element is swapped away.
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, requestConfig, target } = detail;
  const polling = /\bevery\b/.test(requestConfig.elt.getAttribute("hx-trigger") ?? "");
  if (!polling) underWay.add(xhr);
  root.toggleAttribute("data-busy", underWay.size > 0);
  let aborted = false;
  xhr.addEventListener("abort", () => { aborted = true; });
  xhr.addEventListener("loadend", () => {
    underWay.delete(xhr);
    root.toggleAttribute("data-busy", underWay.size > 0);
    if (aborted) return;
    for (const { text, level } of JSON.parse(xhr.getResponseHeader("X-Toasts") ?? "[]")) {
      toast(text, { level });
    }
    if (failed(xhr)) report(xhr, () => resend(requestConfig, target));
    else if (failure?.path === requestConfig.path) failure.element.remove();
    if (failed(xhr)) failure.path = requestConfig.path;
  });
});

// 409 and 422 carry a fragment that explains the refusal, unless they are plain text.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status >= 400 && !failed(detail.xhr)) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

function isPlainText(xhr) {
  return xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
}

function failed(xhr) {
  if ([409, 422].includes(xhr.status)) return isPlainText(xhr);
  return xhr.status === 0 || xhr.status >= 400;
}

function explain(xhr) {
  if (xhr.status === 0) return "Rollcall cannot be reached. Check your connection.";
  if (isPlainText(xhr) && xhr.responseText) return xhr.responseText;
  if (xhr.status >= 500) return "Something went wrong on the server, so that was not done.";
  if (xhr.status === 403) return "You are not allowed to do that. You may need to log in again.";
  if (xhr.status === 404) return "That no longer exists. Reload the page to catch up.";
  return "The server refused that request.";
}

function report(xhr, retry) {
  failure?.element.remove();
  const action = { label: "Retry", run: retry };
  failure = { element: toast(explain(xhr), { level: "error", action }) };
}

function resend({ verb, path, elt, formData }, target) {
  if (!elt.isConnected || !target.isConnected) return location.reload();
  return htmx.ajax(verb, path, { source: elt, target, values: formData });
}
