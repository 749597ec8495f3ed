// The page: its door, the frames that the host sends, and the signs of a turn.

import { byId } from "./dom.js";
import { watchDrags } from "./drag.js";
import { layOutHand } from "./hand.js";
import { Link } from "./link.js";
import { morph } from "./morph.js";
import { animateSince, noteCards } from "./motion.js";
import { chime, wakeSound } from "./sound.js";
import { Taps } from "./taps.js";

const door = byId("door");
const doorWords = byId("door-words");
const join = byId("join");
const screen = byId("screen");
const lost = byId("lost");

const code = location.hash.match(/[\w-]+/)?.[0] ?? "";
const link = new Link(code, { onFrame: showFrame, onLost: showLost, onEnd: showDoor });
const taps = new Taps(screen, (tap) => link.send(tap));
/** @type {DOMStringMap} What the last frame said of itself. */
let shown = {};

/** @param {string} html */
function showFrame(html) {
  const before = shown;
  const cards = noteCards(screen);
  const focused = screen.contains(document.activeElement) ? document.activeElement : null;
  const list = screen.querySelector(".from-the-end main");
  const wasAtEnd = !list || list.scrollTop + list.clientHeight >= list.scrollHeight - 8;

  morph(screen, html);
  shown = { ...byId("page").dataset };
  if (before.version && before.version !== shown.version) {
    location.reload(); // The host has upgraded, so these scripts may be out of date.
  }
  door.hidden = lost.hidden = true;
  screen.hidden = screen.inert = false;
  link.bookmark = shown.bookmark ?? "";
  taps.noteQuestion(Number(shown.question));
  layOutHand();
  if (wasAtEnd) {
    screen.querySelector(".from-the-end .column")?.scrollIntoView({ block: "end" });
  }
  animateSince(cards, screen);
  keepFocus(before.screen !== shown.screen || before.sheets !== shown.sheets, focused);
  announceTurn(before);
  followSheets();
}

/**
 * Start a new screen at its title, and never leave a keyboard with no place on the page.
 * @param {boolean} isNewScreen
 * @param {Element | null} focused What had the focus before this frame.
 */
function keepFocus(isNewScreen, focused) {
  if (isNewScreen) {
    screen.querySelector("h1")?.focus();
  } else if (focused instanceof HTMLElement && focused !== document.activeElement) {
    (focused.isConnected ? focused : byId("prompt")).focus({ preventScroll: true });
  }
}

/** @param {DOMStringMap} before */
function announceTurn(before) {
  const isAsked = "asked" in shown;
  document.title = isAsked ? "● Your move · kcorner" : "kcorner";
  if (isAsked && !("asked" in before) && "sound" in shown) {
    chime();
  }
}

/** Give the browser's own Back an entry to go back from, while a sheet is open. */
function followSheets() {
  if (shown.sheets !== "0" && !history.state) {
    history.pushState("sheet", "");
  }
}

/** @param {string} words */
function showLost(words) {
  if (screen.hidden) {
    doorWords.textContent = words;
  } else {
    lost.textContent = words;
    lost.hidden = false;
    screen.inert = true;
  }
}

/** @param {string} words */
function showDoor(words) {
  doorWords.textContent = words;
  door.hidden = join.hidden = false;
  screen.hidden = lost.hidden = true;
  screen.replaceChildren();
  shown = {};
  document.title = "kcorner";
}

/** @param {boolean} isAutomatic */
function enter(isAutomatic) {
  join.hidden = true;
  doorWords.textContent = "Joining…";
  link.open(isAutomatic);
  stayAwake();
}

/** Only a page that came by https can keep the screen on, and the browser may still refuse. */
function stayAwake() {
  navigator.wakeLock?.request("screen").catch(() => {});
}

screen.hidden = true;
if (!code) {
  showDoor("This link has lost its last part. Ask the host to send it again.");
  join.hidden = true;
} else if (link.wasJoined) {
  enter(true);
}
join.addEventListener("click", () => enter(false));
watchDrags(screen, (source, target) => taps.drop(source, target));
addEventListener("click", wakeSound);
addEventListener("resize", layOutHand);
addEventListener("hashchange", () => location.reload());
addEventListener("popstate", () => document.getElementById("back")?.click());
document.addEventListener("visibilitychange", () => link.wasJoined && stayAwake());
