// The solver's line from a turning point of a review, played on the table.
import { h } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../basics/language.js";
import { gamesAlong, scoreOf } from "../game/rules.js";
import { moveWords } from "../table/cards.js";
import { tableScreen } from "../table/screen.js";
import { Table } from "../table/table.js";
import { button, iconButton } from "../ui/controls.js";
import { useArrowKeys } from "./stepper.js";

const MOVE_MS = 1100;

/** @param {{start: Game, line: string[], onClose: () => void}} props */
export function BetterLine({ start, line, onClose }) {
  const games = useMemo(() => gamesAlong(start, line), [start, line]);
  const [{ step, plays }, setPlace] = useState({ step: 0, plays: true });
  const isOver = step === line.length;
  /** @param {number} change */
  const stepBy = (change) =>
    setPlace((now) => ({ step: Math.max(0, Math.min(now.step + change, line.length)), plays: false }));
  useArrowKeys(stepBy, line.length);
  useEffect(() => {
    const timer = plays && !isOver ? setTimeout(() => setPlace({ step: step + 1, plays }), MOVE_MS) : 0;
    return () => clearTimeout(timer);
  }, [step, plays]);
  const toggle = () => setPlace({ step: isOver ? 0 : step, plays: isOver || !plays });
  const game = games[step];
  return tableScreen({
    kind: "replay",
    title: t("The better line"),
    top: [
      iconButton("left", t("Back to the review"), onClose),
      h("strong", { class: "home" }, scoreOf(game)),
      h("span", null, t("The better line")),
    ],
    table: h(Table, { game, picked: null, targets: [], advised: line[step]?.includes(">") ? line[step] : null }),
    advice: isOver ? t("That was the line.") : `${step + 1}/${line.length}: ${moveWords(game, line[step])}`,
    buttons: [
      iconButton("left", t("back"), () => stepBy(-1), { repeats: true, disabled: step === 0 }),
      button(plays && !isOver ? t("Pause") : t("Play"), toggle, { key: "play" }),
      iconButton("right", t("next"), () => stepBy(1), { repeats: true, disabled: isOver }),
    ],
  });
}
