// Showing what has moved between two frames, by flying each card from where it was.
//
// It knows no game. A card is in a zone, such as a pile. A seat has a count of cards, which are in
// no zone unless they are face up. Whatever comes from nowhere comes from the stock.

import { all, byId } from "./dom.js";

const FLIGHT = 380; // In ms, like the next.
const STAGGER = 55;
const MOST_FACE_DOWN = 3; // Cards that are seen to fly to one seat at once.
const MOST_IN_FLIGHT = 16; // More is no move to follow, but a jump in a replay.
const SCREENS_BEFORE_A_DEAL = ["lobby", "summary"];
const LIT = ".meld.fits, .meld:has(.target, .latest), #open-hands .active";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {{ zone: string, code: string, box: DOMRect, element: HTMLElement }} Placed
 * @typedef {{ count: number, isOpen: boolean, box: DOMRect }} Seat
 * @typedef {{ screen: string, cards: Placed[], seats: Seat[], lit: string[] }} Scene
 */

/**
 * Note where every card is.
 * @param {HTMLElement} root
 * @returns {Scene}
 */
export function noteCards(root) {
  const cards = all(root, "[data-zone]").flatMap((zone) =>
    all(zone, "[data-card]").map((element) => ({
      zone: zone.dataset.zone ?? "",
      code: element.dataset.card ?? "",
      box: element.getBoundingClientRect(),
      element,
    })),
  );
  const seats = all(root, "[data-seat]").map((seat) => ({
    count: Number(seat.dataset.count),
    isOpen: "open" in seat.dataset,
    box: seat.getBoundingClientRect(),
  }));
  return { screen: all(root, "#page")[0]?.dataset.screen ?? "", cards, seats, lit: litIds(root) };
}

/** @param {HTMLElement} root */
function litIds(root) {
  return all(root, LIT).map((element) => element.id);
}

/**
 * Return those of the cards that are not among the others, in the same zone.
 * @param {Placed[]} cards
 * @param {Placed[]} others
 */
function without(cards, others) {
  const left = [...cards];
  for (const { zone, code } of others) {
    const index = left.findIndex((card) => card.zone === zone && card.code === code);
    left.splice(index, index < 0 ? 0 : 1);
  }
  return left;
}

/**
 * Bring anything that has just lit up into sight, and animate the change since that scene.
 * @param {Scene} before
 * @param {HTMLElement} root
 */
export function animateSince(before, root) {
  const newlyLit = litIds(root).find((id) => !before.lit.includes(id));
  if (newlyLit) {
    byId(newlyLit).scrollIntoView({ block: "nearest" });
  }
  const after = noteCards(root);
  const follows = before.screen === after.screen || SCREENS_BEFORE_A_DEAL.includes(before.screen);
  const stock = all(root, "[data-stock]")[0];
  if (stillness.matches || !follows || !stock) {
    return;
  }
  const gone = without(before.cards, after.cards);
  /** @param {Seat} seat @param {number} index */
  const gain = (seat, index) => seat.count - (before.seats[index]?.count ?? 0);
  const player = after.seats.find((seat, index) => !seat.isOpen && gain(seat, index) < 0);

  const arrived = without(after.cards, before.cards);
  if (arrived.length > MOST_IN_FLIGHT) {
    return;
  }
  arrived.forEach((card, order) => {
    const index = gone.findIndex((old) => old.code === card.code);
    const [old] = gone.splice(index, index < 0 ? 0 : 1);
    const isDrawn = card.zone.startsWith("hand");
    const from = old?.box ?? (isDrawn ? stock.getBoundingClientRect() : player?.box);
    if (from) {
      flyIn(card, from, order * STAGGER);
    }
  });
  after.seats.forEach((seat, index) => {
    const gained = seat.isOpen ? 0 : Math.min(MOST_FACE_DOWN, gain(seat, index));
    for (let order = 0; order < gained; order += 1) {
      const taken = gone.findIndex((old) => old.zone === "discard");
      const [old] = gone.splice(taken, taken < 0 ? 0 : 1);
      flyAway(old?.code, old?.box ?? stock.getBoundingClientRect(), seat.box, order * 2 * STAGGER);
    }
  });
}

/**
 * Put a card over the page, where nothing clips it.
 * @param {HTMLElement} card
 * @param {DOMRect} box
 */
export function lift(card, box) {
  Object.assign(card.style, { left: `${box.x}px`, top: `${box.y}px`, fontSize: `${box.width}px` });
  byId("flights").append(card);
}

/**
 * Return the transform that centres one box on another.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function onto(box, other) {
  const across = other.x + other.width / 2 - (box.x + box.width / 2);
  const down = other.y + other.height / 2 - (box.y + box.height / 2);
  return `translate(${across}px, ${down}px) scale(${Math.min(1.5, other.height / box.height)})`;
}

/**
 * @param {Placed} card
 * @param {DOMRect} from
 * @param {number} delay
 */
function flyIn({ element, box }, from, delay) {
  const flyer = /** @type {HTMLElement} */ (element.cloneNode());
  lift(flyer, box);
  const path = { transform: [onto(box, from), "none"] };
  const flight = flyer.animate(path, { duration: FLIGHT, delay, easing: "ease-out", fill: "both" });
  element.animate({ opacity: [0, 0] }, FLIGHT + delay);
  flight.onfinish = () => flyer.remove();
}

/**
 * @param {string | undefined} code That of the card, unless it is face down.
 * @param {DOMRect} box
 * @param {DOMRect} to
 * @param {number} delay
 */
function flyAway(code, box, to, delay) {
  const flyer = document.createElement("i");
  flyer.className = "card back";
  if (code) {
    const [, rank, suit, wild] = code.match(/^(.+)([SHCD])(\*?)$/) ?? [code, "", "", "*"];
    flyer.className = `card ${wild ? "joker" : suit}`;
    Object.assign(flyer.dataset, { card: code, rank });
  }
  lift(flyer, box);
  const path = { transform: ["none", onto(box, to)], opacity: [1, 1, 0] };
  const flight = flyer.animate(path, { duration: FLIGHT * 1.4, delay, easing: "ease-in-out" });
  flight.onfinish = () => flyer.remove();
}
