//! Who meets whom in a tournament.

use std::cmp::Reverse;

use quadrille_core::text::counted;
use quadrille_core::{Result, refuse};

const MAX_ENTRANTS: usize = 256;
const MAX_HEATS: u128 = 100_000;
/// A knockout heat that is still tied after this many extra rotations goes to the better seed.
const MAX_TIEBREAKS: usize = 20;

/// Who meets whom. Bots are seeded in the order given.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Every set of bots that can fill the seats plays.
    #[default]
    RoundRobin,
    /// Only the sets that include the first bot play.
    Gauntlet,
    /// A round robin within each group, and then a knockout.
    Groups {
        /// The maximum size of a group. It is exceeded if some groups would otherwise be too small to fill the seats.
        size: usize,
        /// How many bots advance from each group.
        advance: usize,
    },
    /// The best bots of each heat go on to the next stage, until one is left. The best seeds get any byes.
    Knockout,
}

/// Bots that play each other, one for each seat.
#[derive(Clone)]
pub(super) struct Heat {
    pub(super) stage: String,
    pub(super) bots: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    OneRotation,
}

/// Plays some heats, and returns the points of each bot in each heat, or `None` if the tournament must stop.
pub(super) type Play<'a> = &'a mut dyn FnMut(&[Heat], Extent) -> Option<Vec<Vec<u64>>>;

impl Format {
    pub(super) fn check(self, entrants: usize, seats: usize) -> Result<()> {
        if entrants < seats || (seats == 1 && entrants > 1) {
            let more = if seats == 1 { "" } else { " or more" };
            refuse!(
                "this game has {}, so it needs {}{more}, not {entrants}",
                counted(seats, "seat"),
                counted(seats, "bot")
            );
        }
        if entrants > MAX_ENTRANTS {
            refuse!("{entrants} bots are over the limit of {MAX_ENTRANTS}");
        }
        let heats = match self {
            Self::RoundRobin => binomial(entrants, seats),
            Self::Gauntlet => binomial(entrants - 1, seats - 1),
            _ if seats == 1 => refuse!("a game for one has no groups and no knockout"),
            Self::Groups { size, .. } if size < seats => refuse!("a group of {size} cannot fill {seats} seats"),
            Self::Groups { size, advance } => {
                let groups = groups_of(entrants, seats, size);
                let smallest = entrants / groups.len();
                if !(1..=smallest).contains(&advance) {
                    refuse!("from 1 to {smallest} can advance from groups of this size, not {advance}");
                }
                if (2..seats).contains(&(advance * groups.len())) {
                    refuse!("only {} would advance from the groups, and a final needs {seats}", advance * groups.len());
                }
                groups.iter().map(|group| binomial(group.len(), seats)).sum()
            }
            Self::Knockout => 0,
        };
        if heats > MAX_HEATS {
            refuse!("these bots can meet in {heats} ways, which is over the limit of {MAX_HEATS}; try groups");
        }
        Ok(())
    }

    /// Plays every stage with `play`. Returns the champion, if this format has one and was played to its end.
    pub(super) fn play_stages(self, entrants: usize, seats: usize, play: Play<'_>) -> Option<usize> {
        let all: Vec<_> = (0..entrants).collect();
        let heats = match self {
            Self::RoundRobin => heats("Round robin", sets_of(&all, seats)),
            Self::Gauntlet => {
                heats("Gauntlet", sets_of(&all[1..], seats - 1).into_iter().map(|rest| [vec![0], rest].concat()))
            }
            Self::Groups { size, advance } => {
                return knockout(qualify(entrants, seats, (size, advance), play)?, seats, play);
            }
            Self::Knockout => return knockout(all, seats, play),
        };
        play(&heats, Extent::Whole).and(None)
    }
}

fn heats(stage: &str, sets: impl IntoIterator<Item = Vec<usize>>) -> Vec<Heat> {
    sets.into_iter().map(|bots| Heat { stage: stage.to_owned(), bots }).collect()
}

fn binomial(count: usize, size: usize) -> u128 {
    (0..size).fold(1, |ways, taken| ways * (count - taken) as u128 / (taken + 1) as u128)
}

fn sets_of(bots: &[usize], size: usize) -> Vec<Vec<usize>> {
    let Some(rest) = size.checked_sub(1) else { return vec![Vec::new()] };
    let with_first = |first: usize| {
        sets_of(&bots[first + 1..], rest).into_iter().map(move |set| [&bots[first..=first], &set].concat())
    };
    (0..bots.len().saturating_sub(rest)).flat_map(with_first).collect()
}

/// Deals the bots out in snake order (1, 2, 3, 3, 2, 1 and so on), so that the piles are about equally strong.
fn snake_deal(bots: &[usize], piles: usize) -> Vec<Vec<usize>> {
    let mut dealt = vec![Vec::new(); piles];
    bots.iter().zip((0..piles).chain((0..piles).rev()).cycle()).for_each(|(&bot, pile)| dealt[pile].push(bot));
    dealt
}

fn groups_of(entrants: usize, seats: usize, size: usize) -> Vec<Vec<usize>> {
    snake_deal(&(0..entrants).collect::<Vec<_>>(), entrants.div_ceil(size).min(entrants / seats))
}

