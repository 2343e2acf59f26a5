// Handing something to another device: all of a person's things, or one family, seat or log.

import { h } from "../vendor/preact.js";
import { Copyable } from "./copyable.js";
import { isLoopback, sharedAddress } from "./person.js";
import { QrCode } from "./qr-code.js";

export const SHARING_WORDS = {
  qrCode: "The link as a QR code",
  onlyHere: "This address works on this computer only. For other devices on your network, start Quadrille with:",
};

/** Says so if no other device can open a link. @param {{ link: string, words?: typeof SHARING_WORDS }} props */
export const OnlyHere = ({ link, words = SHARING_WORDS }) =>
  isLoopback(link) &&
  h("small", { class: "only-here" }, words.onlyHere, " ", h("code", null, "quadrille serve --listen 0.0.0.0:7411"));

/**
 * @param {{ title: string, path: string, note: string, words?: typeof SHARING_WORDS,
 *   copyLabels?: Parameters<typeof Copyable>[0]["labels"] }} props
 */
export function OtherDevice({ title, path, note, words = SHARING_WORDS, copyLabels }) {
  const link = sharedAddress(path);
  return h(
    "div",
    { class: "other-device" },
    !isLoopback(link) && h(QrCode, { text: link, label: words.qrCode }),
    h(
      "div",
      null,
      h(Copyable, { title, text: link, rows: 3, labels: copyLabels }),
      h("small", null, note),
      h(OnlyHere, { link, words }),
    ),
  );
}
