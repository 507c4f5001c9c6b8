/** @file Runs the Command box, which takes any line that a terminal would. */

import { logOut } from "./account.js";
import { byId, field, onSubmit } from "./dom.js";
import { typeLine } from "./session.js";
import { state } from "./state.js";

// On a touch screen the box is folded away, as the buttons do all that a beginner needs.
byId("command-fold").toggleAttribute("open", !matchMedia("(pointer: coarse)").matches);

onSubmit("command-form", () => {
  if (!state.isOnline) return;
  const line = field("command").value;
  // The server would warn of unsaved marks, but knows nothing of codes that only the page has.
  if (/^\s*log ?out\s*$/i.test(line) && state.staffParts?.askAboutUnprintedCodes()) logOut();
  else typeLine(line);
  field("command").value = "";
});
