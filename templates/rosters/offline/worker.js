// Keeps a reading copy of each roster that was opened, and shows it when the server is out of reach.
// It never answers for /static/: saved pages ask for their files under FILES, so no live page can be
// given an old one.

const CONFIG = {{ config|safe }};
const SHELL = `shell-${CONFIG.release}`;
const SAVED = "rosters";
const INDEX = "/offline/index.json";
const FILES = "/offline/static/";
const ROSTER = /^\/(rosters\/[0-9a-f-]{36}|r\/[\w-]+)\/$/;
const PATIENCE_MS = 10_000;
const QUIET_MS = 700;

addEventListener("install", (event) => event.waitUntil(saveShell().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOldShells().then(() => clients.claim())));

async function saveShell() {
  const cache = await caches.open(SHELL);
  const files = CONFIG.files.map((name) => new Request(CONFIG.static + name, { cache: "no-cache" }));
  await Promise.all([cache.addAll(files), cache.put(CONFIG.list, await forOffline(CONFIG.list))]);
}

async function dropOldShells() {
  const old = (await caches.keys()).filter((name) => name.startsWith("shell-") && name !== SHELL);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function ask(url) {
  const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(3 * PATIENCE_MS) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function forOffline(url) {
  const response = await ask(url);
  const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, response.headers.get(name)]);
  const links = new RegExp(`="${CONFIG.static}(v-\\w+/)?`, "g");
  return new Response((await response.text()).replaceAll(links, `="${FILES}`), { headers });
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname: path } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method !== "GET") {
    if (path === CONFIG.logout) event.waitUntil(forget());
  } else if (path.startsWith(FILES)) {
    const file = CONFIG.static + path.slice(FILES.length);
    event.respondWith(caches.match(file, { cacheName: SHELL, ignoreVary: true }).then((kept) => kept ?? fetch(file)));
  } else if (request.mode === "navigate" && (ROSTER.test(path) || CONFIG.listedAt.includes(path))) {
    event.respondWith(liveOrSaved(request, path));
  }
});

/** A weak signal hangs rather than fails, and a proxy answers 502 to 504 for a server that is down. */
async function liveOrSaved(request, path) {
  const live = fetch(request).catch(() => null);
  const saved = await caches.match(path, { cacheName: SAVED });
  const waits = saved || (!ROSTER.test(path) && (await readIndex()).length) ? [pause(PATIENCE_MS)] : [];
  const response = await Promise.race([live, ...waits]);
  if (response && ![502, 503, 504].includes(response.status)) return response;
  return saved ?? (await caches.match(CONFIG.list, { cacheName: SHELL })) ?? response ?? Response.error();
}

function pause(milliseconds) {
  return new Promise((resolve) => { setTimeout(resolve, milliseconds); });
}

let queue = Promise.resolve();
let edits = 0;
let logouts = 0;

/** One job at a time. One that fails for want of a signal is made up for by the next. */
function enqueue(job) {
  queue = queue.then(job).catch(() => {});
  return queue;
}

/** At once, and again after whatever was being saved at that moment. */
function forget() {
  logouts += 1;
  return Promise.all([caches.delete(SAVED), enqueue(() => caches.delete(SAVED))]);
}

addEventListener("message", (event) => {
  const { path, edited } = event.data;
  const [edit, logout] = [++edits, logouts];
  const job = () => logout === logouts && (!edited || edit === edits) && catchUp(path);
  event.waitUntil(pause(edited ? QUIET_MS : 0).then(() => enqueue(job)));
});

async function readIndex() {
  return (await caches.match(INDEX, { cacheName: SAVED }))?.json() ?? [];
}

/** Add the roster just opened, renew those that changed, and drop those that may no longer be read. */
async function catchUp(opened) {
  const held = new Map((await readIndex()).map((entry) => [entry.path, entry]));
  const paths = [...new Set([...(ROSTER.test(opened) ? [opened] : []), ...held.keys()])].slice(0, CONFIG.most);
  if (!paths.length) return;
  const query = new URLSearchParams(paths.map((path) => ["path", path]));
  const stamps = await (await ask(`${CONFIG.stamps}?${query}`)).json();
  const cache = await caches.open(SAVED);
  for (const key of await cache.keys()) {
    const path = new URL(key.url).pathname;
    if (path !== INDEX && !stamps[path]) await cache.delete(key);
  }
  const writeIndex = () => {
    const entries = paths.filter((path) => stamps[path] && held.has(path)).map((path) => held.get(path));
    return cache.put(INDEX, new Response(JSON.stringify(entries)));
  };
  await writeIndex();
  for (const path of paths.filter((each) => stamps[each] && stamps[each].stamp !== held.get(each)?.stamp)) {
    const page = await forOffline(`${CONFIG.copy}?${new URLSearchParams({ path })}`).catch(() => null);
    if (!page) continue;
    await cache.put(path, page);
    held.set(path, { path, ...stamps[path] });
    await writeIndex();
  }
}
