// Laying out the hand: the fewest rows in which every card is a finger wide, or else the best try.

import { all } from "./dom.js";

// These are in px.
const FINGER = 44;
const LIFT = 10; // Room above the top row for a selected card.
const SPACING = 4;
const GROUP_GAP = 11;
const CARD_SHAPE = 1.4; // Height over width, as in cards.css.
const INDEX = { width: 0.44, height: 0.84 }; // Of a card's width, for its rank and suit.
const BADGE = 20;
const MOST_ROWS = 4;
const REACH = 2; // Cards by which a row may end early or late, to keep a group whole.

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
 * Share the cards evenly among some rows, but end a row at a gap if one is within reach.
 * @param {HTMLElement[]} cards
 * @param {number} rowCount
 * @param {number} reach
 */
function split(cards, rowCount, reach) {
  const gaps = cards.flatMap((card, index) => (card.classList.contains("gap") ? index : []));
  const starts = Array.from({ length: rowCount }, (_, row) => {
    const even = row * Math.ceil(cards.length / rowCount);
    const near = gaps.filter((gap) => row > 0 && Math.abs(gap - even) <= reach);
    return near.sort((one, other) => Math.abs(one - even) - Math.abs(other - even))[0] ?? even;
  });
  return starts.map((start, row) => cards.slice(start, starts[row + 1]));
}

/**
 * @param {HTMLElement[][]} rows
 * @param {{ width: number, height: number, card: number }} most
 * @returns {Plan}
 */
function plan(rows, most) {
  const rowCount = rows.length;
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
  const plans = Array.from({ length: MOST_ROWS }, (_, index) => index + 1).flatMap((rowCount) =>
    [REACH, 0].map((reach) => plan(split(cards, rowCount, reach), most)),
  );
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
