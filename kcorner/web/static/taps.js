// Sending taps and fields to the host, each with what was showing when the finger went down.

import { closest } from "./dom.js";

const SETTLING = 120; // Ms for which a field must keep its value, since a held key changes it often.

export class Taps {
  #send;
  /** @type {HTMLInputElement | null} The field whose new value has yet to be sent. */
  #changed = null;
  #changedTo = "";
  #settling = 0;
  #showing = { question: 0, asked_at: 0 };
  #atFingerDown = { question: 0, asked_at: 0, at: 0, text: "" };

  /**
   * @param {HTMLElement} root
   * @param {(tap: object) => void} send
   */
  constructor(root, send) {
    this.#send = send;
    root.addEventListener("pointerdown", (event) => {
      this.#atFingerDown = this.#nowOn(closest(event.target, "[data-tap]"));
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
    this.#send({ ...this.#now(), target, source, text: "" });
  }

  #now() {
    return { ...this.#showing, at: Math.round(performance.now()) };
  }

  /** @param {HTMLElement | null} button */
  #nowOn(button) {
    return { ...this.#now(), text: button?.dataset.tap ?? "" };
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const element = closest(event.target, "[data-tap]");
    if (element) {
      const isByFinger = event.detail > 0 && this.#now().at - this.#atFingerDown.at < 3000;
      const seen = isByFinger ? this.#atFingerDown : this.#nowOn(element);
      this.#sendChange();
      this.#send({ ...seen, target: element.id, source: "" });
    }
  }

  /** @param {Event} event */
  #change(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if ("text" in field.dataset) {
      if (field !== this.#changed) {
        this.#sendChange();
      }
      this.#changed = field;
      this.#changedTo = field.value;
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#sendChange(), SETTLING);
    }
  }

  #sendChange() {
    if (this.#changed) {
      this.#sendText(this.#changed.id, this.#changedTo);
      this.#changed = null;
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
