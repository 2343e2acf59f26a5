import { h } from "../vendor/preact.js";

/**
 * A menu of who plays one seat: a person, or one of the game's bots.
 * @param {{ seat: string, player: string | null, opponents: import("../messages.generated").Opponent[],
 *   onChange: (player: string | null) => void }} props
 */
export function PlayerChoice({ seat, player, opponents, onChange }) {
  const isNamed = player === null || opponents.some(({ bot }) => bot === player);
  return h(
    "select",
    {
      "aria-label": `Who plays ${seat}`,
      value: player ?? "",
      onChange: (event) => onChange(/** @type {HTMLSelectElement} */ (event.currentTarget).value || null),
    },
    h("option", { value: "" }, "Person"),
    opponents.map(({ label, bot }) => h("option", { value: bot }, `${label} bot`)),
    !isNamed && h("option", { value: player }, player),
  );
}

/** @param {{ colour: string | undefined }} props */
export const Swatch = ({ colour }) => h("span", { class: "swatch", style: { background: colour } });
