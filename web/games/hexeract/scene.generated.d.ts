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

export type Group = "go" | "space" | "turn" | "grant" | "trade";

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
