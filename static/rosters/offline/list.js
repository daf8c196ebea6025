// Lists the rosters that the service worker has saved.

const index = await globalThis.caches?.match("/offline/index.json");
const entries = (await index?.json()) ?? [];

for (const entry of entries) {
  const row = document.getElementById("saved-row").content.cloneNode(true);
  Object.assign(row.querySelector("a"), { href: entry.path, textContent: entry.name });
  row.querySelector("p").textContent = `${entry.faction} · ${entry.points} points`;
  row.querySelector(".badge").hidden = !entry.shared;
  document.getElementById("saved").append(row);
}
const isUnsaved = /^\/(r|rosters)\/./.test(location.pathname);
document.getElementById("unsaved").hidden = !isUnsaved;
document.getElementById(entries.length ? "saved" : navigator.serviceWorker ? "none-saved" : "unsupported").hidden = false;
