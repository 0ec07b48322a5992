// What is waiting for the player elsewhere: an open race, a tournament's round, or a result.
import { t } from "../language.js";
import { Refusal, refusedWith } from "../refusal.js";
import { forget, recall, recallJson, rememberJson } from "../storage.js";
import { cleanCode, route } from "./router.js";
import { net, redraw } from "./state.js";

/** An urgent one also changes the tab's title, and sounds. @typedef {{path: string, text: string, urgent: boolean}} Call */

const POLL_MS = 3000;
/** Rooms where a run of the player's was open when last seen. @type {Set<string>} */
const openRuns = new Set();
/** A race that the player has finished, and whose result they have not seen.
 * @type {{room: string, race: string, isIn: boolean} | null} */
let awaited = null;

/** @returns {{tournament: string, player: string} | null} */
const entered = () => recallJson("entered");
/** @param {string} room */
const isPractice = (room) => room === recall(`practice ${net.id}`);

/** @param {Wire.Message | null} message */
function keepTrack(message) {
  const { room, me, tournament } = net;
  if (message?.type === "welcome") {
    openRuns.clear();
    for (const code of message.active) openRuns.add(code);
  }
  if (room && net.seated) {
    const isRacing = ["countdown", "running"].includes(room.phase) && me !== undefined && !net.unseated;
    if (isRacing && ["waiting", "playing"].includes(me.state)) openRuns.add(room.room);
    else openRuns.delete(room.room);
    if (isRacing && room.player_count > 1 && !room.tournament)
      awaited = { room: room.room, race: room.race, isIn: false };
  }
  if (message?.type === "result" && awaited?.race === message.race) awaited.isIn = true;
  if (message?.type === "left" && awaited?.room === message.room) awaited = null;
  if (message?.type === "left") openRuns.delete(message.room);
  if (message?.type === "tournament" && tournament) noteEntry(tournament);
}

/** @param {Wire.Tournament} event */
function noteEntry({ tournament, phase, standings }) {
  const isIn = standings.some((row) => row.id === net.id && row.status === "active");
  if (phase !== "finished" && isIn) rememberJson("entered", { tournament, player: net.id });
  else if (entered()?.tournament === tournament && (phase === "finished" || entered()?.player === net.id))
    forget("entered");
}

/** The connection hears of one room and one tournament, so the others are asked after. */
async function poll() {
  const [own, race] = [entered(), awaited];
  if (!net.online) return;
  if (own && net.tournament?.tournament !== own.tournament && !["t", "p"].includes(route().page))
    await net.request("tournament_watch", { tournament: own.tournament }).catch((error) => {
      if (refusedWith(error, "no_such_tournament")) forget("entered");
      else if (!(error instanceof Refusal)) throw error;
    });
  if (race && !race.isIn && net.room?.room !== race.room) {
    race.isIn = await net.request("race", { race: race.race }).then(
      () => true,
      (error) => (error instanceof Refusal ? false : Promise.reject(error)),
    );
    if (race.isIn) openRuns.delete(race.room);
    redraw();
  }
}

/** @param {string} race */
export function sawResult(race) {
  if (awaited?.race === race) awaited = null;
}

/** @returns {Call | null} */
function roundCall() {
  const [own, event] = [entered(), net.tournament];
  if (!own || event?.tournament !== own.tournament) return null;
  const path = `/t/${event.tournament}`;
  const match = event.matches.find(({ players, finished }) => !finished && players.includes(own.player));
  const hasPlayed = net.room?.room === match?.room && net.me && !["waiting", "playing"].includes(net.me.state);
  if (match && !hasPlayed)
    return { path, text: t("Round {number} is open. Go and play", { number: event.round }), urgent: true };
  return { path, text: t("Back to {name}", { name: event.name }), urgent: false };
}

/** Without any for the page that is open. @returns {Call[]} */
export function calls() {
  const [{ room }, round] = [net, roundCall()];
  /** @type {Map<string, Call>} */
  const byPath = new Map();
  /** @param {string} code @param {string} text */
  const toRoom = (code, text, urgent = false) => byPath.set(`/r/${code}`, { path: `/r/${code}`, text, urgent });
  if (room?.phase === "lobby" && net.seated && !net.unseated && !room.tournament)
    toRoom(room.room, t("Back to your lobby"));
  if (awaited?.isIn) toRoom(awaited.room, t("The result is in. See it"), true);
  else if (awaited) toRoom(awaited.room, t("Back to the race"));
  for (const code of openRuns) {
    const isRound = net.tournament?.matches.some((match) => match.room === code);
    if (isPractice(code)) toRoom(code, t("Back to your practice"));
    else if (!(isRound && (round || route().page === "t")))
      toRoom(code, t("Back to your open race"), code === room?.room);
  }
  if (round) byPath.set(round.path, round);
  const { page, id } = route();
  byPath.delete(`/${page}/${cleanCode(id)}`);
  return page === "p" ? [] : [...byPath.values()];
}

export function startCalls() {
  net.listeners.add(keepTrack);
  (async () => {
    for (;;) {
      await net.until(() => net.online).catch(() => null);
      await poll();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  })();
}
