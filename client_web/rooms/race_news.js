// A word, in a race, when something has happened among the others.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { leaderOf } from "../game/places.js";
import { announce } from "../shell/notices.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { isolated } from "../ui/parts.js";
import { whoWaits } from "./players.js";

/** Leads change with every card at first, and then mean nothing. */
const LEAD_WORTH_A_WORD = 4;

/** A lead that passes between two others makes no sound. @param {Wire.Room} room */
function useLeadNews(room) {
  const leader = leaderOf(room.players);
  const lastLeader = useRef(leader?.id);
  useEffect(() => {
    if (!leader || leader.best < LEAD_WORTH_A_WORD || leader.id === lastLeader.current) return;
    const [isOwn, wasOwn] = [leader.id === net.id, lastLeader.current === net.id];
    lastLeader.current = leader.id;
    if (room.you.outcome) return;
    announce(isOwn ? t("You take the lead.") : t("{name} takes the lead.", { name: isolated(leader.name) }));
    if (isOwn || wasOwn || room.player_count === 2) cue(isOwn ? "lead" : "passed");
  }, [leader?.id, leader?.best]);
}

/** @param {Wire.Room} room @param {boolean} chatOpen */
export function useRaceNews(room, chatOpen) {
  useLeadNews(room);
  useEffect(() => () => announce(""), []);

  const { headline, outcome } = room.you;
  useEffect(() => {
    if (!headline) return;
    announce(""); // older news would hide it
    cue(outcome === "won" ? "win" : "call");
  }, [headline]);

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
