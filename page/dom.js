// Builds elements. Text goes in as text nodes, so nothing that a user wrote is ever read as HTML.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function button(label, onClick, className = "") {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * A button in a list, whose accessible name says which entry it is for.
 * @param {string} label
 * @param {string} entry
 * @param {() => unknown} onClick
 */
export function buttonFor(label, entry, onClick, className = "") {
  const element = button(label, onClick, className);
  element.setAttribute("aria-label", `${label} ${entry}`);
  return element;
}

/**
 * What an entry of a list is, and a line about it.
 * @param {string} title
 * @param {string | null} detail
 */
export function caption(title, detail) {
  return el("p", {}, el("b", {}, title), " ", detail && el("small", {}, detail));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id of an input or a select */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} id of a form
 * @param {() => unknown} handle
 */
export function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Replaces an element's children, unless they were built from the same facts. So focus and typed
 * text survive, and a screen reader hears nothing twice.
 * @param {string | Element} target or its id
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function fill(target, facts, build) {
  const parent = typeof target === "string" ? byId(target) : target;
  const key = JSON.stringify([facts]);
  if (filledFrom.get(parent) === key) return false;
  filledFrom.set(parent, key);
  const focused = parent.contains(document.activeElement) && nameOf(document.activeElement);
  parent.replaceChildren(...present(build()));
  if (focused) {
    const same = [...parent.querySelectorAll("button")].find((other) => nameOf(other) === focused);
    same?.focus({ preventScroll: true });
  }
  return true;
}

/** @param {Element | null} element */
function nameOf(element) {
  return (
    element?.getAttribute("data-key") ?? element?.getAttribute("aria-label") ?? element?.textContent
  );
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
