// Runs every test of the page in one Chromium: node tests/page/all.js

import "./playing.js";
import "./coach.js";
import "./course.js";
import "./classmates.js";
import "./resuming.js";
import "./people.js";
import "./logins.js";
import "./taps.js";
import "./truth.js";
import "./layout.js";
import "./keyboard.js";
import "./back.js";
import "./names.js";
import "./networks.js";
import "./browsers.js";
import "./access.js";
import "./class.js";
import "./staff.js";
import "./course-tab.js";
import "./grading.js";
import "./programs.js";
import "./classroom.js";
import "./arena.js";
import "./projector.js";
// This comes last, as it checks what the others were sent.
import "./protocol.js";
