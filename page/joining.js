/** @file Shows an address so that a room can get to it. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Returns a QR code as an SVG image.
 * @param {Qr} qr
 * @param {string} label
 */
export function drawQr({ size, path }, label) {
  const square = document.createElementNS(SVG, "svg");
  const modules = document.createElementNS(SVG, "path");
  const attributes = {
    class: "qr",
    role: "img",
    "aria-label": label,
    viewBox: `0 0 ${size} ${size}`,
  };
  for (const [name, value] of Object.entries(attributes)) square.setAttribute(name, value);
  modules.setAttribute("d", path);
  square.append(modules);
  return square;
}

/**
 * Returns the least that must be typed of an address: it has no "http://", and no lone slash. So
 * "http://10.0.0.5:4080/" becomes "10.0.0.5:4080".
 * @param {string} url
 */
export function shortAddress(url) {
  // Under a path, a proxy may serve nothing without the final slash.
  const address = new URL(url).pathname === "/" ? url.slice(0, -1) : url;
  return address.replace(/^http:\/\//, "");
}

/**
 * Returns whether an address works only on the computer that runs the server.
 * @param {string} url
 */
export function isLocal(url) {
  return /^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
}
