import type { Advice, Frame, GameInfo } from "../messages.generated";
import type { FunctionComponent } from "../vendor/preact";

/** Decides on moves, if any, once every earlier click has been answered. */
export type Intent = (latest: Frame) => string | undefined;

/** What a board may need of the table that it stands on. */
export type Sitting = {
  /** The options that were given. */
  options: Record<string, string>;
  /** Whether people have played it all, with no undo, hint or export. */
  isUnaided: boolean;
  /** From the first move until now, or until the last. */
  milliseconds: () => number;
  /** A hint for the position that is shown. */
  advise: () => Promise<Advice>;
  /** Starts another game with the same players, and the same options unless others are given. */
  playAgain: (options?: Record<string, string>) => void;
};

export type BoardProps = {
  frame: Frame;
  seats: string[];
  /** The moves of the latest turn, up to this frame. */
  lastTurn: string[];
  /** Whether a person may move in this frame. */
  playable: boolean;
  /** Queues a click or a key. */
  input: (intent: Intent) => void;
  /** Whether it stands in a game, and is not only a preview. */
  isInPlay?: boolean;
  /** A table has one. A room gives no hints, and keeps its own time. */
  sitting?: Sitting;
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
  /** Screens that teach the game, each at `/GAME/NAME/…`, with a link on the home page. */
  screens?: Record<string, FunctionComponent<{ path: string[] }>>;
  /** Well-known options, by name, for the home page. */
  variants?: Record<string, Record<string, string>>;
};

export type Game = GameInfo & GamePage;
