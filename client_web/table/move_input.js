// Every way of making a move: taps, drags and keys.

import { t } from "../basics/language.js";
import { Refusal } from "../basics/refusal.js";
import { afterPaint } from "../basics/timing.js";
import { Seeking } from "../game/card_search.js";
import { collect } from "../game/collect.js";
import { Hand, keyOf, PLACE_KEYS } from "../game/hand.js";
import { HIDDEN, isPile, PLACES, topOf } from "../game/rules.js";
import { dialogs } from "../shell/dialogs.js";
import { announce, tell } from "../shell/notices.js";
import { cue } from "../shell/sounds.js";
import { say } from "../shell/speech.js";
import { drawTableFirst, redraw } from "../shell/state.js";
import { spoken, whereabouts } from "./place.js";

const DOUBLE_TAP_MS = 400;
const CAN_HOVER = matchMedia("(hover: hover)");

/** A screen with no pointer to hover seldom has a keyboard. */
export const hasKeys = () => CAN_HOVER.matches;

/** @param {Game} game */
export function reshuffleQuestion(game) {
  if (!game.reshuffles) return t("No reshuffles are left.");
  const shown = game.rules.face_down
    ? t("What a reshuffle brings up is hidden.")
    : t("A reshuffle would bring up these.");
  return `${shown} ${hasKeys() ? t("Press it again, or Enter.") : t("Press it again.")}`;
}

/** Where the moves go. @typedef {Pick<import("../net/connection.js").Connection, "game" | "play">} Player */

export class Handling {
  seeking = new Seeking();
  hand = new Hand();
  /** Draws the table. */
  onChange = () => {};
  hasMoved = false;
  /** Keys that wait for a face-down card to be shown. @type {string[]} */
  #held = [];
  #lastTap = { place: "", at: 0 };
  #armedAt = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {(game: Game) => string | null} choose @returns {boolean} whether a move was made */
  #act(choose) {
    const { game } = this.player;
    this.seeking.reset();
    drawTableFirst();
    tell("");
    try {
      const move = game && choose(game);
      if (game && move) this.#play(game, move);
      else if (game && this.hand.picked) say(spoken(topOf(game, this.hand.picked) ?? HIDDEN));
      if (this.hand.reshuffling && game) tell(reshuffleQuestion(game));
      return Boolean(move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(error.message);
      cue("refused");
      return false;
    } finally {
      this.onChange();
      redraw();
    }
  }

  /** @param {Game} game @param {string} move */
  #play(game, move) {
    this.player.play(move, afterPaint); // on a quick line, its answer would delay the drawing
    const [source, target] = move.split(">");
    afterPaint(() => cue(target && !isPile(target) ? "home" : "move"));
    this.hasMoved = true;
    if (target) say(`${spoken(topOf(game, source) ?? HIDDEN)}: ${PLACE_KEYS[PLACES.indexOf(target)]}`);
    else say(move === "*" ? t("Reshuffles left: {count}", { count: game.reshuffles - 1 }) : t("undo"));
  }

  /** A double tap sends the card home, whether its first half picked the card up or put it down.
   * @param {string} place @param {number} at when it was made, which on a slow phone is well before now */
  tap = (place, at) => {
    const isDouble = this.#lastTap.place === place && at - this.#lastTap.at < DOUBLE_TAP_MS;
    const moved = this.#act((game) => (isDouble ? this.hand.sendHome(place, game) : this.hand.touch(place, game)));
    this.#lastTap = { place: moved || isDouble ? "" : place, at };
  };

  /** @param {string} place */
  lift = (place) => {
    this.hand.reset();
    this.#act((game) => this.hand.touch(place, game));
  };

  /** A card put back where it was stays picked, as after a tap. @param {string} source @param {string | null} target */
  drop = (source, target) => {
    if (target && target !== source && this.hand.picked === source) this.#act((game) => this.hand.touch(target, game));
    else if (!target) this.hand.reset();
    this.onChange();
  };

  /** The first press asks. A second that comes as part of a double tap does not answer. */
  reshuffle = () => {
    if (this.hand.reshuffling && performance.now() - this.#armedAt < DOUBLE_TAP_MS) return;
    this.#armedAt = performance.now();
    this.#act((game) => this.hand.feed("r", game));
  };

  putDown = () => this.#act((game) => this.hand.feed("escape", game));

  undo = () => this.#act((game) => this.hand.feed("u", game));

  autoCollect = () =>
    this.#act((game) => {
      const moves = collect(game);
      if (!moves) throw new Refusal("no_collect", "Auto-collect is not possible yet.");
      this.hand.reset();
      for (const move of moves) this.player.play(move);
      return null;
    });

  releaseHeld() {
    while (this.#held.length && this.player.game) {
      const place = PLACES[PLACE_KEYS.indexOf(this.#held[0])];
      if (place && topOf(this.player.game, place) === HIDDEN) return;
      const [key] = this.#held.splice(0, 1);
      this.#act((game) => this.hand.feed(key, game));
    }
    this.#held.length = 0;
  }

  /** Whether the key is part of finding a card. A Russian layout has a full stop on the key of the slash.
   * @param {string} key */
  #seeks(key) {
    if (key === "/" || key === ".") {
      this.hand.reset();
      this.seeking.typed = "";
    } else if (this.seeking.typed === null || key === "shift") return false;
    else this.seeking.feed(key);
    tell("");
    announce(""); // it would cover the prompt
    if (this.seeking.card && this.player.game) say(whereabouts(this.player.game, this.seeking.card));
    this.onChange();
    redraw();
    return true;
  }

  /** @param {KeyboardEvent} event @param {Record<string, () => unknown>} commands the screen's own keys */
  onKey(event, commands) {
    const [key, target] = [keyOf(event), /** @type {HTMLElement} */ (event.target)];
    if (event.ctrlKey || event.metaKey || event.altKey || dialogs.length || target.matches("input, select, textarea"))
      return;
    if (this.#seeks(key)) return event.preventDefault();
    const command = Object.hasOwn(commands, key) && commands[key];
    // Enter on a place that has the focus puts the card there.
    const forFocus = key === "enter" && target.matches("[data-place]") && !this.hand.reshuffling;
    const forHand = !forFocus && (this.hand.wants(key) || (this.#held.length > 0 && key.length === 1));
    if (command || forHand || (event.repeat && (key === "enter" || key === " "))) event.preventDefault();
    if (event.repeat) return;
    if (command) command();
    else if (forHand) this.#held.push(key);
    this.releaseHeld();
  }
}
