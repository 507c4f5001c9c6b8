// The form for the name that classmates and the projector see.

import { byId, field, onSubmit } from "./dom.js";
import { sendField } from "./forms.js";
import { state } from "./state.js";

/** There is one form, which moves to the tab that needs it. */
export function renderName() {
  const { status, panel } = state;
  const isEntering = panel === "arena" && !status?.isTeacher && status?.table !== "arena";
  const place = byId(isEntering ? "arena-name" : "classmates-name");
  if (!place.hasChildNodes()) place.append(byId("name-form"));
  field("name").placeholder = status?.name ?? "";
}

/** Resolves to false if a name was typed and refused. */
export async function saveName() {
  return field("name").value.trim() === "" || sendField("name", "name");
}

onSubmit("name-form", saveName);
