import { button } from "../../parts/controls.js";
import { Dialog } from "../../parts/dialog.js";
import { useRequest } from "../../parts/requests.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { getChild } from "./api.js";
import { Bar, Problem } from "./frame.js";
import { language, words } from "./language.js";
import { caption, PICTURE_COUNT, picture } from "./pictures.js";

/** @param {import("./frame.js").ScreenProps} props */
export function GalleryPage({ path: [id = ""], onSwitch }) {
  const [{ value: child, error }, text] = [useRequest(() => getChild(id), [id, language()]), words()];
  const [shown, show] = useState("");
  /** @param {string | undefined} name */
  const frame = (name) =>
    name
      ? button(picture(name, caption(name)), () => show(name), { class: "picture-frame" })
      : h("div", { class: "picture-frame vacant", role: "img", "aria-label": text.notYetWon }, "?");
  return [
    h(Bar, { title: text.gallery, onSwitch }),
    h(Problem, { error }),
    child && [
      h(
        "p",
        { class: "calculator-lead" },
        h("bdi", null, child.name),
        ` · ${text.won(child.gallery.length, PICTURE_COUNT)}`,
      ),
      h(
        "div",
        { class: "picture-wall" },
        Array.from({ length: PICTURE_COUNT }, (_, at) => frame(child.gallery[at])),
      ),
    ],
    shown && h(Dialog, { title: caption(shown), closeLabel: text.close, onClose: () => show("") }, picture(shown)),
  ];
}
