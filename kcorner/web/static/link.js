// The link to the host: saying hello, noticing silence, and coming back.

const STAY_AWAY = 4000; // The close code after which only a tap on Join comes back.
// These are in ms.
const HEARTBEAT = 5000;
const PATIENCE = 4000; // For an answer to a heartbeat.
const PATIENCE_TO_CONNECT = 10000;
const FIRST_RETRY = 250;
const SLOWEST_RETRY = 3000;

/**
 * @typedef {object} Listeners
 * @property {(html: string) => void} onFrame
 * @property {(words: string) => void} onLost It is trying again.
 * @property {(words: string) => void} onEnd It has stopped trying.
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #code;
  #listeners;
  #tab = sessionStorage.getItem("tab") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  #isAutomatic = false;
  #retryAfter = FIRST_RETRY;
  #retryTimer = 0;
  #deadline = 0;
  #lostWords = "";
  /** @type {string[]} Those of the last frame, to which the next refers. */
  #lines = [];

  /**
   * @param {string} code
   * @param {Listeners} listeners
   */
  constructor(code, listeners) {
    this.#code = code;
    this.#listeners = listeners;
    // The tab's name is stored only across a reload, so that a duplicate gets one of its own.
    addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
    addEventListener("pagehide", () => sessionStorage.setItem("tab", this.#tab));
    setInterval(() => this.#check(), HEARTBEAT);
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("online", () => this.#wake());
  }

  /** Whether this tab was at the table with this code, as before a reload. */
  get wasJoined() {
    return sessionStorage.getItem("joined") === this.#code;
  }

  /** @param {string} bookmark Where to come back to. */
  set bookmark(bookmark) {
    sessionStorage.setItem("bookmark", bookmark);
  }

  /** @param {boolean} isAutomatic False for a tap on Join, which takes the seat from any other. */
  open(isAutomatic) {
    sessionStorage.setItem("joined", this.#code);
    if (!isAutomatic) {
      this.bookmark = "";
    }
    this.#isAutomatic = isAutomatic;
    this.#connect();
  }

  /** @param {object} message It is dropped if the link is down, since it would come too late. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#lines = [""];
    this.#expectWordWithin(PATIENCE_TO_CONNECT);
    socket.onopen = () =>
      this.send({
        code: this.#code,
        tab: this.#tab,
        is_automatic: this.#isAutomatic,
        bookmark: sessionStorage.getItem("bookmark") ?? "",
      });
    socket.onmessage = (event) => this.#receive(event.data);
    socket.onclose = (event) => this.#closed(event.code, event.reason);
  }

  /** @param {string} message A patch, or an empty answer to a heartbeat. */
  #receive(message) {
    this.#stopExpecting();
    this.#isAutomatic = true;
    this.#retryAfter = FIRST_RETRY;
    this.#lostWords = "";
    if (message) {
      /** @type {(string | number[])[]} */
      const patch = JSON.parse(message);
      const old = this.#lines;
      this.#lines = patch.flatMap((part) => (typeof part === "string" ? part : old.slice(...part)));
      this.#listeners.onFrame(this.#lines.join("\n"));
    }
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #closed(code, reason) {
    this.#stopExpecting();
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    if (code === STAY_AWAY) {
      sessionStorage.removeItem("joined");
      this.#listeners.onEnd(reason);
      return;
    }
    this.#lostWords = reason || this.#lostWords || "The table can't be reached. Trying again…";
    this.#listeners.onLost(this.#lostWords);
    this.#retryTimer = setTimeout(() => this.#wake(), this.#retryAfter);
    this.#retryAfter = Math.min(2 * this.#retryAfter, SLOWEST_RETRY);
  }

  /** Test the link, or make a new one. A hidden page waits, so that its player isn't said to be back. */
  #wake() {
    if (document.hidden || !this.wasJoined) {
      return;
    }
    if (this.#socket) {
      this.#check();
    } else {
      this.#connect();
    }
  }

  #check() {
    if (this.#socket?.readyState === WebSocket.OPEN && !this.#deadline) {
      this.#socket.send("");
      this.#expectWordWithin(PATIENCE);
    }
  }

  /** @param {number} ms */
  #expectWordWithin(ms) {
    this.#stopExpecting();
    this.#deadline = setTimeout(() => this.#closed(0, ""), ms);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}
