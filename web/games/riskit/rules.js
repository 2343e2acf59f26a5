import { figure } from "../../parts/diagram.js";
import { keyList } from "../../parts/keys.js";
import { h } from "../../vendor/preact.js";
import { diagram } from "./cell.js";

export const Rules = () =>
  h(
    "div",
    null,
    h(
      "p",
      null,
      "Be the last player left. Pink, Cyan, Yellow and Green each start with one square, and the rest are neutral.",
    ),
    h("h2", null, "A turn"),
    h(
      "ol",
      null,
      h("li", null, "Each of your squares gains a unit."),
      h(
        "li",
        null,
        "You attack once, from a stack of two or more, into a square beside it that is not yours. You may not pass.",
      ),
    ),
    h("h2", null, "A battle"),
    h(
      "p",
      null,
      "Each stack rolls a die for each of its units. The dice run from 0 to 9, and the stack scores their sum, but a single 0 makes it score nothing. So the best stack has nine or ten units, and a huge one nearly always fails.",
    ),
    figure(
      "The attacker scores more: half the stack moves in, and the defenders are gone.",
      diagram("P7 C3"),
      diagram("P4 P3"),
    ),
    figure("The attacker ties or scores less: the stack drops to one unit.", diagram("P7 C3"), diagram("P1 C3")),
    h("h2", null, "Surrender"),
    h(
      "p",
      null,
      "Attack a player when you have more than two and a half times their units, counting the whole board, and they surrender with no roll. All their squares become yours, with one unit on each. Whoever wins the first surrender usually wins the game.",
    ),
    h("h2", null, "Maps"),
    h(
      "p",
      null,
      "For any player you can see their units, each stack's expected roll, or the best roll that they can bring on each square at their border.",
    ),
    h(
      "p",
      null,
      "The dice, the board and surrender are the author's. He did not publish the rest, so it is reconstructed from his results, and each part is an option.",
    ),
    keyList([
      ["Enter", "Choose a stack, and then its target"],
      ["Escape", "Choose again"],
    ]),
  );
