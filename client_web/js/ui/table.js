// The table. Each card keeps its element as it moves, so the browser animates it.
import { Component } from "../../vendor/preact.js";
import { PLACE_KEYS } from "../game/hand.js";
import { cardsAt, HIDDEN, isPile, PLACES, RANKS, SUITS } from "../game/rules.js";
import { t } from "../language.js";
import { h } from "./app.js";
import { layout } from "./layout.js";
import { symbol } from "./parts.js";

const SLIP_PX = 10; // a press that moves less is a tap

/** @param {string} card */
export function spoken(card) {
  if (card === HIDDEN) return t("face down");
  const ranks = [t("ace"), ..."23456789", "10", t("jack"), t("queen"), t("king")];
  const suits = [t("of clubs"), t("of diamonds"), t("of hearts"), t("of spades")];
  return `${ranks[RANKS.indexOf(card[0])]} ${suits[SUITS.indexOf(card[1])]}`;
}

/** @param {string} place @param {string[]} cards */
function describe(place, cards) {
  const key = PLACE_KEYS[PLACES.indexOf(place)];
  const [top, ...under] = cards.map(spoken).reverse();
  if (!isPile(place))
    return place[0] === "+"
      ? t("Foundation {key}, up: {top}", { key, top })
      : t("Foundation {key}, down: {top}", { key, top });
  return (
    t("Pile {key}: {top}", { key, top: top ?? t("empty") }) +
    (under.length ? `. ${t("Under it: {cards}", { cards: under.join(", ") })}` : "")
  );
}

/** @param {string} card */
function face(card) {
  if (card === HIDDEN) return symbol("moon", "pip");
  return [
    h("b", null, card[0].replace("T", "10")),
    symbol(card[1], "index"),
    "JQK".includes(card[0]) && symbol(card[0], "hat"),
    symbol(card[1], "pip"),
  ];
}

/**
 * @typedef {{game: Game, picked: string | null, targets: string[], onTap?: (place: string) => void,
 *   onLift?: (place: string) => void, onDrop?: (source: string, target: string | null) => void}} Props
 * @extends {Component<Props>}
 */
export class Table extends Component {
  size = { width: 0, height: 0 };
  /** Where each card's element was at the last drawing, and when it came there. @type {Map<string, {place: string, moved: number}>} */
  where = new Map();
  moves = 0;
  /** @type {{place: string, x: number, y: number, dx: number, dy: number, dragging: boolean} | null} */
  press = null;
  /** @type {HTMLElement | null} */
  element = null;
  observer = new ResizeObserver(([{ contentRect }]) => {
    this.size = contentRect;
    this.forceUpdate();
  });

  /** @param {HTMLElement | null} element */
  attach = (element) => {
    this.element = element;
    element ? this.observer.observe(element) : this.observer.disconnect();
  };

  /** @param {PointerEvent} event @param {string} place */
  down(event, place) {
    if (!event.isPrimary || event.button !== 0) return;
    this.press = { place, x: event.clientX, y: event.clientY, dx: 0, dy: 0, dragging: false };
    this.element?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const press = this.press;
    if (!press || !event.isPrimary) return;
    [press.dx, press.dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragging && Math.hypot(press.dx, press.dy) > SLIP_PX) {
      press.dragging = true;
      this.props.onLift?.(press.place);
    }
    if (press.dragging) this.forceUpdate();
  }

  /** @param {PointerEvent} event */
  up(event) {
    const press = this.press;
    if (!press || !event.isPrimary) return;
    this.press = null;
    if (!press.dragging) return this.props.onTap?.(press.place);
    // The nearest place wins, and a legal one has a head start: a thumb hides what it aims at.
    const distances = [...(this.element?.querySelectorAll("[data-place]") ?? [])].map((spot) => {
      const [box, place] = [spot.getBoundingClientRect(), spot.getAttribute("data-place") ?? ""];
      const away = Math.hypot(
        Math.max(box.left - event.clientX, 0, event.clientX - box.right),
        Math.max(box.top - event.clientY, 0, event.clientY - box.bottom),
      );
      return {
        place,
        away:
          place === press.place && away === 0
            ? -box.width
            : away - (this.props.targets.includes(place) ? box.width / 2 : 0),
      };
    });
    const [nearest] = distances.sort((a, b) => a.away - b.away);
    this.props.onDrop?.(press.place, nearest.away <= 0 ? nearest.place : null);
  }

