import type { Advice, Frame, GameInfo } from "../messages.generated";
import type { FunctionComponent } from "../vendor/preact";

/** Turns a click or a key into moves, if any. It is called once the server has answered all earlier input. */
export type Intent = (latest: Frame) => string | undefined;

/** What a board can ask of the table (the local game) that it is shown in. */
export type TableContext = {
  /** The options that were given. */
  options: Record<string, string>;
  /** Whether this person created the table. */
  isMine: boolean;
  /** Whether only people have played, with no undo, hint or export. */
  isUnaided: boolean;
  /** The time from the first move until now, or until the last move of a finished game. */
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
  /** The seat of the one person who is playing at this screen, if there is just one. */
  viewer?: number | null;
  /** Whether the board is in a real game, as opposed to a preview. */
  isInPlay?: boolean;
  /** Only a table provides this. A room gives no hints, and has its own clocks. */
  tableContext?: TableContext;
  /** Draws the rest of the screen again. A board calls it when its `suspense` ends. */
  onReveal?: () => void;
};

/** The frame is that of the game in which the rules are shown, if any, so that they can follow its options. */
export type RulesProps = { frame?: Frame; options?: Record<string, string> };

/** All that the app needs to show a game. */
export type GamePage = {
  /** The board, which fills the width that it is given. A board with tools puts them beside itself, in a `.tools`. */
  Board: FunctionComponent<BoardProps>;
  /** A small picture for the home page. */
  Emblem: FunctionComponent;
  Rules: FunctionComponent<RulesProps>;
  /** A move as people should read it, if its notation will not do. */
  describeMove?: (move: string) => string;
  /** While the board has yet to show how this frame's game ended: what to say in place of the result and the scores. */
  suspense?: (frame: Frame) => string | undefined;
  /** Whether the scores say only who has won, and are left out. */
  hidesScores?: (frame: Frame) => boolean;
  /** A CSS colour for each seat. */
  seatColours: string[];
  /** The number of the round that a frame is in, if the game's rounds are not simply one turn for each seat. */
  roundOf?: (frame: Frame) => number | undefined;
  /** Screens that teach the game, each at `/GAME/NAME/…`, with a link on the home page. */
  screens?: Record<string, FunctionComponent<{ path: string[] }>>;
  /** Whether the workshop has a rule file of the same name, to start from. */
  hasTemplate?: boolean;
  /** Well-known options, by name, for the home page. */
  variants?: Record<string, Record<string, string>>;
};

export type Game = GameInfo & GamePage;
