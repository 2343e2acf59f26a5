import { h } from "../vendor/preact.js";
import { useRequest } from "./requests.js";

/** The standard asks for a light margin of four modules. */
const BORDER = 4;

/** It is dark on light in both themes, since many cameras read no other. @param {{ text: string, label: string }} props */
export function QrCode({ text, label }) {
  const { value: { size = 1, data = [] } = {} } = useRequest(
    async () => (await import("../vendor/uqr.js")).encode(text, { ecc: "M", border: BORDER }),
    [text],
  );
  const d = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return h(
    "svg",
    { class: "qr-code", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label },
    h("path", { d }),
  );
}
