// A plain request to the server that cannot hang.

/**
 * Resolves to null if no answer of the server's came in time. A proxy's own answer is none.
 * @param {string} path
 * @param {number} timeout in milliseconds
 */
export async function fetchFromServer(path, timeout, method = "GET") {
  const aborter = new AbortController();
  setTimeout(() => aborter.abort(), timeout);
  const request = fetch(path, { method, cache: "no-store", signal: aborter.signal });
  const response = await request.catch(() => null);
  return response?.headers.has("x-nimlab") ? response : null;
}
