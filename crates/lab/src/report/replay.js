// Plays a report's games. `replay.rs` describes the films.

/** @typedef {{ seats: string[], frames: [caption: string, scores: number[], count: number, changes: number[]][] }} Reel */

/** @type {{ pieces: string[], reels: Reel[] }} */
const films = JSON.parse(document.getElementById("films")?.textContent ?? "");

/** @type {(reel: Reel, place: number) => string} */
function pictureAt({ frames }, place) {
  /** @type {number[]} */
  const shown = [];
  for (const [, , , changes] of frames.slice(0, place + 1)) {
    for (let at = 0; at < changes.length; at += 2) shown[changes[at] ?? 0] = changes[at + 1] ?? 0;
  }
  const pieces = shown.slice(0, frames[place]?.[2]).map((number) => films.pieces[number]);
  return pieces.join("");
}

/** @type {(figure: Element, reel: Reel) => void} */
function wire(figure, reel) {
  const [screen, now, play] = [".screen", ".now", ".play"].map((part) => figure.querySelector(part));
  const slider = figure.querySelector("input");
  if (!screen || !now || !play || !slider) return;
  const last = reel.frames.length - 1;
  let timer = 0;

  const show = (place = slider.valueAsNumber) => {
    slider.valueAsNumber = place;
    const [caption = "", scores = []] = reel.frames[slider.valueAsNumber] ?? [];
    screen.innerHTML = pictureAt(reel, slider.valueAsNumber);
    now.textContent = [caption, ...reel.seats.map((seat, index) => `${seat} ${scores[index]}`)].join(" · ");
    slider.ariaValueText = caption;
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  };
  /** @param {number} moves */
  const step = (moves) => {
    pause();
    show(slider.valueAsNumber + moves);
  };

  slider.addEventListener("input", () => step(0));
  for (const button of figure.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(Number(button.getAttribute("data-step"))));
  }
  play.addEventListener("click", () => {
    if (timer) return pause();
    show(slider.valueAsNumber % last || 0);
    play.textContent = "Pause";
    // A game takes about half a minute, within reason.
    const beat = Math.min(700, Math.max(60, 30_000 / last));
    timer = setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause()), beat);
  });
  show();
}

for (const [index, figure] of document.querySelectorAll(".replay").entries()) {
  const reel = films.reels[index];
  if (reel) wire(figure, reel);
}
