// The rules, so that a move shows at once. The server still decides; a test holds the two to the same answers.
import { Refusal } from "../basics/refusal.js";

export const ALL_HOME = 96;
export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const HIDDEN = "??";
export const PILES = [..."abcdefghijklmnop"];
export const FOUNDATIONS = [..."+-"].flatMap((sign) => [...SUITS].map((suit) => sign + suit));
export const PLACES = [...PILES, ...FOUNDATIONS];

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]);
/** @param {string} place */
export const isPile = (place) => place.length === 1;
/** @param {string} card */
export const label = (card) => (card === HIDDEN ? card : card[0].replace("T", "10") + "♣♦♥♠"[SUITS.indexOf(card[1])]);
/** @param {Game} game */
export const homeOf = (game) => game.piles.reduce((home, pile) => home - pile.length, ALL_HOME);
/** @param {Game} game */
export const isWon = (game) => homeOf(game) >= game.target;
/** Such as 12/32. @param {Game} game */
export const scoreOf = (game) => `${homeOf(game)}/${game.target}`;

/** @param {Wire.Position} position @param {Wire.Rules} rules @returns {Game} */
export function gameFrom(position, rules, target = ALL_HOME) {
  const piles = position.piles.map((pile) => (pile ? pile.split(" ") : []));
  return { ...position, rules, target, piles, previous: null };
}

/** @param {Game} game @param {string} place @returns {string | undefined} */
export function topOf(game, place) {
  return isPile(place) ? game.piles[PILES.indexOf(place)].at(-1) : game.foundations[place];
}

/** Bottom card first. @param {Game} game @param {string} place */
export function cardsAt(game, place) {
  if (isPile(place)) return game.piles[PILES.indexOf(place)];
  const ranks = place[0] === "+" ? [...RANKS] : [...RANKS].reverse();
  return ranks.slice(0, ranks.indexOf(game.foundations[place][0]) + 1).map((rank) => rank + place[1]);
}

/** The card so many steps along a foundation. @param {Game} game @param {string} place @param {number} steps */
function along(game, place, steps) {
  const rank = RANKS[rankOf(game.foundations[place]) + (place[0] === "+" ? steps : -steps)];
  return rank && rank + place[1];
}

/** @param {string} card @param {boolean} wrap */
export function neighbours(card, wrap) {
  const ranks = [rankOf(card) - 1, rankOf(card) + 1].filter((rank) => wrap || RANKS[rank]);
  return ranks.map((rank) => RANKS[(rank + 13) % 13] + card[1]);
}

/** @param {Game} game @param {string} source */
export function movableCard(game, source) {
  const card = topOf(game, source);
  if (!card) throw new Refusal("empty_source", "Pile {pile} is empty.", { pile: source });
  if (card === HIDDEN)
    throw new Refusal("unseen_card", "The card on pile {pile} has not been shown yet.", { pile: source });
  if (!isPile(source) && !along(game, source, -1)) {
    throw new Refusal("first_card", "{card} began its foundation and never leaves it.", { card: label(card) });
  }
  return card;
}

/** @param {Game} game @param {string} source @returns {string[]} */
export function targetsOf(game, source) {
  const card = topOf(game, source);
  if (!card || card === HIDDEN || (!isPile(source) && !along(game, source, -1))) return [];
  const fits = neighbours(card, game.rules.wrap);
  return PLACES.filter((target) =>
    isPile(target)
      ? (isPile(source) || game.rules.take_back) && fits.includes(topOf(game, target) ?? "")
      : (isPile(source) || game.rules.transfer) && along(game, target, 1) === card,
  );
}

