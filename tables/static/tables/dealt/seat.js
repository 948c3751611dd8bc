// The seat API, and the secret which shows that this device holds the seat.
import { ask, newKey } from "../http.js";
import { keptText } from "../storage.js";

export function seatAt(api) {
  const kept = keptText(api);
  let device = kept.get();
  return {
    get hasAsked() {
      return Boolean(device);
    },
    ask: (method, path, body) => ask(method, api + path, body, { "X-Seat-Device": device ?? "" }),
    // The secret is kept before it is sent, so that a claim whose answer is lost can be made again.
    async claim(moveHere) {
      kept.set((device ??= newKey()));
      return (await this.ask("POST", "claim/", { move_here: moveHere, device })).status;
    },
  };
}
