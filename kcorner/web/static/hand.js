// Laying out the hand: the fewest rows in which every card is a finger wide, or else the best try.

import { all } from "./dom.js";

// These are in px.
const FINGER = 44;
const LIFT = 10; // Room above the top row for a selected card.
const SPACING = 4;
const GROUP_GAP = 8;
const CARD_SHAPE = 1.4; // Height over width, as in cards.css.
const INDEX = { width: 0.44, height: 0.84 }; // Of a card's width, for its rank and suit.
const BADGE = 20;
const MOST_ROWS = 4;

/**
 * @typedef {object} Plan
 * @property {HTMLElement[][]} rows
 * @property {number} card The width of a card.
 * @property {number} step The distance across from one card to the next.
 */

/** @param {HTMLElement[]} row */
function gapsIn(row) {
  return row.slice(1).filter((card) => card.classList.contains("gap")).length;
}

/**
 * @param {HTMLElement[]} cards
 * @param {number} rowCount
 * @param {{ width: number, height: number, card: number }} most
 * @returns {Plan}
 */
function plan(cards, rowCount, most) {
  const perRow = Math.ceil(cards.length / rowCount);
  const rows = Array.from({ length: rowCount }, (_, row) =>
    cards.slice(row * perRow, (row + 1) * perRow),
  );
  // Each row but the last shows its indexes, and is at least a finger high.
  const height = most.height - LIFT;
  const card = Math.min(
    most.card,
    (height - (rowCount - 1) * FINGER) / CARD_SHAPE,
    height / (CARD_SHAPE + (rowCount - 1) * INDEX.height),
  );
  const steps = rows
    .filter((row) => row.length > 1)
    .map((row) => (most.width - card - gapsIn(row) * GROUP_GAP) / (row.length - 1));
  return { rows, card, step: Math.min(card + SPACING, ...steps) };
}

/** Place each card of the hand, within the size that the stylesheet allows. */
export function layOutHand() {
  const hand = document.getElementById("hand");
  if (!hand) {
    return;
  }
  const style = getComputedStyle(hand);
  const most = {
    width: hand.clientWidth,
    height: Number.parseFloat(style.maxHeight),
    card: Number.parseFloat(style.fontSize),
  };
  const cards = all(hand, ".held");
  const plans = Array.from({ length: MOST_ROWS }, (_, index) => plan(cards, index + 1, most));
  const usable = plans.filter((each, index) => index === 0 || each.card >= FINGER);
  const { rows, card, step } =
    usable.find((each) => each.step >= FINGER) ?? usable[usable.length - 1];

  const height = card * CARD_SHAPE;
  const down = Math.max(FINGER, card * INDEX.height);
  hand.style.height = `${cards.length ? LIFT + height + down * (rows.length - 1) : 0}px`;
  hand.style.setProperty("--card", `${card}px`);
  hand.classList.toggle("tight", step < card * INDEX.width + BADGE);
  rows.forEach((row, number) => {
    const width = card + step * (row.length - 1) + gapsIn(row) * GROUP_GAP;
    row.forEach((held, index) => {
      const gaps = gapsIn(row.slice(0, index + 1));
      held.style.left = `${(most.width - width) / 2 + step * index + gaps * GROUP_GAP}px`;
      held.style.top = `${LIFT + down * number}px`;
    });
  });
}
