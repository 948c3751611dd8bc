// Talking to the server over Wi-Fi that may drop, or go silent, at any moment.

export const PATIENCE = 6000; // milliseconds

/** Resolves to {status, text, redirected}. The status is 0 when no answer came in time. */
export async function request(url, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(url, { cache: "no-store", ...options, signal: giveUp.signal });
    return { status: response.status, redirected: response.redirected, text: await response.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

/** JSON both ways. Resolves to {status, data}. The status is 0 when there was no usable answer, and trying again may help. */
export async function ask(method, url, body, headers = {}) {
  const { status, text } = await request(url, {
    method,
    body: body && JSON.stringify(body),
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] ?? "", ...headers },
  });
  try {
    return status && status < 500 ? { status, data: JSON.parse(text) } : { status: 0 };
  } catch {
    return { status: [204, 401, 403, 404].includes(status) ? status : 0 }; // or a hotspot's login page answered
  }
}

/** Names one change, so that the server knows it when it is sent again. Plain HTTP has no `crypto.randomUUID`. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
