// Time that runs by itself, so that nothing else is drawn again for it.

import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { timeLeft } from "../basics/figures.js";
import { net } from "../shell/state.js";
import { classes } from "./parts.js";

/** Draws the caller again whenever `read` gives something new. @template Value @param {() => Value} read */
export function useTicking(read) {
  const [, setShown] = useState(read);
  const latest = useRef(read);
  latest.current = read;
  useEffect(() => {
    const timer = setInterval(() => setShown(latest.current()), 100);
    return () => clearInterval(timer);
  }, []);
  return read();
}

const LAST_MS = 30000;

/** The room's. */
export function Clock() {
  const text = useTicking(() => timeLeft(net.remaining("room")));
  const isShort = (net.remaining("room") ?? LAST_MS) < LAST_MS;
  return h("strong", { class: classes("clock", isShort && "short"), role: "timer" }, text);
}
