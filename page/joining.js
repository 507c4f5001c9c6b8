// Shows an address so that a room can get to it.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {Qr} qr
 * @param {string} label
 */
export function drawQr({ size, path }, label) {
  const [square, modules] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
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

/** @param {string} url */
export function shortAddress(url) {
  // Under a path, a proxy may serve nothing without the final slash.
  return (new URL(url).pathname === "/" ? url.slice(0, -1) : url).replace(/^http:\/\//, "");
}

/**
 * Whether it works only on the computer that runs the server.
 * @param {string} url
 */
export function isLocal(url) {
  return /^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
}
