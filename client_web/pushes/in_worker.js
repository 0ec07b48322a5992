// In the service worker: shows each push, and opens its page.

export {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @typedef {{title: string, text: string, path: string, tag: string, language: string, deadline?: string,
 *   until?: string}} Push */

/** @param {Push} push */
function words({ text, language, deadline, until }) {
  if (!deadline || !until) return text;
  const when = new Date(deadline).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return `${text} · ${until.replace("{when}", when)}`;
}

/** Always, since a browser ends a subscription whose pushes show nothing. @param {Push} push */
const show = (push) =>
  worker.registration.showNotification(push.title, {
    body: words(push),
    lang: push.language,
    tag: push.tag,
    ...{ renotify: true }, // or one that replaces an earlier would make no sound. TypeScript does not know the option
    icon: "/icon-192.png",
    badge: "/badge.png",
    data: push.path,
  });

/** In a window that is open already, since a second would take the first one's seat. @param {string} path */
async function open(path) {
  const windows = (await worker.clients.matchAll({ type: "window" })).filter(({ frameType }) => frameType !== "nested");
  const pathOf = (/** @type {WindowClient} */ { url }) => new URL(url).pathname;
  const chosen =
    windows.find((one) => pathOf(one) === path) ?? windows.find((one) => !/^\/(p|embed|api)\//.test(pathOf(one)));
  if (!chosen) return worker.clients.openWindow(path);
  chosen.postMessage({ open: path });
  return chosen.focus();
}

worker.addEventListener("push", (event) => event.data && event.waitUntil(show(event.data.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
