// What every table that can be played on shares.

import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { collect, isDeadEnd } from "../game/collect.js";
import { cardsAt, isPile, label, targetsOf } from "../game/rules.js";
import { tell } from "../shell/notices.js";
import { cue } from "../shell/sounds.js";
import { net } from "../shell/state.js";
import { useRedraw } from "../shell/tasks.js";
import { button, iconButton, mainButton } from "../ui/controls.js";
import { Handling, reshuffleQuestion } from "./move_input.js";
import { Table } from "./table.js";

const LONG_PILE = 9;
const DEAL_MS = 1200;
const PAUSE_BEFORE_STUDY_MS = 700;

/** @typedef {{collects: boolean, deadEnd: boolean}} Study */

/** Once the player pauses, and with small budgets, so that the table never stutters. @param {Game} game @returns {Study} */
export function useStudy(game) {
  const [found, setFound] = useState({ game, collects: false, deadEnd: false });
  useEffect(() => {
    const timer = setTimeout(() => {
      const collects = Boolean(collect(game, 3000));
      setFound({ game, collects, deadEnd: !collects && isDeadEnd(game) });
    }, PAUSE_BEFORE_STUDY_MS);
    return () => clearTimeout(timer);
  }, [game]);
  return found.game === game ? found : { collects: false, deadEnd: false };
}

/** @param {import("./move_input.js").Player} player @param {Record<string, () => unknown>} commands the screen's own keys */
export function useHandling(player, commands) {
  const [handling] = useState(() => new Handling(player));
  const latest = useRef(commands);
  latest.current = commands;
  useLayoutEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ event) =>
      handling.onKey(event, { z: handling.autoCollect, ...latest.current });
    /** @param {Wire.Message | null} message */
    function onMessage(message) {
      if (message?.type === "refused") tell(message.message);
      if (message?.type === "ack") handling.releaseHeld();
    }
    document.addEventListener("keydown", onKey);
    net.listeners.add(onMessage);
    return () => {
      document.removeEventListener("keydown", onKey);
      net.listeners.delete(onMessage);
    };
  }, []);
  return handling;
}

/** `advised` is a move to show while no card is picked up.
 * `coming` is drawn in place of the player's game, on a table that is not theirs yet.
 * @param {{handling: Handling, isNew: boolean, advised?: string | null, coming?: Game}} props */
export function OwnTable({ handling, isNew, advised, coming }) {
  const [dealing, setDealing] = useState(isNew);
  const last = useRef(handling.player.game);
  const draw = useRedraw();
  if (!coming) handling.onChange = draw;
  useLayoutEffect(() => {
    const dealt = setTimeout(() => setDealing(false), DEAL_MS);
    if (dealing) cue("start");
    return () => clearTimeout(dealt);
  }, []);
  last.current = coming ?? handling.player.game ?? last.current;
  const [game, { picked, reshuffling }] = [last.current, handling.hand];
  if (!game) return null;
  const [source, target] = advised?.split(">") ?? [];
  return h(Table, {
    game,
    dealing: dealing && !handling.hasMoved,
    picked,
    targets: picked ? targetsOf(game, picked) : [],
    advised: target && !reshuffling && (!picked || picked === source) ? `${source}>${target}` : null,
    previews: reshuffling && game.reshuffles > 0,
    sought: handling.seeking.card,
    onTap: handling.tap,
    onLift: handling.lift,
    onDrop: handling.drop,
  });
}

/** What the player is in the middle of, or what is left to do. @param {Game} game @param {Handling} handling
 * @param {Study} study @param {string} atDeadEnd */
export function tableAdvice(game, { hand, seeking }, study, atDeadEnd) {
  const pile = hand.picked && isPile(hand.picked) ? cardsAt(game, hand.picked) : [];
  if (seeking.typed !== null) return `${t("Type a rank and a suit, such as 7h, 10s or qd:")} ${seeking.typed}`;
  if (seeking.card) return t("{card} is marked in pink, and its neighbours in blue.", { card: label(seeking.card) });
  if (hand.reshuffling) return reshuffleQuestion(game);
  if (pile.length > LONG_PILE) return pile.map(label).join(" ");
  if (study.collects) return t("Every card can go home.");
  return study.deadEnd ? `${t("Only shifting cards back and forth is left.")} ${atDeadEnd}` : "";
}

/** @param {Game} game @param {Handling} handling @param {boolean} collects @param {string | null} [advised] */
export const moveButtons = (game, handling, collects, advised) => [
  collects
    ? mainButton(t("Auto-collect"), handling.autoCollect)
    : button(t("Reshuffle ({count})", { count: game.reshuffles }), handling.reshuffle, {
        key: "reshuffle",
        disabled: !game.reshuffles,
        class: handling.hand.reshuffling || advised === "*" ? "main" : "",
      }),
  game.rules.undo && iconButton("undo", t("Undo"), handling.undo, { repeats: true, disabled: !game.previous }),
];

/** Nothing has been played on this deal yet. */
export const isFreshRun = () => net.run?.seq === 0 && !net.run.pending.length;
