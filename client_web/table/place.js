// A pile or a foundation, with its cards. A move changes two of the 24, and only those are drawn again.
import { Component, h } from "preact";
import { t } from "../basics/language.js";
import { PLACE_KEYS } from "../game/hand.js";
import { HIDDEN, isPile, PLACES, RANKS, SUITS } from "../game/rules.js";
import { classes } from "../ui/parts.js";
import { cardClass, face } from "./cards.js";

/** @param {number} length */
const px = (length) => `${length}px`;

/** @param {string} card */
function nameOf(card) {
  if (card === HIDDEN) return t("face-down card");
  const ranks = [t("ace"), ..."23456789", "10", t("jack"), t("queen"), t("king")];
  const suits = [t("of clubs"), t("of diamonds"), t("of hearts"), t("of spades")];
  return `${ranks[RANKS.indexOf(card[0])]} ${suits[SUITS.indexOf(card[1])]}`;
}

/** @type {Record<string, string>} */
const names = {};

/** For a screen reader. @param {string} card */
export function spoken(card) {
  names[card] ??= nameOf(card);
  return names[card];
}

/** The piles in which a card lies face up. @param {Game} game @param {string} card */
export const whereabouts = (game, card) =>
  game.piles
    .flatMap((cards, index) =>
      cards.map((lying, depth) => {
        const [pile, count] = [PLACE_KEYS[index], cards.length - 1 - depth];
        return lying === card && (count ? t("{pile} under {count}", { pile, count }) : t("{pile} on top", { pile }));
      }),
    )
    .filter(Boolean)
    .join("; ");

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

/** `step` is how much shows of each buried card. The top card is `held` so far from its place, or has just come
 * `from` so far away, in the table's change number `arrival`.
 * @typedef {{place: string, cards: string[], box: number[], step: number, isTarget: boolean, isPicked: boolean,
 *   goesHome: boolean, needs: string, isInFront: boolean, marksBottom: boolean, dealing: boolean, held: number[] | null, from: number[] | null, arrival: number,
 *   onPress?: (event: PointerEvent, place: string) => void, onTap?: (place: string, at: number) => void}} Props
 * @extends {Component<Props>} */
export class Place extends Component {
  /** @param {Props} next */
  shouldComponentUpdate(next) {
    const after = Object.values(next);
    return Object.values(this.props).some((value, index) => value !== after[index] && `${value}` !== `${after[index]}`);
  }

  /** @param {string} card @param {number} depth */
  card = (card, depth) => {
    const { place, cards, step, marksBottom, dealing, held, from, arrival } = this.props;
    const isTop = depth === cards.length - 1;
    if (!isPile(place) && depth < cards.length - 2) return null;
    const flies = isTop && from !== null;
    const marks = isTop
      ? ["top", held && "held", flies && "flying"]
      : [isPile(place) && "buried", depth === 0 && marksBottom && "next"];
    const style = {
      top: px(depth * step),
      translate: isTop ? held?.map(px).join(" ") : null,
      "--from": flies ? from.map(px).join(" ") : null,
      "--dealt": dealing ? depth * PLACES.length + PLACES.indexOf(place) : null,
    };
    // A new element starts its flight afresh.
    const key = flies ? `arrival ${arrival}` : depth;
    return h("span", { key, class: classes(cardClass(card), ...marks), style }, face(card));
  };

  render() {
    const { place, cards, box, step, isTarget, isPicked, isInFront, goesHome, needs, dealing, held, onPress, onTap } =
      this.props;
    const [left, top, width, height] = box.map(px);
    return h(
      "button",
      {
        type: "button",
        class: classes(
          "place",
          !cards.length && "empty",
          isTarget && "target",
          isPicked && !held && "picked",
          isInFront && "front",
        ),
        "data-place": place,
        "aria-label": describe(place, cards) + (isTarget ? `. ${t("It may go here.")}` : ""),
        "aria-description": needs
          ? t("It needs {card}.", { card: spoken(needs) })
          : goesHome
            ? t("It can go home.")
            : null,
        "aria-pressed": isPicked,
        style: {
          left,
          top,
          width,
          height,
          "--strip": px(step),
          "--x": dealing ? left : null,
          "--y": dealing ? top : null,
        },
        tabIndex: onTap ? 0 : -1,
        onPointerDown: (/** @type {PointerEvent} */ event) => onPress?.(event, place),
        // A keyboard or a screen reader clicks without a pointer.
        onClick: (/** @type {MouseEvent} */ event) => event.detail === 0 && onTap?.(place, event.timeStamp),
      },
      h("span", { class: "cards", "aria-hidden": "true" }, cards.map(this.card)),
      !isPile(place) && h("span", { class: "needs" }, needs ? (place[0] === "+" ? "↑" : "↓") + face(needs) : "✓"),
      h("span", { class: classes("key", goesHome && "ready") }, h("kbd", null, PLACE_KEYS[PLACES.indexOf(place)])),
    );
  }
}
