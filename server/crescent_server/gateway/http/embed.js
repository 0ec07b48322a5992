// A page that reloaded itself in an outage would become the browser's error page, and stay so.
async function renew() {
  const seconds = Number(document.querySelector("main").dataset.refresh);
  if (!seconds) return;
  await new Promise((wake) => setTimeout(wake, seconds * 1000));
  try {
    const reply = await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout(10000) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page.querySelector("main[data-refresh]"); // a proxy's own error page has none
    if (fresh && !reply.ok) fresh.dataset.refresh = 60; // what was there once may come back with a restore
    if (fresh && !reply.headers.has("Retry-After")) document.querySelector("main").replaceWith(fresh);
  } catch {
    // The last standings stay on show.
  }
  renew();
}
renew();
