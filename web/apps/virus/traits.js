// The eight traits of a virus, as a form. The server says what each costs.

import { button, Slider } from "../../parts/controls.js";
import { useId } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";

/** @import { ComponentChildren } from "../../vendor/preact" */
/** @import { Design, DesignerConfig } from "./messages.generated" */

const [DIE_SIDES, MAX_LIFESPAN, SHAPE_SIDE] = [8, 16, 5];

/** @param {{ title: string, help: string, price: number | undefined, children?: ComponentChildren }} props */
function Trait({ title, help, price, children }) {
  const id = useId();
  return h(
    "div",
    { class: "trait", role: "group", "aria-labelledby": id },
    h("strong", { id }, title),
    h("span", { class: "price" }, `costs ${price ?? "…"}`),
    h("small", null, help),
    children,
  );
}

/**
 * @param {{ design: Design, config: DesignerConfig, prices: Record<string, number>, onChange: (design: Design) => void }} props
 */
export function Traits({ design, config, prices, onChange }) {
  const [first, last] = design.breeding;
  /** @param {Partial<Design>} change */
  const set = (change) => onChange({ ...design, ...change });

  /** @type {(trait: "birth" | "survival", each: number[]) => ComponentChildren} */
  const counts = (trait, each) => {
    const toggle = (/** @type {number} */ count) => {
      const isOn = design[trait].includes(count);
      const onClick = () =>
        set({ [trait]: isOn ? design[trait].filter((other) => other !== count) : [...design[trait], count].sort() });
      const more = {
        "aria-pressed": isOn,
        "aria-label": `${trait} on ${count}`,
        title: `Costs ${each[count]}`,
        disabled: trait === "birth" && count === 0,
      };
      return button(count, onClick, more);
    };
    return h("div", { class: "counts" }, [...each.keys()].map(toggle));
  };
  /**
   * @type {(trait: "aggressiveness" | "reproduction" | "ageing", title: string, min: number, help: string) =>
   *   ComponentChildren}
   */
  const chance = (trait, title, min, help) =>
    h(
      Trait,
      { title, price: prices[trait], help: `${help}: ${design[trait]} in ${DIE_SIDES}.` },
      h(Slider, {
        label: title,
        value: design[trait],
        range: [min, DIE_SIDES],
        onSlide: (value) => set({ [trait]: value }),
      }),
    );
  /** @param {number} lifespan */
  const setLifespan = (lifespan) =>
    set({
      lifespan,
      breeding: [Math.min(first, lifespan), last === design.lifespan ? lifespan : Math.min(last, lifespan)],
    });
  /** @type {(x: number, y: number) => ComponentChildren} */
  const cell = (x, y) => {
    const isOn = design.shape[y]?.[x] === "O";
    const flipped = design.shape.map((row, at) =>
      at === y ? row.slice(0, x) + (isOn ? "." : "O") + row.slice(x + 1) : row,
    );
    return button("", () => set({ shape: flipped }), {
      "aria-pressed": isOn,
      "aria-label": `Row ${y + 1}, column ${x + 1}`,
    });
  };

  return h(
    "div",
    { class: "traits" },
    h(
      Trait,
      { title: "Birth", price: prices.birth, help: "It claims places with so many breeders around." },
      counts("birth", config.birth_prices),
    ),
    h(
      Trait,
      { title: "Survival", price: prices.survival, help: "A cell lives on with so many of its own around." },
      counts("survival", config.survival_prices),
    ),
    chance("reproduction", "Speed of reproduction", 1, "Its chance to take an empty place"),
    chance("aggressiveness", "Aggressiveness", 0, "Its chance to take an enemy's cell"),
    chance("ageing", "Speed of ageing", 1, "A cell's chance to grow older"),
    h(
      Trait,
      { title: "Lifespan", price: prices.lifespan, help: `A cell is born aged 1, and dies past ${design.lifespan}.` },
      h(Slider, { label: "Lifespan", value: design.lifespan, range: [1, MAX_LIFESPAN], onSlide: setLifespan }),
    ),
    h(
      Trait,
      { title: "Breeding ages", price: prices.breeding, help: `A cell breeds from age ${first} to age ${last}.` },
      h(Slider, {
        label: "First breeding age",
        value: first,
        range: [1, design.lifespan],
        onSlide: (age) => set({ breeding: [age, Math.max(age, last)] }),
      }),
      h(Slider, {
        label: "Last breeding age",
        value: last,
        range: [1, design.lifespan],
        onSlide: (age) => set({ breeding: [Math.min(age, first), age] }),
      }),
    ),
    h(
      Trait,
      { title: "Starting shape", price: prices.shape, help: "It is turned and placed at random." },
      h(
        "div",
        { class: "shape" },
        Array.from({ length: SHAPE_SIDE * SHAPE_SIDE }, (_, at) => cell(at % SHAPE_SIDE, Math.floor(at / SHAPE_SIDE))),
      ),
    ),
  );
}
