/**
 * @file Serves two at one screen: their names, and a view of only the board for the back of a room.
 */

import { measureSurface } from "./board/board.js";
import { byId, field, fill } from "./dom.js";
import { scaleToFit } from "./fit.js";
import { catchBack } from "./history.js";
import { change, state } from "./state.js";
import { keep, stored } from "./storage.js";
import * as words from "./words.js";

const root = document.documentElement;
const names = [0, 1].map((side) => field(`pair-${side}`));

/**
 * The window and the game that the size was chosen for. The size stays during a game, so that
 * nothing moves under a finger.
 */
let fitted = "";

/** Shows the pair's names and the button for full screen, and there scales the board to fit. */
export function renderTogether() {
  const isTogether = Boolean(state.status?.together);
  if (state.isEnlarged && (!isTogether || state.panel !== "play")) return setEnlarged(false);
  byId("pair").hidden = !isTogether;
  byId("enlarge").hidden = !isTogether;
  for (const [side, name] of names.entries()) {
    if (name !== document.activeElement) name.value = stored.pair[side] ?? "";
  }
  fill("enlarge", state.isEnlarged, () => [
    words.together[state.isEnlarged ? "shrink" : "enlarge"],
  ]);

  root.classList.toggle("enlarged", state.isEnlarged);
  const facts = state.isEnlarged
    ? JSON.stringify([innerWidth, innerHeight, state.game?.name, state.game?.start])
    : "";
  // Every size on the board is in rem, so the root's font size scales it.
  if (facts && facts !== fitted)
    scaleToFit(root, byId("play"), innerWidth / 640, 0.6, () => measureSurface(byId("board")));
  fitted = facts;
}

/**
 * Enters or leaves the view of only the board. An iPhone has no full screen for a page, and gets
 * the same view inside its window.
 * @param {boolean} isEnlarged
 */
function setEnlarged(isEnlarged) {
  if (isEnlarged) {
    catchBack();
    root.requestFullscreen?.().catch(() => {});
  } else if (document.fullscreenElement) {
    document.exitFullscreen();
  }
  change({ isEnlarged });
}

byId("enlarge").addEventListener("click", () => setEnlarged(!state.isEnlarged));
document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) change({ isEnlarged: false });
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && state.isEnlarged) setEnlarged(false);
});
addEventListener("popstate", () => {
  if (state.isEnlarged) setEnlarged(false);
});
addEventListener("resize", () => {
  if (state.isEnlarged) change({});
});
byId("pair").addEventListener("input", () => {
  keep({ pair: names.map(({ value }) => value.trim()) });
  change({});
});
