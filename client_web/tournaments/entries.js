// The tournaments that the player is in. Wherever the player is, their round finds them.

import { refusedWith } from "../basics/refusal.js";
import { forget, recall, remember } from "../basics/storage.js";
import { isOn, isOpenRun } from "../game/places.js";
import { announce } from "../shell/notices.js";
import { cleanCode, go, route } from "../shell/router.js";
import { net, redraw } from "../shell/state.js";

const SELDOM_MS = 60000;
/** Those that are not over, by code, the latest first. @type {Map<string, Wire.OwnTournament>} */
export const entries = new Map();
let asked = { player: "", at: 0 };
let lastNews = { tournament: "", text: "" };

/** @param {Wire.Tournament} event */
function noteEntry({ tournament, name, phase, round, you, options, deadline }) {
  const known = { tournament, name, phase, round, deadline, to_play: you.to_play, league: options.window !== null };
  if (!you.to_play && entries.get(tournament)?.to_play) forget(`carried ${tournament}`); // a replay may follow
  if (you.may_withdraw || you.to_play)
    entries.set(tournament, { organises: false, invited: false, starts_at: null, plays: true, ...known });
  else entries.delete(tournament);
}

/** @param {Wire.Tournament} event */
function tellNews({ tournament, you }) {
  const text = you.notices.join(" ");
  const isOnShow = ["t", "p"].includes(route().page);
  if (lastNews.tournament === tournament && lastNews.text !== text && !isOnShow && you.notices.length) announce(text);
  lastNews = { tournament, text };
}

/** @param {Wire.Message | null} message */
function keepTrack(message) {
  if (message?.type === "welcome") {
    if (asked.player !== net.id) entries.clear();
    asked = { player: "", at: 0 };
  }
  if (message?.type === "signed_out") entries.clear();
  if (message?.type === "overview") {
    entries.clear();
    for (const own of message.tournaments)
      if (own.plays && !own.invited && own.phase !== "finished") entries.set(own.tournament, own);
    asked = { player: net.id, at: performance.now() };
    if (net.tournament) noteEntry(net.tournament);
  }
  if (message?.type === "tournament") {
    noteEntry(message);
    tellNews(message);
  }
  if (message) carry();
}

/** Once for each game, so that the player can look at the rules meanwhile. A race, or a check-in, is never left. */
function carry() {
  const [{ page, id }, { room, me }] = [route(), net];
  const isRacing = room?.kind !== "practice" && isOn(room) && me !== undefined && isOpenRun(me);
  const isCheckedIn = page === "t" && room?.phase === "lobby" && room.tournament === cleanCode(id) && !room.deadline;
  const isBusy = document.hidden || page === "p" || (net.seated && (isRacing || isCheckedIn));
  for (const { tournament, round, league, to_play } of entries.values()) {
    const [key, game] = [`carried ${tournament}`, `${net.id} ${round}`];
    const isThere = page === "t" && cleanCode(id) === tournament;
    if (!to_play || league || recall(key) === game || (isBusy && !isThere)) continue;
    remember(key, game);
    if (!isThere) return go(`/t/${tournament}`);
  }
}

/** The connection hears of one tournament, so any other is asked after. */
export async function askAboutEntries() {
  if (!net.welcome) return;
  const unheard = () => [...entries.values()].filter(({ tournament }) => tournament !== net.tournament?.tournament);
  const isStale = entries.size > 0 && performance.now() - asked.at > SELDOM_MS;
  if (asked.player !== net.id || isStale || unheard().some(({ league }) => !league)) {
    await net.request("overview");
    redraw();
  }
  const followed = entries.get(net.tournament?.tournament ?? "");
  const pressing = unheard().find(({ league }) => !league) ?? (followed ? undefined : unheard()[0]);
  if (!pressing || (followed && !followed.league) || ["t", "p"].includes(route().page)) return;
  try {
    await net.request("tournament_watch", { tournament: pressing.tournament });
  } catch (error) {
    if (!refusedWith(error, "no_such_tournament")) throw error;
    entries.delete(pressing.tournament);
  }
}

/** For a player of the tournament that the connection follows, until they have read it. */
export function unreadAnnouncement() {
  const { tournament = "", announcement = null } = net.tournament ?? {};
  return entries.has(tournament) && announcement !== recall(`read ${tournament}`) ? announcement : null;
}

export function noteAnnouncementRead() {
  const text = unreadAnnouncement();
  if (text) remember(`read ${net.tournament?.tournament}`, text);
}

export function startFollowingEntries() {
  net.listeners.add(keepTrack);
  document.addEventListener("visibilitychange", carry);
}
