// The race that is under way, saved so that a start with no network shows its table and takes moves.

import { h } from "preact";
import { t } from "../basics/language.js";
import { forget, recallJson, rememberJson } from "../basics/storage.js";
import { ownPlayer, seatToken } from "../players/saved_players.js";
import { cleanCode, onNavigation, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { icon } from "../ui/parts.js";
import { startedFromPocket } from "./registration.js";

/** @typedef {{welcome: Wire.Welcome, room: Wire.Room, endsAt: number}} KeptRace */

/** @param {string} player */
function forgetRace(player) {
  forget(`race ${player}`);
  forget(`race board ${player}`);
}

/** @param {Wire.Message | null} message */
function keep(message) {
  const { welcome, room, run, id } = net;
  if (!navigator.serviceWorker?.controller || !welcome || !message) return;
  if (message.type === "left" && kept(id)?.room.room === message.room) forgetRace(id);
  if (!room || room.kind === "practice" || !net.seated) return;
  if (!run || !net.game) {
    if (kept(id)?.room.room === room.room) forgetRace(id);
    return;
  }
  const isNew = message.type === "board" || message.type === "room";
  const endsAt = Date.now() + (net.remaining("room") ?? 0);
  if (isNew) rememberJson(`race ${id}`, { welcome: { ...welcome, token: "" }, room, endsAt });
  if (isNew || message.type === "ack") rememberJson(`race board ${id}`, run.board);
}

/** @param {string} [player] @returns {KeptRace | null} */
const kept = (player = ownPlayer()?.id) => recallJson(`race ${player}`);

/** Until the server has been heard, and while its time has not run out. */
function raceToReturnTo() {
  const race = startedFromPocket && !net.isStarted ? kept() : null;
  return race && race.endsAt > Date.now() ? race : null;
}

/** @param {Wire.Room} room */
const pathTo = ({ room, tournament }) => (tournament ? `/t/${tournament}` : `/r/${room}`);

/** Only at its own address, since the connection then takes the seat. */
function returnToTable() {
  const [race, { page, id }] = [raceToReturnTo(), route()];
  const [token, board] = [
    race && seatToken(race.room.room),
    race && recallJson(`race board ${race.welcome.player.id}`),
  ];
  if (!race || !token || net.room || `/${page}/${cleanCode(id)}` !== pathTo(race.room)) return;
  net.hear({ ...race.welcome, token, build: "" });
  net.seated = true;
  net.hear(race.room);
  if (board) net.hear({ ...board, remaining_ms: race.endsAt - Date.now() });
}

/** The installed page starts on the first page, where the server's own list may not come. */
export function wayBackToRace() {
  const race = net.isAway && raceToReturnTo();
  const words = h("span", null, t("Back to your open race"));
  return race && h("a", { class: "call urgent", href: pathTo(race.room) }, words, icon("right"));
}

export function startKeepingRace() {
  net.listeners.add(keep);
  onNavigation.add(returnToTable);
  returnToTable();
}
