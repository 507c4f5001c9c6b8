/** @file Runs the form for the name that classmates and the projector see. */

import { byId, field, onSubmit } from "./dom.js";
import { sendField } from "./forms.js";
import { state } from "./state.js";

const form = byId("name-form");

/** Moves the one form to the tab that needs it. */
export function renderName() {
  const { status, panel } = state;
  const isEntering = panel === "arena" && !status?.isTeacher && status?.table !== "arena";
  const place = byId(isEntering ? "arena-name" : "classmates-name");
  if (form.parentElement !== place) place.append(form);
  field("name").placeholder = status?.name ?? "";
}

/** Saves a name that is typed on this tab, if any. Resolves to false if it was refused. */
export async function saveName() {
  const isTyped = byId(state.panel).contains(form) && field("name").value.trim() !== "";
  if (!isTyped || (await sendField("name", "name"))) return true;
  // The refusal may be there already, and the focus shows that it is what stands in the way.
  field("name").focus({ preventScroll: true });
  return false;
}

onSubmit("name-form", saveName);
// The refusal was of what the field held before.
form.addEventListener("input", () => {
  byId("name-error").textContent = "";
});
