// Where else the player is expected. The connection hears of one room and one tournament, so the rest is asked after.

import { unlessRefusal } from "../basics/refusal.js";
import { forget, recallJson, rememberJson } from "../basics/storage.js";
import { sleep } from "../basics/timing.js";
import { isOn, isOpenRun } from "../game/places.js";
import { askAboutEntries } from "../tournaments/entries.js";
import { cleanCode, onNavigation, route } from "./router.js";
import { net, redraw } from "./state.js";

const POLL_MS = 3000;
/** By room, the latest last. @type {Map<string, Wire.HeldSeat>} */
export const seats = new Map();
/** Whose they are. Empty until the server has been asked on this connection. */
let askedFor = "";

/** A race with others that the player ran in, and whose result they have not seen. @returns {Wire.HeldSeat | null} */
export const awaited = (player = net.id) => recallJson(`awaited ${player}`);

/** @param {Wire.HeldSeat} race */
export function hasResult({ room, race }) {
  const seat = seats.get(room);
  return seat ? seat.race !== race || seat.phase === "finished" : askedFor === net.id;
}

function noteOwnRoom() {
  const { room, me } = net;
  if (!room || !net.seated || net.unseated) return;
  const isDealtIn = isOn(room) && me !== undefined;
  const racing = isDealtIn && isOpenRun(me);
  const { race, phase, tournament, player_count, kind, mode, deadline } = room;
  const seat = { room: room.room, race, phase, tournament, player_count, kind, mode, deadline, rivals: [], racing };
  const before = seats.get(room.room);
  if (JSON.stringify(seat) === JSON.stringify(before)) return;
  seats.delete(seat.room);
  seats.set(seat.room, seat);
  if (isDealtIn && !racing && player_count > 1) rememberJson(`awaited ${net.id}`, seat);
}

/** @param {Wire.Message | null} message */
function keepTrack(message) {
  if (!message) return; // a move, which must be drawn without delay
  if (message.type === "welcome" || message.type === "signed_out") {
    seats.clear();
    askedFor = "";
  }
  if (message.type === "seats") {
    seats.clear();
    for (const seat of message.seats) seats.set(seat.room, seat);
    askedFor = net.id;
  }
  if (message.type === "left") {
    if (seats.get(message.room)?.kind !== "practice") seats.delete(message.room);
    if (awaited()?.room === message.room) forget(`awaited ${net.id}`);
  }
  noteOwnRoom();
  noteArrival();
}

/** On the page of its room or tournament, a result that is in has been seen. */
function noteArrival() {
  if (net.game) return;
  const [race, { page, id }] = [awaited(), route()];
  const isThere = race && ["r", "t"].includes(page) && cleanCode(id) === (race.tournament ?? race.room);
  if (isThere && hasResult(race)) forget(`awaited ${net.id}`);
}

/** A race may have ended while no tab had it open. */
async function countMissedMoves() {
  for (const race of net.keeper.races(net.id)) {
    if (![...seats.values()].some((seat) => seat.race === race && seat.phase !== "finished"))
      net.countMissed((await net.request("race", { race })).result);
  }
}

async function askAboutSeats() {
  const inView = net.seated && !net.unseated ? net.room?.room : null;
  const isNews = askedFor !== net.id;
  if (!net.welcome || !(isNews || [...seats.keys()].some((room) => room !== inView && isWorthAsking(room)))) return;
  await net.request("seats");
  if (isNews) await countMissedMoves();
  redraw();
}

/** After a rematch the player is dealt in only if they say that they are ready. @param {string} room */
function isWorthAsking(room) {
  const { phase, kind, tournament } = seats.get(room) ?? {};
  return phase !== "finished" && kind !== "practice" && !(tournament && phase === "lobby");
}

export async function startFollowingSeats() {
  net.listeners.add(keepTrack);
  onNavigation.add(noteArrival);
  for (;;) {
    await net.until(() => net.online).catch(() => null);
    await sleep(50); // the page's own request goes first
    for (const poll of [askAboutSeats, askAboutEntries]) await poll().catch(unlessRefusal);
    await sleep(POLL_MS);
  }
}
