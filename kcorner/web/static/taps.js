// Sending taps and fields to the host, each with what was showing when the finger went down.

import { closest } from "./dom.js";

export class Taps {
  #send;
  #showing = { question: 0, asked_at: 0 };
  #atFingerDown = { question: 0, asked_at: 0, at: 0 };

  /**
   * @param {HTMLElement} root
   * @param {(tap: object) => void} send
   */
  constructor(root, send) {
    this.#send = send;
    root.addEventListener("pointerdown", () => {
      this.#atFingerDown = this.#now();
    });
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("change", (event) => this.#change(event));
    root.addEventListener("submit", (event) => this.#submit(event));
    root.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") {
        event.preventDefault(); // A held key would press whatever comes up next.
      }
    });
  }

  /** @param {number} question That of the frame which is now showing. */
  noteQuestion(question) {
    if (question !== this.#showing.question) {
      this.#showing = { question, asked_at: Math.round(performance.now()) };
    }
  }

  /**
   * @param {string} source The id of what was dragged.
   * @param {string} target
   */
  drop(source, target) {
    this.#send({ ...this.#atFingerDown, at: this.#now().at, target, source, text: "" });
  }

  #now() {
    return { ...this.#showing, at: Math.round(performance.now()) };
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const element = closest(event.target, "[data-tap]");
    if (element) {
      const isByFinger = event.detail > 0 && this.#now().at - this.#atFingerDown.at < 3000;
      const seen = isByFinger ? this.#atFingerDown : this.#now();
      this.#send({ ...seen, target: element.id, source: "", text: "" });
    }
  }

  /** @param {Event} event */
  #change(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if ("text" in field.dataset) {
      this.#sendText(field.id, field.value);
    }
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    this.#sendText(form.id, form.querySelector("input")?.value ?? "");
  }

  /**
   * @param {string} target
   * @param {string} text
   */
  #sendText(target, text) {
    this.#send({ ...this.#now(), target, source: "", text });
  }
}
