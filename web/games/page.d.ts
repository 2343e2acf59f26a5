import type { Frame, GameInfo } from "../messages.generated";
import type { FunctionComponent } from "../vendor/preact";

/** Decides on moves, if any, once every earlier click has been answered. */
export type Intent = (latest: Frame) => string | undefined;

export type BoardProps = {
  frame: Frame;
  seats: string[];
  /** The moves of the latest turn, up to this frame. */
  lastTurn: string[];
  /** Whether a person may move in this frame. */
  playable: boolean;
  /** Queues a click or a key. */
  input: (intent: Intent) => void;
};

/** All that the app needs to show a game. */
export type GamePage = {
  /** The board, which fills the width that it is given. A board with tools puts them beside itself, in a `.tools`. */
  Board: FunctionComponent<BoardProps>;
  /** A small picture for the home page. */
  Emblem: FunctionComponent;
  Rules: FunctionComponent;
  /** A CSS colour for each seat. */
  seatColours: string[];
};

export type Game = GameInfo & GamePage;
