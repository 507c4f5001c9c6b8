// Every screen fits a phone, and axe-core finds nothing serious in it, light or dark.

import { assertUsable, button, labTest, PHONE, type } from "./lab.js";

const HUGE = "1000000000000000000";
/** Each is reached from the one before: by lines, and by the buttons whose names have capitals. */
const SCREENS = [
  ["play nim 3 4 60", "moves", "why"],
  ["play baskin", "2", "why"],
  ["play muffins 20 20 20 20", "hint"],
  ["play primes 536870912", "nonsense"],
  [`play xor ${HUGE} 999999999999999999 5 6`, "help"],
  ["play nim 5000 7 take 1-3", "why"],
  ["play protons 4", "2", "review"],
  ["lesson 3", "n"],
  ["name a-name-of-20-letters", "host marienbad"],
  ["Classmates"],
  ["Host a table"],
  ["Cancel", "Lessons"],
  ["Program"],
  ["Marks", "quit"],
];

for (const [size, device] of [
  ["phone", PHONE],
  ["laptop", { viewport: { width: 1280, height: 720 } }],
]) {
  labTest(`every screen is usable on a ${size}`, [], async (lab) => {
    const page = await lab.open("/", { ...device, reducedMotion: "reduce" });
    for (const [index, steps] of SCREENS.entries()) {
      for (const step of steps)
        await (/^[A-Z]/.test(step) ? button(page, step).click() : type(page, step));
      await page.locator("#felt[data-mover='']").waitFor({ state: "attached" });
      // Between them, the two sizes see each screen in both schemes.
      await page.emulateMedia({
        colorScheme: (index % 2 === 0) === (size === "phone") ? "dark" : "light",
      });
      await assertUsable(page, steps.join(", "));
    }
  });
}
