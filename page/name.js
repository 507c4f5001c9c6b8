// The form for the name that classmates and the projector see.

import { byId, field, onSubmit } from "./dom.js";
import { sendLine, succeeds } from "./session.js";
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
  const name = field("name").value.trim();
  const isSaved = name === "" || (await succeeds(sendLine(`name ${name}`)));
  if (isSaved) field("name").value = "";
  return isSaved;
}

onSubmit("name-form", saveName);
