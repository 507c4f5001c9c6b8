/**
 * @file Builds elements. Text goes in as text nodes, so nothing that a user wrote is ever read as
 * HTML.
 */

/**
 * A child of an element. Falsy ones are left out, so a child can be written `condition && node`.
 * @typedef {Node | string | null | undefined | false} Child
 */

/**
 * Returns a new element. An attribute that is true is set with no value, and one that is false,
 * null or undefined is left out.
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
  element.append(...withoutBlanks(children));
  return element;
}

/**
 * Returns a button that submits no form.
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function button(label, onClick, className = "") {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * Returns a button for a list, whose accessible name says which entry it is for.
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
 * Returns the text of a list's entry: a bold title, and any detail in small type.
 * @param {string} title
 * @param {string | null} detail
 */
export function caption(title, detail) {
  return el("p", {}, el("b", {}, title), " ", detail && el("small", {}, detail));
}

/**
 * Returns the element with this id, which the caller knows to exist.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Returns the form control with this id, typed so that its value can be used.
 * @param {string} id of an input or a select
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Calls `handle` when a form is submitted, in place of loading another page.
 * @param {string} id of a form
 * @param {() => unknown} handle
 */
export function onSubmit(id, handle) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

/**
 * The facts that each element was last filled from, as JSON.
 * @type {WeakMap<Element, string>}
 */
const filledFrom = new WeakMap();

/**
 * Replaces an element's children, unless they were built from the same facts. So focus and typed
 * text survive, and a screen reader hears nothing twice.
 * @param {string | Element} target or its id
 * @param {unknown} facts all that the children depend on, which is compared as JSON
 * @param {() => Child[]} build
 * @returns {boolean} whether the children were replaced
 */
export function fill(target, facts, build) {
  const parent = typeof target === "string" ? byId(target) : target;
  const key = JSON.stringify([facts]);
  if (filledFrom.get(parent) === key) return false;
  filledFrom.set(parent, key);
  const focusedName = parent.contains(document.activeElement) && nameOf(document.activeElement);
  parent.replaceChildren(...withoutBlanks(build()));
  if (focusedName) {
    const buttons = [...parent.querySelectorAll("button")];
    buttons.find((other) => nameOf(other) === focusedName)?.focus({ preventScroll: true });
  }
  return true;
}

/**
 * Returns the name by which a button is found again after it has been drawn anew.
 * @param {Element | null} element
 */
function nameOf(element) {
  return (
    element?.getAttribute("data-key") ?? element?.getAttribute("aria-label") ?? element?.textContent
  );
}

/**
 * Returns the children that are not falsy.
 * @param {Child[]} children
 */
function withoutBlanks(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Joins the names that are not falsy into a value for the `class` attribute.
 * @param {(string | false | null | undefined)[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}
