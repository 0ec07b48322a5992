// What a screen with nobody at it follows of a tournament: one room of each round, and then the next edition.

import { useEffect, useRef } from "preact/hooks";
import { replace, route } from "../shell/router.js";
import { net } from "../shell/state.js";
import { useLoad } from "../shell/tasks.js";
import { botsOf } from "../tournaments/standings.js";

const CARDS_TO_CHANGE_ROOM = 5;

/** The room with the most cards home. The one that is shown stays until it ends, or falls well behind.
 * @param {Wire.Tournament} event @param {Wire.RoundRooms | null} rooms @param {string | null} shown */
function featuredRoom(event, rooms, shown) {
  const open = event.matches.filter(({ round, finished }) => round === event.round && !finished);
  const homes = new Map(
    rooms?.rooms.map(({ room, players }) => [room, Math.max(...players.map(({ home }) => home ?? -1))]),
  );
  const worth = (/** @type {string} */ room) => {
    const home = homes.get(room) ?? -1;
    return home + (room === shown && home > 0 ? CARDS_TO_CHANGE_ROOM - 0.5 : 0);
  };
  return open.flatMap(({ room }) => room ?? []).sort((a, b) => worth(b) - worth(a))[0] ?? null;
}

/** Null unless a race is running in it. A league's rooms are secret.
 * @param {Wire.Tournament} event @param {Wire.RoundRooms | null} rooms */
export function useFeaturedRoom(event, rooms) {
  const shown = useRef(/** @type {string | null} */ (null));
  const isLive = event.step === "racing" && !event.options.window;
  const room = isLive ? featuredRoom(event, rooms, shown.current) : null;
  shown.current = room;
  const { value } = useLoad(async (ask) => room && ask("watch", { room }), [room, net.id]);
  return value && net.room?.room === room && net.room.phase === "running" ? net.room : null;
}

/** After `waitMs` of the final table. An edition that had ended before this screen came to it is passed over,
 * unless `lingers` and it was asked for by its own address.
 * @param {Wire.Tournament} event @param {number} waitMs */
export function useNextEdition({ phase, next_edition }, waitMs, lingers = false) {
  const next = phase === "finished" && next_edition;
  const isOld = useRef(Boolean(next) && (!lingers || route().query.has("onward"))).current;
  useEffect(() => {
    if (!next) return;
    const timer = setTimeout(() => replace(`/${route().page}/${next}${lingers ? "?onward" : ""}`), isOld ? 0 : waitMs);
    return () => clearTimeout(timer);
  }, [next]);
}

/** The furthest first, and of equals the earlier. With no counts until a card is home.
 * @param {Wire.Tournament} event @param {Wire.RoundRooms | null} rooms @param {Wire.Room | null} shown */
export function attendance(event, rooms, shown) {
  // The lists must agree with the chart beside them, which hears sooner.
  const [bots, latest] = [botsOf(event), new Map(shown?.players.map((player) => [player.id, player]))];
  const players = (rooms?.rooms ?? [])
    .flatMap((room) => room.players)
    .filter(({ presence }) => presence !== "out")
    .map((one) => {
      const live = latest.get(one.id);
      return live?.best ? { ...one, home: live.best, time_ms: live.best_ms } : one;
    })
    .sort((a, b) => (b.home ?? -1) - (a.home ?? -1) || (a.time_ms ?? Infinity) - (b.time_ms ?? Infinity) || 0);
  return players.map((one) => ({ ...one, bot: bots.has(one.id), home: players[0].home ? one.home : null }));
}
