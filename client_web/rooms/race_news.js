// A word, in a race, when something has happened among the others.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { isGhost, leaderOf } from "../game/places.js";
import { announce } from "../shell/notices.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { isolated } from "../ui/parts.js";
import { whoWaits } from "./players.js";

/** Leads change with every card at first, and then mean nothing. */
const LEAD_WORTH_A_WORD = 4;

/** @param {Wire.Room} room */
export const firstWinner = (room) =>
  room.players.find(({ id, state }) => state === "won" && id !== net.id && !isGhost({ id }));

/** @param {Wire.Room} room @param {boolean} chatOpen */
export function useRaceNews(room, chatOpen) {
  const leader = leaderOf(room.players);
  const lastLeader = useRef(leader?.id);
  useEffect(() => {
    if (!leader || leader.best < LEAD_WORTH_A_WORD || leader.id === lastLeader.current) return;
    lastLeader.current = leader.id;
    announce(
      leader.id === net.id ? t("You take the lead.") : t("{name} takes the lead.", { name: isolated(leader.name) }),
    );
  }, [leader?.id, leader?.best]);

  useEffect(() => () => announce(""), []);

  const winner = firstWinner(room)?.id;
  useEffect(() => {
    if (winner) cue("call");
  }, [winner]);

  const waiting = whoWaits(room);
  useEffect(() => {
    if (waiting) announce(waiting);
  }, [waiting]);

  const line = net.chat.at(-1);
  const [heard, setHeard] = useState(line?.number);
  const isUnread = line !== undefined && line.number > (heard ?? 0); // a block can take the latest away
  useEffect(() => {
    if (chatOpen) {
      setHeard(line?.number);
      announce("");
    } else if (line && isUnread) announce(`${isolated(line.player.name)}: ${line.text}`);
  }, [line?.number, chatOpen]);
  return { hasUnreadChat: !chatOpen && isUnread };
}

/** Empty if every move counted. @param {string} race */
export function missedWords(race) {
  const { missed } = net;
  if (missed?.race !== race) return "";
  return {
    late: t("Your last {count} moves did not reach the server in time, and were not counted.", missed),
    overtaken: t("The game went on elsewhere, so {count} unsent moves were dropped.", missed),
    refused: t("The server did not take your last {count} moves, so they were taken back.", missed),
  }[missed.why];
}

/** In Race now, nobody may keep another person waiting. @param {Wire.Room} room */
export const owesFirstMove = (room) =>
  room.kind === "quick" && net.me?.moves === 0 && !room.players.some((player) => player.level || isGhost(player));
