// When the control that had the focus is gone or disabled, the keyboard and a screen reader go on from the page's content.

/** @type {Element | null} */
let focused = null;
addEventListener("focusin", () => (focused = document.activeElement));
addEventListener("keyup", keepFocus); // a key may change only a part of the page

export function keepFocus() {
  const isLost =
    focused?.matches(":disabled") || (focused?.isConnected === false && document.activeElement === document.body);
  if (!isLost) return;
  const content = document.querySelector("main");
  content?.setAttribute("tabindex", "-1");
  content?.focus({ preventScroll: true });
}
