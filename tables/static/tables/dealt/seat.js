// The seat API, and the secret which shows that this device holds the seat.
import { ask } from "../http.js";
import { keptText } from "../storage.js";

export function seatAt(api) {
  const kept = keptText(api);
  let device = kept.get();
  return {
    get claimed() {
      return Boolean(device);
    },
    ask: (method, path, body) => ask(method, api + path, body, { "X-Seat-Device": device ?? "" }),
    async claim(moveHere) {
      const { status, data } = await this.ask("POST", "claim/", { move_here: moveHere });
      if (status === 200) kept.set((device = data.device));
      return status === 200;
    },
  };
}
