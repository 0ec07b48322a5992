// One short message at a time.
import { t } from "../basics/language.js";
import { net, redraw } from "./state.js";

const SHOWN_MS = 6000;

class Passing {
  text = "";
  #timer = 0;

  /** @param {string} text */
  show = (text) => {
    if (!text && !this.text) return;
    this.text = text;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.show(""), SHOWN_MS);
    redraw();
  };
}

const [answer, news] = [new Passing(), new Passing()];
/** An answer to what the player did. The next tap on the table clears it. */
export const tell = answer.show;
/** What somebody else did. It stays however fast the player is. */
export const announce = news.show;

/** What is wrong with the connection. */
export function trouble() {
  if (net.failure) return net.failure.message;
  if (net.isAway && net.game && net.remaining("room") === 0)
    return t("Connection lost, and time may be up. Further moves may not count.");
  if (net.isAway && net.server)
    return net.game ? t("Connection lost. Play on: your moves are kept.") : t("Connection lost. Reconnecting…");
  return net.available ? "" : t("Waiting for the server. The clock is stopped.");
}

export const currentNotice = (needsServer = true) => answer.text || (needsServer && trouble()) || news.text;

/** This may last a whole journey, so it is said once on each page, and covers nothing. */
export const hasStartedOffline = () => net.isAway && !net.server;
