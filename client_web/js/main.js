// Each address is one page load: sign in, then show the page for it.

import { loadLanguage, t } from "./language.js";
import { homePage } from "./pages/home.js";
import { rulesPage } from "./pages/how_to_play.js";
import { historyPage, leaderboardsPage } from "./pages/lists.js";
import { listenForMoves } from "./pages/playing.js";
import { replayPage } from "./pages/replay.js";
import { challengePage, joinPage, watchPage } from "./pages/room.js";
import { linkPage, signIn } from "./pages/sign_in.js";
import { projectorPage, tournamentPage } from "./pages/tournament.js";
import { Refusal } from "./refusal.js";
import { recall, remember } from "./storage.js";
import { draw, frameWith, h, net, show } from "./ui/app.js";
import { applyPreferences, frame } from "./ui/frame.js";
import { apology, panel, quiet } from "./ui/parts.js";

const LONG_ABSENCE_MS = 5000;

function keepGoing() {
  let hiddenAt = 0;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > LONG_ABSENCE_MS) net.reconnect();
  });
  addEventListener("online", () => net.reconnect());
  net.carried = JSON.parse(recall("unsent") || "null");
  addEventListener(
    "pagehide",
    () => net.run && remember("unsent", net.run.pending.length ? JSON.stringify({ ...net.run, game: null }) : ""),
  );
  net.listeners.add(draw);
  setInterval(draw, 250); // the clocks
}

async function route() {
  const [, kind, id = ""] = location.pathname.split("/").map(decodeURIComponent);
  if (kind === "rules") return rulesPage();
  if (kind === "link") return linkPage();
  show(() => h("main", { class: "narrow" }, panel(null, quiet(t("Connecting…")))));
  await signIn(kind === "t" ? id.toUpperCase() : null);
  /** @type {Record<string, () => Promise<void>>} */
  const pages = {
    r: () => joinPage(id),
    w: () => watchPage(id),
    c: () => challengePage(id),
    t: () => tournamentPage(id),
    p: () => projectorPage(id),
    v: () => replayPage(id),
    leaderboards: leaderboardsPage,
    history: historyPage,
  };
  await (pages[kind] ?? homePage)();
}

applyPreferences();
await loadLanguage();
document.title = t("Crescent Race");
frameWith(frame);
keepGoing();
listenForMoves();
route().catch((/** @type {unknown} */ error) => {
  if (!(error instanceof Refusal)) throw error;
  show(() => apology(error.message));
});
