// Dragging a card or a pile. The host says what a drop means.

import { all, closest } from "./dom.js";
import { lift } from "./motion.js";

const SLOP = 14; // Px that a finger may wander in a tap.

/**
 * @param {HTMLElement} root
 * @param {(source: string, target: string) => void} onDrop It is given the elements' ids, which
 *   are the same when a card is lifted.
 */
export function watchDrags(root, onDrop) {
  root.addEventListener("pointerdown", (down) => {
    const handle = closest(down.target, "[data-drag]");
    const source = closest(handle, "[data-tap]");
    if (handle && source && down.isPrimary && down.button === 0) {
      follow(down, handle, source, onDrop);
    }
  });
}

/**
 * @param {PointerEvent} down
 * @param {HTMLElement} handle
 * @param {HTMLElement} source
 * @param {(source: string, target: string) => void} onDrop
 */
function follow(down, handle, source, onDrop) {
  const [card] = all(handle, ".card");
  const box = card.getBoundingClientRect();
  const ghost = /** @type {HTMLElement} */ (card.cloneNode());
  const listening = new AbortController();

  /** @param {PointerEvent} event */
  function move(event) {
    const across = event.clientX - down.clientX;
    const downwards = event.clientY - down.clientY;
    if (!ghost.isConnected && Math.hypot(across, downwards) > SLOP) {
      lift(ghost, box);
      handle.style.opacity = "0.35";
      onDrop(source.id, source.id);
    }
    ghost.style.transform = `translate(${across}px, ${downwards}px) rotate(3deg) scale(1.08)`;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    const wasDragged = ghost.isConnected;
    listening.abort();
    ghost.remove();
    handle.style.opacity = "";
    if (!wasDragged || event.type === "pointercancel") {
      return;
    }
    const target = closest(document.elementFromPoint(event.clientX, event.clientY), "[data-tap]");
    if (target && target !== source) {
      onDrop(source.id, target.id);
    } else if (event.pointerType === "touch") {
      source.click(); // An unsteady tap, which the browser no longer counts as one.
    }
  }

  const { signal } = listening;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
