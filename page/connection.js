/** @file Keeps a WebSocket to the server open, and opens another when it is lost. */

import { fetchFromServer } from "./fetching.js";

/** How long the server may take to answer before the socket counts as dead, in milliseconds. */
const ANSWER_TIMEOUT = 8000;
/** How long it may take after a phone wakes, when a socket that looks open often is not. */
const WAKE_TIMEOUT = 2500;
/** How long the server may be silent before it is sent a ping. */
const PING_AFTER = 10000;
/** The pause before the first new try. It doubles with each failure, up to the longest. */
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 2000;

/**
 * The functions that a `Connection` calls.
 * @typedef {object} Listener
 * @property {() => ToServer} hello returns the first message for each socket
 * @property {(updates: Update[]) => void} receive takes one message from the server
 * @property {() => void} lose is called when a socket is lost
 * @property {(cause: "offline" | "blocked" | "refused", text?: string) => void} explain is told
 *   why no socket can be opened
 */

/** A WebSocket that finds out when it is dead, and connects again by itself. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  /** Whether to keep trying while there is no socket. */
  #isWanted = false;
  /** How many tries have been put off since the server last answered. */
  #failures = 0;
  #isAwaitingAnswer = false;
  /** Whether anything has come on the latest socket. */
  #hasAnswered = false;
  /** The one timer: for the next ping, for its answer, or for the next try. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#wake();
    });
    addEventListener("pageshow", (event) => {
      if (event.persisted) this.#wake();
    });
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => {
      if (this.#socket) this.#drop();
    });
  }

  /** Opens a socket in place of any earlier one, and says hello on it. */
  open() {
    this.close();
    const socket = takeSocket();
    if (socket.readyState === WebSocket.OPEN) this.#sayHello(socket);
    socket.onopen = () => this.#sayHello(socket);
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => this.#receive(String(data));

    this.#socket = socket;
    this.#isWanted = true;
    this.#isAwaitingAnswer = true;
    this.#hasAnswered = false;
    this.#setTimer(ANSWER_TIMEOUT, () => this.#drop());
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
      this.#socket.onopen = null;
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#isWanted = false;
  }

  /**
   * Sends a message if the socket is open, and drops the socket if no answer comes in time. Nothing
   * is ever sent again on another socket, so a move is played once or not at all.
   * @param {ToServer} message
   */
  send(message, timeout = ANSWER_TIMEOUT) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#isAwaitingAnswer) this.#setTimer(timeout, () => this.#drop());
    this.#isAwaitingAnswer = true;
  }

  /**
   * Sends the first message on a socket that has opened.
   * @param {WebSocket} socket
   */
  #sayHello(socket) {
    socket.send(JSON.stringify(this.#listener.hello()));
  }

  /**
   * Takes a message as a sign of life, and hands its updates to the listener.
   * @param {string} message
   */
  #receive(message) {
    this.#failures = 0;
    this.#isAwaitingAnswer = false;
    this.#hasAnswered = true;
    this.#setTimer(PING_AFTER, () => this.send("ping"));
    const lines = message.trimEnd().split("\n");
    this.#listener.receive(lines.map((line) => JSON.parse(line)));
  }

  /** Checks the connection at once, when the page or the network has come back. */
  #wake() {
    if (this.#socket) this.send("ping", WAKE_TIMEOUT);
    else if (this.#isWanted) this.#probe();
  }

  /** Gives up the socket as dead, tells the listener, and tries again later. */
  #drop() {
    this.close();
    this.#isWanted = true;
    this.#probeLater();
    this.#listener.lose();
    if (!this.#hasAnswered) this.#askWhy();
  }

  /**
   * Sets the timer for the next try. The pause is partly random, so that a whole hall does not come
   * back at one instant.
   */
  #probeLater() {
    const pause = Math.min(FIRST_PAUSE * 2 ** this.#failures, LONGEST_PAUSE);
    this.#failures++;
    this.#setTimer(pause * (0.5 + Math.random() / 2), () => this.#probe());
  }

  /**
   * Opens a socket if the server answers a plain request. None is tried before that, because
   * Firefox delays each WebSocket after one that failed.
   */
  async #probe() {
    this.#probeLater();
    const response = await fetchFromServer(".", ANSWER_TIMEOUT, "HEAD");
    if (!this.#isWanted || this.#socket) return;
    if (response) this.open();
    else this.#listener.explain("offline");
  }

  /** Finds out by plain requests why a WebSocket failed, as a browser does not tell a page. */
  async #askWhy() {
    const response = await fetchFromServer("socket", ANSWER_TIMEOUT, "POST");
    // A 403 has the reason why the server refuses this page. If the server answers in any other
    // way, it is something on the way that blocks WebSockets.
    const refusal = response?.status === 403 ? await response.text() : undefined;
    const isReachable = response ?? (await fetchFromServer(".", ANSWER_TIMEOUT, "HEAD"));
    if (isReachable && !this.#hasAnswered)
      this.#listener.explain(refusal ? "refused" : "blocked", refusal);
  }

  /**
   * Sets the one timer, which cancels whatever it was set for.
   * @param {number} delay
   * @param {() => void} act
   */
  #setTimer(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }
}

/** Returns the socket that the page opened while it was loading, or else a new one. */
function takeSocket() {
  const first = window.firstSocket;
  window.firstSocket = undefined;
  // The only state below OPEN is CONNECTING.
  if (first && first.readyState <= WebSocket.OPEN) return first;
  return new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
}
