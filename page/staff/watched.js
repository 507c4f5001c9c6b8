/** @file Shows above the board which student is being watched, and what they were asked. */

import { button, byId, caption, el, fill } from "../dom.js";
import { capitalised } from "../format.js";
import { command } from "../session.js";
import { change, state } from "../state.js";
import { stored } from "../storage.js";
import { drawNeed, namesOf } from "./class.js";
import { live, minutesSince } from "./live.js";
import * as words from "./words.js";

byId("lasting").before(el("div", { id: "watched", class: "card watched" }));

/** Draws the card of the student who is being watched, or hides it if nobody is. */
export function renderWatched() {
  const watched = state.status?.watched;
  const student = live.students?.find(({ seen }) => watched && seen?.names.includes(watched.name));
  const { enrolled, seen } = student ?? {};
  const minutes = seen ? minutesSince(seen.since) : 0;
  byId("watched").hidden = !watched;
  fill("watched", [watched, student, minutes, stored.hidesNames], () => {
    if (!watched) return [];
    const { title, others } = namesOf(enrolled, [watched.name]);
    return [
      caption(title, others),
      seen &&
        el("p", {}, words.teacher.doingFor(capitalised(seen.doing), minutes), drawNeed(seen.need)),
      ...watched.lines.map((line) => el("p", {}, line)),
    ];
  });
}

/** Returns the button that leads from a student's board back to the Class tab. */
export function drawBackToClass() {
  return button(words.teacher.backToClass, stopWatching, "primary large");
}

/** Stops watching the student, and opens the Class tab. */
async function stopWatching() {
  await command("leave");
  change({ panel: "class", notes: [] });
}
