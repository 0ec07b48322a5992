// What a tournament says reaches its players on any page.

import { unlessRefusal } from "../basics/refusal.js";
import { recall, remember } from "../basics/storage.js";
import { announce } from "../shell/notices.js";
import { onNavigation, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { isolated } from "../ui/parts.js";

let told = { tournament: "", notices: /** @type {string[]} */ ([]) };

const entries = () =>
  (net.overview?.tournaments ?? []).filter(({ plays, invited, phase }) => plays && !invited && phase !== "finished");

/** The one that the connection follows, if the player is in it. */
function ownEvent() {
  const event = net.tournament;
  const isIn = event?.you.to_play || entries().some(({ tournament }) => tournament === event?.tournament);
  return isIn ? event : null;
}

/** A connection hears of one tournament. Unless the page needs another, that is the player's: a live one first. */
function followOwnEvent() {
  const { page } = route();
  if (["t", "p", "o"].includes(page) || (page === "w" && net.tournament)) return;
  const live = entries().filter(({ league }) => !league);
  const best = (live.length ? live : entries()).map(({ tournament }) => tournament);
  if (best.length && !best.includes(net.tournament?.tournament ?? ""))
    net.request("tournament_watch", { tournament: best[0] }).catch(unlessRefusal);
}

/** Those that stay on show, as `news` does, need no telling. @param {Wire.Tournament} event */
function tellNotices({ tournament, name, you }) {
  const fresh = you.notices.filter((text) => !told.notices.includes(text) && !you.news.includes(text));
  const isOnShow = ["t", "p", "o"].includes(route().page);
  if (told.tournament === tournament && fresh.length && !isOnShow) announce(`${isolated(name)}: ${fresh.join(" ")}`);
  told = { tournament, notices: you.notices };
}

/** Reruns, extensions and a match's score, for as long as the server sends them. */
export const roundNews = () => ownEvent()?.you.news.join(" ") ?? "";

/** @param {Wire.Tournament} event */
const markOf = ({ announcement_number, announcement }) => `${announcement_number} ${announcement}`;

/** With the player's id, so that it goes when they sign out. @param {Wire.Tournament} event */
const readKey = (event) => `read ${event.tournament} ${net.id}`;

export function unreadAnnouncement() {
  const event = ownEvent();
  return event && markOf(event) !== recall(readKey(event)) ? event.announcement : null;
}

export function noteAnnouncementRead() {
  const event = net.tournament;
  if (event?.announcement) remember(readKey(event), markOf(event));
}

export function startFollowingNews() {
  onNavigation.add(followOwnEvent);
  net.listeners.add((message) => {
    if (message?.type === "overview") followOwnEvent();
    if (message?.type === "tournament") tellNotices(message);
  });
}
