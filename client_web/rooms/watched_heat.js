// Watching a room of a tournament, which goes on from round to round.

import { h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../basics/language.js";
import { isOn } from "../game/places.js";
import { replace } from "../shell/router.js";
import { useTournament } from "../tournaments/follower.js";
import { openOrganiserTools, organises } from "../tournaments/organiser/panel.js";
import { matchScore } from "../tournaments/standings.js";
import { button } from "../ui/controls.js";
import { linkButton, row } from "../ui/parts.js";
import { chatPanel } from "./chat.js";
import { Room } from "./room.js";

/** Where the best of this room's players race next. If all are out, any room of a later round.
 * @param {Wire.Room} room @param {Wire.Tournament} event */
function nextRoom(room, { matches, round }) {
  const current = matches.filter((match) => match.round === round && !match.void);
  const open = current.filter((match) => match.room && !match.finished);
  if (isOn(room) || open.some((match) => match.room === room.room)) return null;
  const watched = room.last_result?.standings ?? room.players;
  const theirs = watched.flatMap(({ id }) => open.filter(({ players }) => players.includes(id)));
  const others = current.some((match) => match.room === room.room) ? [] : open;
  return [...theirs, ...others][0]?.room;
}

/** @param {{room: Wire.Room, tournament: string}} props */
export function WatchedHeat({ room, tournament }) {
  const { event } = useTournament(tournament);
  const next = event && nextRoom(room, event);
  useLayoutEffect(() => {
    if (next) replace(`/w/${next}`);
  }, [next]);
  const tools = event && organises(event) && button(t("Organise"), openOrganiserTools);
  const score = event && matchScore(event, room.room);
  const above = row(linkButton(t("Back to the tournament"), `/t/${tournament}`), tools, score);
  return h(Room, { room, above, below: room.you.stage === "countdown" ? [score, chatPanel(room)] : undefined });
}
