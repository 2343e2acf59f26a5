import { h } from "../../vendor/preact.js";
import { words } from "./language.js";
import { caption, picture } from "./pictures.js";

/**
 * A framed picture behind a curtain. `lifted` runs from 0 (closed) to 1 (open).
 * @param {{ name: string, lifted: number }} props
 */
export function Curtained({ name, lifted }) {
  const alt = lifted < 1 ? words().curtain(Math.round(lifted * 100)) : caption(name);
  return h(
    "div",
    { class: "picture-frame", key: name },
    picture(name, alt),
    h("div", { class: "curtain", style: { "--lifted": lifted } }),
  );
}
