// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type Ask = "player" | "up_to_three_players" | "two_spaces";

export type Contents = {
/**
 * Its name.
 */
mountain: string | null, holders: Array<number>, fences: Array<number>,
/**
 * What it yields, while it is full.
 */
mine: Currency | null,
/**
 * Tolls, strengths, stores and intents, in words.
 */
notes: Array<string>, };

export type Currency = "Fence" | "Fencehop" | "Movie" | "Point";

export type Figure = { name: string,
/**
 * The name as it goes in an action.
 */
word: string, mark: string, standing: Standing, at: string, fences: number, fencehops: number, movies: number, points: number, vertokens: number, has_moved: boolean, };

export type Group = "go" | "space" | "turn" | "grant" | "trade";

export type LogView = { title: string,
/**
 * It grows with each line.
 */
version: number, is_keeper: boolean,
/**
 * The names that the caller holds, and those that others hold.
 */
mine: Array<string>, taken: Array<string>, scene: Scene,
/**
 * This week's, the latest first.
 */
events: Array<string>, wins: Array<string>, };

export type Offer = { label: string,
/**
 * Whole, unless it `asks` for more words.
 */
action: string, asks: Ask | null, group: Group,
/**
 * The space that it is about.
 */
at: string | null, price: string | null, is_weekly: boolean,
/**
 * Why it cannot be done.
 */
fault: string | null, };

export type Opened = { id: string, };

export type Route = { moves: number,
/**
 * The weeks that it reaches into, from this one.
 */
weeks: number, arrives: string, movies: number, fencehops: number,
/**
 * As they would stand in the log.
 */
lines: Array<string>,
/**
 * The digits of each location that is moved to.
 */
path: Array<string>, };

export type Routes = { quickest: Route, cheapest: Route, };

export type Scene = { widths: Array<number>, wraps: Array<boolean>, win: number, has_points: boolean,
/**
 * The date, and what is coming.
 */
heading: string,
/**
 * All who are named anywhere. The numbers elsewhere are places in this list.
 */
people: Array<Figure>,
/**
 * Those that have anything on them but players, by the digits of their location.
 */
spaces: { [key in string]: Contents },
/**
 * Whom the offers are for.
 */
actor: number | null, offers: Array<Offer>, };

export type Standing = "active" | "inactive" | "outside";
