// Replays the games in a report. `replay.rs` describes the data.

/** @typedef {[caption: string, scores: number[], count: number, changes: number[]]} Frame */
/** @typedef {{ seats: string[], frames: Frame[] }} Replay */

/** @type {{ fragments: string[], replays: Replay[] }} */
const data = JSON.parse(document.getElementById("replay-data")?.textContent ?? "");

/** @type {(replay: Replay, frame: number) => string} */
function pictureAt({ frames }, frame) {
  /** @type {number[]} */
  const shown = [];
  for (const [, , , changes] of frames.slice(0, frame + 1)) {
    for (let at = 0; at < changes.length; at += 2) shown[changes[at] ?? 0] = changes[at + 1] ?? 0;
  }
  const fragments = shown.slice(0, frames[frame]?.[2]).map((number) => data.fragments[number]);
  return fragments.join("");
}

/** @type {(figure: Element, replay: Replay) => void} */
function setUpControls(figure, replay) {
  const [screen, status, play] = [".screen", ".status", ".play"].map((part) => figure.querySelector(part));
  const slider = figure.querySelector("input");
  if (!screen || !status || !play || !slider) return;
  const last = replay.frames.length - 1;
  let timer = 0;

  const show = (frame = slider.valueAsNumber) => {
    slider.valueAsNumber = frame;
    const [caption = "", scores = []] = replay.frames[slider.valueAsNumber] ?? [];
    screen.innerHTML = pictureAt(replay, slider.valueAsNumber);
    status.textContent = [caption, ...replay.seats.map((seat, index) => `${seat} ${scores[index]}`)].join(" · ");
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
    // Aim at 30 seconds for the whole game, with 60 to 700 ms for each frame.
    const delay = Math.min(700, Math.max(60, 30_000 / last));
    timer = setInterval(() => (slider.valueAsNumber < last ? show(slider.valueAsNumber + 1) : pause()), delay);
  });
  show();
}

for (const [index, figure] of document.querySelectorAll(".replay").entries()) {
  const replay = data.replays[index];
  if (replay) setUpControls(figure, replay);
}
