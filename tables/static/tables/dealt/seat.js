// The seat API, and the secret which shows that this device holds the seat.
export class Seat {
  #api;
  #device;

  constructor(api) {
    this.#api = api;
    this.#device = remembered(() => localStorage.getItem(api));
  }

  get claimed() {
    return Boolean(this.#device);
  }

  async claim(moveHere) {
    const { status, body } = await this.ask("POST", "claim/", { move_here: moveHere });
    if (status !== 200) return false;
    this.#device = body.device;
    remembered(() => localStorage.setItem(this.#api, body.device));
    return true;
  }

  // Status 0 means that the server could not be reached.
  async ask(method, path, body) {
    try {
      const response = await fetch(this.#api + path, {
        method,
        headers: { "Content-Type": "application/json", "X-Seat-Device": this.#device ?? "" },
        body: body && JSON.stringify(body),
        cache: "no-store",
        signal: AbortSignal.timeout?.(8000),
      });
      return { status: response.status, body: response.status === 204 ? null : await response.json() };
    } catch {
      return { status: 0, body: null };
    }
  }
}

// A browser may forbid storage. The seat then has to be moved after each reload, but it still works.
function remembered(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
