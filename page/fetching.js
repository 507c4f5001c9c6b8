/** @file Makes plain requests to the server that cannot hang. */

/** How long the server may take to send a small JSON file, in milliseconds. */
const JSON_TIMEOUT = 4000;

/**
 * Resolves to the server's response, or to null if none came in time. A proxy's own answer does not
 * count.
 * @param {string} path
 * @param {number} timeout in milliseconds
 * @param {RequestInit} more
 */
export async function fetchFromServer(path, timeout, method = "GET", more = {}) {
  const aborter = new AbortController();
  setTimeout(() => aborter.abort(), timeout);
  const request = fetch(path, { ...more, method, cache: "no-store", signal: aborter.signal });
  const response = await request.catch(() => null);
  return response?.headers.has("x-nimlab") ? response : null;
}

/**
 * Resolves to the JSON at a path, or to null if it could not be fetched or read.
 * @param {string} path
 */
export async function fetchJson(path) {
  const response = await fetchFromServer(path, JSON_TIMEOUT);
  return response?.ok ? response.json().catch(() => null) : null;
}