/** @param {Game} game @param {string} source @param {string} target */
function whyNot(game, source, target) {
  const moving = movableCard(game, source);
  const card = label(moving);
  if (source === target) return new Refusal("same_place", "{card} is already there.", { card });
  if (!isPile(target)) {
    const wanted = along(game, target, 1);
    if (!isPile(source) && !game.rules.transfer) {
      return new Refusal("no_transfer", "Under these rules a card cannot cross to the other foundation.");
    }
    if (moving[1] !== target[1])
      return new Refusal("wrong_suit", "{card} goes only to a foundation of its own suit.", { card });
    if (!wanted) return new Refusal("foundation_complete", "That foundation is complete.");
    return new Refusal("not_next", "That foundation takes {wanted} next, not {card}.", { wanted: label(wanted), card });
  }
  if (!isPile(source) && !game.rules.take_back) {
    return new Refusal("no_take_back", "Under these rules a card cannot be taken back from a foundation.");
  }
  if (!topOf(game, target)) return new Refusal("empty_target", "An empty pile stays empty.");
  const [first, last] = neighbours(moving, game.rules.wrap).map(label);
  if (!last) return new Refusal("not_neighbour", "{card} goes only on {first}.", { card, first });
  return new Refusal("not_neighbour", "{card} goes on {first} or {last}.", { card, first, last });
}

/** @param {Game} game */
export function legalMoves(game) {
  if (isWon(game)) return [];
  const moves = PLACES.flatMap((source) => targetsOf(game, source).map((target) => `${source}>${target}`));
  return [...moves, ...(game.reshuffles ? ["*"] : []), ...(game.previous ? ["undo"] : [])];
}

/** @param {Game} game */
export function canMove(game) {
  if (isWon(game)) return false;
  return game.reshuffles > 0 || game.previous !== null || PLACES.some((source) => targetsOf(game, source).length);
}

/** The game after the move. Throws a Refusal that says why not. @param {Game} game @param {string} move @returns {Game} */
export function play(game, move) {
  if (isWon(game)) throw new Refusal("game_over", "The game is over.");
  const previous = game.rules.undo ? game : null;
  if (move === "undo") {
    if (!game.rules.undo) throw new Refusal("no_undo", "These rules have no undo.");
    if (!game.previous) throw new Refusal("nothing_to_undo", "There is no move to undo.");
    return game.previous;
  }
  if (move === "*") {
    if (!game.reshuffles) throw new Refusal("no_reshuffles", "No reshuffles are left.");
    return { ...game, piles: reshuffledPiles(game), reshuffles: game.reshuffles - 1, previous };
  }
  const [source, target] = move.split(">");
  if (!targetsOf(game, source).includes(target)) throw whyNot(game, source, target);
  const card = movableCard(game, source);
  const foundations = { ...game.foundations };
  if (!isPile(source)) foundations[source] = along(game, source, -1);
  if (!isPile(target)) foundations[target] = card;
  const piles = game.piles.map((pile, index) =>
    PILES[index] === source ? pile.slice(0, -1) : PILES[index] === target ? [...pile, card] : pile,
  );
  return { ...game, piles, foundations, previous };
}

/** The start, and the game after each move. @param {Game} start @param {string[]} moves */
export function gamesAlong(start, moves) {
  const games = [start];
  for (const move of moves) games.push(play(games[games.length - 1], move));
  return games;
}

/** @param {Game} game @param {string[]} moves */
export const playAll = (game, moves) => moves.reduce((before, move) => play(before, move), game);

/** Where both foundations take the card, the player must choose. @param {Game} game @param {string} source */
export function homeMove(game, source) {
  const card = label(movableCard(game, source));
  const targets = targetsOf(game, source).filter((target) => !isPile(target));
  if (targets.length === 2)
    throw new Refusal("choose_foundation", "{card} fits both foundations: choose up (+) or down (-).", { card });
  if (!targets.length) throw new Refusal("not_next", "Neither foundation takes {card} now.", { card });
  return `${source}>${targets[0]}`;
}

/** What the foundation takes next; undefined when it is complete. @param {Game} game @param {string} foundation */
export const neededAt = (game, foundation) => along(game, foundation, 1);

/** As a reshuffle would leave them. A hidden card stays hidden. @param {Game} game */
export const reshuffledPiles = (game) => game.piles.map((pile) => [...pile.slice(1), ...pile.slice(0, 1)]);