/// Plays the groups, and returns their winners, then their runners-up, and so on. A tie goes to the better seed.
fn qualify(entrants: usize, seats: usize, (size, advance): (usize, usize), play: Play<'_>) -> Option<Vec<usize>> {
    let mut groups = groups_of(entrants, seats, size);
    let heats_of = |(number, group): (usize, &Vec<usize>)| heats(&format!("Group {number}"), sets_of(group, seats));
    let heats: Vec<_> = (1..).zip(&groups).flat_map(heats_of).collect();
    let mut totals = vec![0; entrants];
    for (heat, points) in heats.iter().zip(play(&heats, Extent::Whole)?) {
        heat.bots.iter().zip(points).for_each(|(&bot, points)| totals[bot] += points);
    }
    groups.iter_mut().for_each(|group| group.sort_by_key(|&bot| Reverse(totals[bot])));
    Some((0..advance).flat_map(|rank| groups.iter().map(move |group| group[rank])).collect())
}

/// Each stage knocks out just enough bots to leave a power of `seats`, so that the later stages need no byes.
fn knockout(mut field: Vec<usize>, seats: usize, play: Play<'_>) -> Option<usize> {
    while field.len() > 1 {
        let mut surplus = field.len() - seats.pow((field.len() - 1).ilog(seats));
        let count = surplus.div_ceil(seats - 1).min(field.len() / seats);
        let stage = if field.len() == seats { "Final".to_owned() } else { format!("Last {}", field.len()) };
        let heats = heats(&stage, snake_deal(&field[field.len() - count * seats..], count));
        for (heat, points) in heats.iter().zip(play(&heats, Extent::Whole)?) {
            let losers = losers(heat, points, surplus.min(seats - 1), play)?;
            surplus -= losers.len();
            field.retain(|bot| !losers.contains(bot));
        }
    }
    field.pop()
}

fn losers(heat: &Heat, points: Vec<u64>, count: usize, play: Play<'_>) -> Option<Vec<usize>> {
    // Results are compared in order, so a tiebreak only separates bots that were tied before it.
    let mut records: Vec<_> = points.into_iter().map(|points| vec![points]).collect();
    let (mut order, cut): (Vec<_>, _) = ((0..heat.bots.len()).collect(), heat.bots.len() - count);
    loop {
        order.sort_by_key(|&index| Reverse(&records[index]));
        if records[order[cut - 1]] != records[order[cut]] || records[0].len() > MAX_TIEBREAKS {
            return Some(order[cut..].iter().map(|&index| heat.bots[index]).collect());
        }
        let extra = play(std::slice::from_ref(heat), Extent::OneRotation)?.concat();
        records.iter_mut().zip(extra).for_each(|(record, points)| record.push(points));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heats and the champion, when each bot always gets these points.
    fn outcome(format: Format, seats: usize, points: &[u64]) -> (Vec<String>, Option<usize>) {
        let mut played = Vec::new();
        let champion = format.play_stages(points.len(), seats, &mut |heats, _| {
            assert!(heats.iter().all(|heat| heat.bots.len() == seats));
            played.extend(heats.iter().map(|heat| format!("{} {:?}", heat.stage, heat.bots)));
            Some(heats.iter().map(|heat| heat.bots.iter().map(|&bot| points[bot]).collect()).collect())
        });
        (played, champion)
    }

    #[test]
    fn each_format_has_its_heats() {
        assert_eq!(outcome(Format::RoundRobin, 3, &[0; 5]).0.len(), 10);
        assert_eq!(outcome(Format::Gauntlet, 2, &[0; 3]).0, ["Gauntlet [0, 1]", "Gauntlet [0, 2]"]);
        let (heats, champion) = outcome(Format::Knockout, 2, &[1, 2, 3, 4, 9]);
        assert_eq!(heats, ["Last 5 [3, 4]", "Last 4 [0, 4]", "Last 4 [1, 2]", "Final [2, 4]"]);
        assert_eq!(champion, Some(4));
        let (heats, champion) = outcome(Format::Groups { size: 3, advance: 1 }, 2, &[1, 2, 7, 9, 5, 6]);
        assert_eq!([&heats[0], &heats[5], &heats[6]], ["Group 1 [0, 3]", "Group 2 [2, 5]", "Final [3, 2]"]);
        assert_eq!(champion, Some(3));
    }

    #[test]
    fn a_heat_that_stays_level_goes_to_the_better_seed() {
        let (heats, champion) = outcome(Format::Knockout, 2, &[1, 1]);
        assert_eq!((heats.len(), champion), (1 + MAX_TIEBREAKS, Some(0)));
    }

    #[test]
    fn the_best_bot_wins_any_field_that_is_allowed() {
        for (seats, entrants) in (2..=6).flat_map(|seats| (seats..40).map(move |entrants| (seats, entrants))) {
            let points: Vec<_> = (0..entrants as u64).map(|bot| bot * 17 % 41).collect();
            let best = (0..entrants).max_by_key(|&bot| points[bot]);
            let groups = [(4, 2), (6, 1), (7, 3)].map(|(size, advance)| Format::Groups { size, advance });
            let allowed = groups.into_iter().filter(|format| format.check(entrants, seats).is_ok());
            for format in allowed.chain([Format::Knockout]) {
                assert_eq!(outcome(format, seats, &points).1, best, "{format:?}, {seats} seats, {entrants} bots");
            }
        }
    }
}