  /** Of a card's two elements, the one that was already at a place stays there. @param {{card: string, place: string, depth: number}[]} cards */
  identify(cards) {
    const [before, now] = [this.where, new Map()];
    /** @param {boolean} staying @returns {(entry: {card: string, place: string, depth: number}) => string | undefined} */
    const claim =
      (staying) =>
      ({ card, place, depth }) => {
        const ids = card === HIDDEN ? [`${place}${depth}`] : [`${card}1`, `${card}2`];
        const id = ids.find((id) => !now.has(id) && (!staying || before.get(id)?.place === place));
        if (id) now.set(id, staying ? before.get(id) : { place, moved: before.has(id) ? ++this.moves : 0 });
        return id;
      };
    const ids = cards.map(claim(true)).map((id, index) => id ?? claim(false)(cards[index]) ?? "");
    this.where = now;
    return ids;
  }

  render() {
    const { game, picked, targets, onTap } = this.props;
    const { card: size, column, spots } = layout(this.size.width, this.size.height);
    const stacks = PLACES.map((place) => {
      const cards = cardsAt(game, place);
      const step = isPile(place)
        ? Math.min(size.fan, (spots[place].room - size.height) / Math.max(1, cards.length - 1))
        : 0;
      return { place, cards, step, ...spots[place] };
    });
    const all = stacks.flatMap((stack) =>
      stack.cards.map((card, depth) => ({ card, depth, place: stack.place, stack })),
    );
    const ids = this.identify(all);
    const cards = all.map(({ card, depth, place, stack }, index) => {
      const isTop = depth === stack.cards.length - 1;
      const held = isTop && this.press?.dragging && this.press.place === place && picked === place ? this.press : null;
      const flying = isTop && this.moves > 0 && this.where.get(ids[index])?.moved === this.moves;
      const marks = [
        card === HIDDEN ? "back" : `suit-${card[1]}`,
        "JQK".includes(card[0]) && "court",
        isTop ? "top" : "buried",
        held && "held",
        isTop && picked === place && "picked",
        isTop && targets.includes(place) && "target",
        depth === 0 && !isTop && isPile(place) && game.reshuffles && "next",
      ];
      const style = {
        transform: `translate(${stack.x + (held?.dx ?? 0)}px, ${stack.y + depth * stack.step + (held?.dy ?? 0)}px)`,
        zIndex: held ? 300 : flying ? 200 : depth + 1,
      };
      return h("div", { key: ids[index], class: ["card", ...marks].filter(Boolean).join(" "), style }, face(card));
    });
    const places = stacks.map(({ place, cards, step, x, y }, index) =>
      h(
        "button",
        {
          key: place,
          type: "button",
          class: `place${cards.length ? "" : " empty"}${targets.includes(place) ? " target" : ""}`,
          "data-place": place,
          "aria-label": describe(place, cards) + (targets.includes(place) ? `. ${t("It may go here.")}` : ""),
          "aria-pressed": picked === place,
          style: {
            left: `${x - column * 0.04}px`,
            top: `${y}px`,
            width: `${column}px`,
            height: `${size.height + step * Math.max(0, cards.length - 1) + size.label}px`,
          },
          onPointerDown: (/** @type {PointerEvent} */ event) => onTap && this.down(event, place),
          // A keyboard or a screen reader clicks without a pointer.
          onClick: (/** @type {MouseEvent} */ event) => event.detail === 0 && onTap?.(place),
        },
        h("span", null, PLACE_KEYS[index], { "+": " ↑", "-": " ↓" }[place[0]]),
      ),
    );
    return h(
      "div",
      {
        class: "table",
        ref: this.attach,
        role: "group",
        "aria-label": t("The table"),
        style: { "--w": `${size.width}px`, "--h": `${size.height}px`, "--label": `${size.label}px` },
        onPointerMove: (/** @type {PointerEvent} */ event) => this.move(event),
        onPointerUp: (/** @type {PointerEvent} */ event) => this.up(event),
        onPointerCancel: () => {
          this.press = null;
          this.forceUpdate();
        },
      },
      this.size.width > 0 && [
        h(
          "div",
          { "aria-hidden": "true" },
          cards.sort((a, b) => (String(a.key) < String(b.key) ? -1 : 1)),
        ),
        places,
      ],
    );
  }
}
