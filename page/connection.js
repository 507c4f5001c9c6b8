// A WebSocket to the server that comes back by itself.

import { fetchFromServer } from "./fetching.js";

/** How long the server may take to answer before the socket counts as dead. */
const ANSWER_TIMEOUT = 8000;
/** The same after a phone wakes, when a socket that looks open often is not. */
const WAKE_TIMEOUT = 2500;
const PING_AFTER = 10000;
const LONGEST_PAUSE = 2000;

/**
 * @typedef {object} Listener
 * @property {() => ToServer} hello the first message on each socket
 * @property {(updates: Update[]) => void} receive
 * @property {() => void} lose
 * @property {(cause: "offline" | "blocked" | "refused", text?: string) => void} explain
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #isWanted = false;
  #failures = 0;
  #isAwaitingAnswer = false;
  #hasAnswered = false;
  /** The one timer: for the next ping, for its answer, or for the next try. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#socket && this.#drop());
  }

  open() {
    this.close();
    const socket = takeSocket();
    const sayHello = () => socket.send(JSON.stringify(this.#listener.hello()));
    if (socket.readyState === WebSocket.OPEN) sayHello();
    socket.onopen = sayHello;
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      [this.#failures, this.#isAwaitingAnswer, this.#hasAnswered] = [0, false, true];
      this.#after(PING_AFTER, () => this.send("ping"));
      const lines = String(data).trimEnd().split("\n");
      this.#listener.receive(lines.map((line) => JSON.parse(line)));
    };
    [this.#socket, this.#isWanted, this.#isAwaitingAnswer] = [socket, true, true];
    this.#hasAnswered = false;
    this.#after(ANSWER_TIMEOUT, () => this.#drop());
  }

  /** Connects, or tries at once if it is trying already. */
  connect() {
    if (this.#isWanted && !this.#socket) this.#probe();
    else this.open();
  }

  /** Closes the socket, and opens no other until `open` is called. */
  close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    [this.#socket, this.#isWanted] = [null, false];
  }

  /**
   * Nothing is ever sent again on another socket, so a move is played once or not at all.
   * @param {ToServer} message
   */
  send(message, timeout = ANSWER_TIMEOUT) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#isAwaitingAnswer) this.#after(timeout, () => this.#drop());
    this.#isAwaitingAnswer = true;
  }

  #wake() {
    if (this.#socket) this.send("ping", WAKE_TIMEOUT);
    else if (this.#isWanted) this.#probe();
  }

  #drop() {
    this.close();
    this.#isWanted = true;
    this.#probeLater();
    this.#listener.lose();
    if (!this.#hasAnswered) this.#askWhy();
  }

  /** The pause is partly random, so that a whole hall does not come back at one instant. */
  #probeLater() {
    const pause = Math.min(250 * 2 ** this.#failures++, LONGEST_PAUSE) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#probe());
  }

  /** Firefox delays each WebSocket after one that failed, so none is tried until the server answers. */
  async #probe() {
    this.#probeLater();
    const response = await fetchFromServer(".", ANSWER_TIMEOUT, "HEAD");
    if (!this.#isWanted || this.#socket) return;
    if (response) this.open();
    else this.#listener.explain("offline");
  }

  /** A browser does not tell a page why a WebSocket failed, but plain requests show it. */
  async #askWhy() {
    const response = await fetchFromServer("socket", ANSWER_TIMEOUT, "POST");
    const refusal = response?.status === 403 ? await response.text() : undefined;
    const isReachable = response ?? (await fetchFromServer(".", ANSWER_TIMEOUT, "HEAD"));
    if (isReachable && !this.#hasAnswered)
      this.#listener.explain(refusal ? "refused" : "blocked", refusal);
  }

  /**
   * @param {number} delay
   * @param {() => void} act
   */
  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }
}

/** The one that the page opened while it was loading, or else a new one. */
function takeSocket() {
  const first = window.firstSocket;
  window.firstSocket = undefined;
  if (first && first.readyState <= WebSocket.OPEN) return first;
  return new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
}
