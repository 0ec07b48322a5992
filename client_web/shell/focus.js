// When the control that had the focus is gone, the keyboard and a screen reader go on from the page's content.

/** @type {Element | null} */
let focused = null;
addEventListener("focusin", () => (focused = document.activeElement));

export function keepFocus() {
  if (!focused || focused.isConnected || document.activeElement !== document.body) return;
  const content = document.querySelector("main");
  content?.setAttribute("tabindex", "-1");
  content?.focus({ preventScroll: true });
}
