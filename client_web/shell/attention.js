// Calling the player back: the tab's title and a sound. And keeping the screen awake in a race.

import { t } from "../basics/language.js";
import { isOn } from "../game/places.js";
import { calls } from "./calls.js";
import { cue } from "./sounds.js";
import { net, onChange } from "./state.js";

/** What happened while the tab was hidden. */
let news = "";
let [lastStage, lastCall] = ["", ""];
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/** The stage of the player's own room, and what to say of it. */
function stage() {
  const { room } = net;
  if (!room || !net.seated || net.unseated || room.kind === "practice") return ["", ""];
  if (net.result) return [`${room.race} over`, t("The result is in")];
  if (isOn(room)) return [`${room.race} on`, t("The race is starting")];
  if (room.tournament) return [`${room.race} open`, t("Your round is open")];
  return [`${room.race} ${room.player_count}`, room.player_count > 1 ? t("Somebody is waiting in your lobby") : ""];
}

function attend() {
  const [[now, words], call] = [stage(), calls().find(({ urgent }) => urgent)?.text ?? ""];
  const hasNews = document.hidden && now !== lastStage && words !== "";
  if (hasNews) news = words;
  else if (!document.hidden) news = "";
  if (hasNews || (call && call !== lastCall)) cue("call");
  [lastStage, lastCall] = [now, call];
  nameTheTab();
  stayAwake(!document.hidden && net.seated && isOn(net.room));
}

/** After what calls the player, or else after the page's heading, so that tabs and the history can be told apart. */
function nameTheTab() {
  const call = lastCall || news;
  const heading = location.pathname === "/" ? "" : document.querySelector("h1")?.textContent;
  const title = [call ? `● ${call}` : heading, t("Crescent Race")].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}

/** Only where the browser allows: it needs https. @param {boolean} wanted */
function stayAwake(wanted) {
  if (wanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

export function startAttending() {
  onChange.add(attend);
  document.addEventListener("visibilitychange", attend);
  new MutationObserver(nameTheTab).observe(document.body, { childList: true, characterData: true, subtree: true });
  attend();
}
