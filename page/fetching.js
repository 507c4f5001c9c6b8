// A plain request to the server that cannot hang.

/**
 * Resolves to null if no answer of the server's came in time. A proxy's own answer is none.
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
 * Resolves to null if there is none.
 * @param {string} path
 */
export async function fetchJson(path) {
  const response = await fetchFromServer(path, 4000);
  return response?.ok ? response.json().catch(() => null) : null;
}
