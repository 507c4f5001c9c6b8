// Two at one screen: their names, and a view of only the board for the back of a room.

import { measureSurface } from "./board/board.js";
import { byId, field, fill } from "./dom.js";
import { scaleToFit } from "./fit.js";
import { change, state } from "./state.js";
import { keep, ticket } from "./storage.js";
import * as words from "./words.js";

const root = document.documentElement;
const names = [0, 1].map((side) => field(`pair-${side}`));

/** What the size was chosen for. It stays during a game, so that nothing moves under a finger. */
let fitted = "";

export function renderTogether() {
  const isTogether = Boolean(state.status?.together);
  if (state.isLarge && (!isTogether || state.panel !== "play")) return setLarge(false);
  byId("pair").hidden = byId("enlarge").hidden = !isTogether;
  names.forEach((name, side) => {
    if (name !== document.activeElement) name.value = ticket.pair[side] ?? "";
  });
  fill("enlarge", state.isLarge, () => [words.together[state.isLarge ? "shrink" : "enlarge"]]);
  root.classList.toggle("large", state.isLarge);
  const facts = state.isLarge
    ? JSON.stringify([innerWidth, innerHeight, state.game?.name, state.game?.start])
    : "";
  // Every size on the board is in rem, so the root's font size scales it.
  if (facts && facts !== fitted)
    scaleToFit(root, byId("play"), innerWidth / 640, 0.6, () => measureSurface(byId("board")));
  fitted = facts;
}

/**
 * An iPhone has no full screen for a page, and gets the same view inside its window.
 * @param {boolean} isLarge
 */
function setLarge(isLarge) {
  if (isLarge) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  change({ isLarge });
}

byId("enlarge").addEventListener("click", () => setLarge(!state.isLarge));
document.addEventListener(
  "fullscreenchange",
  () => document.fullscreenElement || change({ isLarge: false }),
);
addEventListener("keydown", ({ key }) => key === "Escape" && state.isLarge && setLarge(false));
addEventListener("resize", () => state.isLarge && change({}));
byId("pair").addEventListener("input", () => {
  keep({ pair: names.map(({ value }) => value.trim()) });
  change({});
});
