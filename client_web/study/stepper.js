// Stepping through a game that is over.

import { h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { clock } from "../basics/figures.js";
import { t } from "../basics/language.js";
import { scoreOf } from "../game/rules.js";
import { dialogs } from "../shell/dialogs.js";
import { tableScreen } from "../table/screen.js";
import { Table } from "../table/table.js";
import { changedValue, iconButton } from "../ui/controls.js";

/** @param {(change: number) => void} stepBy @param {number} last */
export function useArrowKeys(stepBy, last) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const change = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10, Home: -last, End: last }[event.key];
      if (change === undefined || dialogs.length || event.altKey || event.metaKey) return;
      event.preventDefault(); // or the list of players, if it has the focus, would change too
      stepBy(change);
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [last]);
}

/** `extras` gives what a review adds at each step.
 * @typedef {{advice?: string, shown?: string, aside?: View}} Extras
 * @param {{games: Game[], moves: string[], times: number[] | null, onClose: () => void, top?: View, first?: number,
 *   more?: (atMs: number, step: number) => void,
 *   extras?: (step: number, goTo: (step: number) => void) => Extras}} props */
export function Stepper({ games, moves, times, onClose, top, more, extras, first = 0 }) {
  const [wanted, setStep] = useState(first);
  const last = games.length - 1;
  const step = Math.min(wanted, last);
  /** @param {number} change */
  const stepBy = (change) => setStep((now) => Math.max(0, Math.min(Math.min(now, last) + change, last)));

  useArrowKeys(stepBy, last);

  const [source, target] = (moves[step] ?? "").split(">");
  const { advice, shown, aside } = extras?.(step, setStep) ?? {};
  const [game, atMs] = [games[step], times?.[step - 1] ?? 0];
  const onInput = (/** @type {Event} */ event) => setStep(Number(changedValue(event)));
  return tableScreen({
    kind: aside ? "replay review" : "replay",
    aside,
    title: t("Replay"),
    top: [
      iconButton("left", t("Close"), onClose),
      h("strong", { class: "clock" }, clock(atMs)),
      h("strong", { class: "home" }, scoreOf(game)),
      top,
    ],
    table: h(Table, {
      game,
      picked: target ? source : null,
      targets: target ? [target] : [],
      advised: shown?.includes(">") ? shown : null,
    }),
    advice: advice ?? t("Move {step} of {moves}", { step, moves: last }),
    buttons: [
      iconButton("left", t("back"), () => stepBy(-1), { repeats: true, disabled: step === 0 }),
      h("input", { type: "range", min: 0, max: last, value: step, "aria-label": t("Moves"), onInput }),
      iconButton("right", t("next"), () => stepBy(1), { repeats: true, disabled: step === last }),
      more && iconButton("more", t("Chart and more"), () => more(atMs, step)),
    ],
  });
}
