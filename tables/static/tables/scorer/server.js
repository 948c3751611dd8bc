// Talking to the server over Wi-Fi that may drop at any moment.

/** Resolves to {status, data}. The status is 0 when there was no usable answer, and trying again may help. */
export async function ask(method, url, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), 6000);
  try {
    const response = await fetch(url, {
      method,
      body: body && JSON.stringify(body),
      headers: { "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] },
      signal: giveUp.signal,
    });
    if ([204, 401, 403].includes(response.status)) return { status: response.status };
    return response.status >= 500 ? { status: 0 } : { status: response.status, data: await response.json() };
  } catch {
    return { status: 0 }; // or a hotspot's login page answered, which is no better
  } finally {
    clearTimeout(timer);
  }
}

/** A value that outlives a reload. Where the browser allows no storage, it lasts as long as the page. */
export function kept(key) {
  let fallback = null;
  return {
    get() {
      try {
        return fallback ?? JSON.parse(localStorage.getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value) localStorage.setItem(key, JSON.stringify(value));
        else localStorage.removeItem(key);
        fallback = null;
      } catch {
        fallback = value;
      }
    },
  };
}
