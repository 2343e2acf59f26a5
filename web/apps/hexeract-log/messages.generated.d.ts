// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Ask = "player" | "up_to_three_players" | "two_spaces";

export type Contents = {
/**
 * The mountain's name, if there is a mountain.
 */
mountain: string | null, holders: Array<number>, fences: Array<number>,
/**
 * What the mine yields, if there is one and it is full.
 */
mine: Currency | null,
/**
 * Tolls, strengths, stores and intents, in words.
 */
notes: Array<string>, };

export type Currency = "Fence" | "Fencehop" | "Movie" | "Point";

export type Entry = {
/**
 * The number of its line, from 1.
 */
line: number, text: string, is_struck: boolean,
/**
 * Why its action fails.
 */
failure: string | null, };

export type EntryList = {
/**
 * The latest entries, latest first.
 */
entries: Array<Entry>,
/**
 * With `ask_first`, which other actions the change would make fail. If this is set, nothing was changed.
 */
warning: string | null, };

export type Group = "go" | "space" | "turn" | "grant" | "trade";

export type LogId = { id: string, };

export type LogView = { title: string,
/**
 * Increases with each change to the log.
 */
version: number, is_keeper: boolean,
/**
 * The names that the caller holds, and those that others hold.
 */
mine: Array<string>, taken: Array<string>, scene: Scene,
/**
 * This week's events, latest first.
 */
events: Array<string>, wins: Array<string>,
/**
 * With `ask_first`, what the line would destroy. If this is set, the line was not written.
 */
warning: string | null, };

export type Offer = { label: string,
/**
 * The action's text. If `asks` is set, the page must append the missing words.
 */
action: string, asks: Ask | null, group: Group,
/**
 * The space that the action applies to.
 */
at: string | null, price: string | null, is_weekly: boolean,
/**
 * Why the action is not allowed now.
 */
fault: string | null, };

export type PersonView = { name: string,
/**
 * The name as written in an action, with quotes if it needs them.
 */
word: string, mark: string, standing: Standing, at: string, fences: number, fencehops: number, movies: number, points: number, vertokens: number, has_moved: boolean, };

export type Route = { moves: number,
/**
 * The number of calendar weeks that the route spans, counting the current one.
 */
weeks: number, arrives: string, movies: number, fencehops: number,
/**
 * The route's actions, as log lines.
 */
lines: Array<string>,
/**
 * The digits of each location that the player moves to.
 */
path: Array<string>, };

export type Routes = { quickest: Route, cheapest: Route, };

export type Scene = { widths: Array<number>, wraps: Array<boolean>, win: number, has_points: boolean,
/**
 * The variants in force, as in `gates=yes`.
 */
variants: Array<string>,
/**
 * A game's time limit. A log has none.
 */
weeks: number | null,
/**
 * The date and the next scheduled events.
 */
heading: string,
/**
 * Everyone who is named anywhere. Other fields refer to people by index into this list.
 */
people: Array<PersonView>,
/**
 * The spaces that hold anything besides players, keyed by the digits of their location.
 */
spaces: { [key in string]: Contents },
/**
 * The player that the offers are for.
 */
actor: number | null, offers: Array<Offer>, };

export type Standing = "active" | "inactive" | "outside";
