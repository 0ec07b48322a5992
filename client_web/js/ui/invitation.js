// An invitation: its link, who can use it, and a QR code.
import { t } from "../language.js";
import { h, net, tell } from "./app.js";
import { button, quiet } from "./parts.js";

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;
const THIS_NETWORK =
  /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+|\[f[c-e].*|[^.:]+|.*\.(local|lan|internal))$/;

/** With the address that reaches the most people. @param {string} path */
export function linkTo(path) {
  const network = THIS_COMPUTER.test(location.hostname) && net.welcome?.network_url;
  return (net.welcome?.public_url || network || location.origin) + path;
}

/** @param {string} path */
export function invitation(path) {
  const link = linkTo(path);
  const { hostname } = new URL(link);
  const reach = THIS_COMPUTER.test(hostname)
    ? t("This computer only.")
    : THIS_NETWORK.test(hostname)
      ? t("This network only.")
      : "";
  async function copy() {
    // The clipboard is only open to https pages.
    if (navigator.clipboard)
      return navigator.clipboard.writeText(link).then(
        () => tell(t("Copied.")),
        () => null,
      );
    getSelection()?.selectAllChildren(
      /** @type {Element} */ (document.querySelector("dialog .link") ?? document.querySelector(".link")),
    );
    if (document.execCommand("copy")) tell(t("Copied."));
  }
  return h(
    "div",
    { class: "invitation" },
    h("img", { src: `/qr.svg?link=${encodeURIComponent(link)}`, alt: t("QR code of the invitation") }),
    h(
      "div",
      null,
      h("p", { class: "link" }, link),
      quiet(`${reach} ${t("It also works with crescent join in a terminal.")}`),
      button(t("Copy the link"), copy),
    ),
  );
}
