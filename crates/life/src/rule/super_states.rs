//! Golly's Super rules, which add 24 states of marks, trails and labels to a two-state rule. Odd states are alive.

pub(crate) const LAST_STATE: u8 = 25;
/// It never changes, and kills what it touches.
pub(crate) const WALL: u8 = 6;

/// Sets of states, with a bit for each.
const ALIVE: u32 = 0x2AA_AAAA;
const WITH_TRAILS: u32 = 1 << 9 | 1 << 11;
const WITHOUT_TRAILS: u32 = ALIVE >> 13 << 13;

/// `near` is the set of the neighbours' states, and `lives` is what the two-state rule says.
pub(super) fn next_state(state: u8, near: u32, lives: bool) -> u8 {
    let (touches, is_alive) = (|state: u8| near >> state & 1 == 1, state % 2 == 1);
    let lives = lives && !(is_alive && touches(WALL));
    match state {
        WALL => WALL,
        7 | 8 | 13.. if touches(WALL) => 0,
        _ if lives && is_alive => state,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(near & ALIVE),
        5 => 4,
        ..13 if is_alive => state + 1,
        _ if is_alive || state == 14 => 0,
        16 if near & ALIVE != 0 || touches(14) => 14,
        18 if touches(22) => 22,
        20 | 22 if touches(state - 2) => state - 2,
        24 if near & ALIVE != 0 || touches(14) || touches(18) => 18,
        _ => state,
    }
}

/// A cell takes its parents' colour if they agree. Marked cells (3) let a colour without trails through, and boundary
/// cells (7) one with.
fn newborn(parents: u32) -> u8 {
    let only = |ignored: u32, colours: u32| {
        Some(parents & !ignored).filter(|rest| rest.is_power_of_two() && rest & colours != 0)
    };
    match only(1 << 3, WITHOUT_TRAILS).or(only(1 << 7, WITH_TRAILS)) {
        Some(colour) => colour.ilog2() as u8,
        None if parents != 0 && parents & !(WITHOUT_TRAILS | 1 << 7) == 0 => 13,
        None => 1,
    }
}
