//! A bot that always picks one virus, and one that mixes the ready-made ones so that no pick counters it.

use quadrille_core::game::{OptionSpec, Random, Seat};
use quadrille_core::search::{Bot, BotKind, Budget, Thinking};

use super::Virus;
use super::ready::ready_made;
use super::rules::{Rules, View};

const ROUNDS_OF_REPLIES: usize = 2000;

struct Pick(Virus);

pub(super) fn pick() -> BotKind<Rules> {
    let options = vec![OptionSpec::text("virus", "A ready-made virus's name, or any virus as one word")];
    BotKind::new("pick", "Always picks the same virus", options, |settings| {
        Ok(Box::new(Pick(settings.read_text("virus", str::parse)?.unwrap_or(ready_made()[0]))))
    })
}

impl Bot<Rules> for Pick {
    fn plan(&mut self, _: &Rules, _: &View, _: Seat, _: &mut Thinking) -> Vec<Virus> {
        vec![self.0]
    }
}

struct Strong(Budget);

pub(super) fn strong() -> BotKind<Rules> {
    let help = "Tries the ready-made viruses against each other, and picks from the mix that is hardest to counter";
    BotKind::new("strong", help, Budget::options(300), |settings| Ok(Box::new(Strong(Budget::read(settings)?))))
}

impl Bot<Rules> for Strong {
    fn plan(&mut self, rules: &Rules, _: &View, _: Seat, thinking: &mut Thinking) -> Vec<Virus> {
        let (meter, viruses) = (self.0.start(thinking), ready_made());
        let count = viruses.len();
        // The wins and fights of one virus among rivals that are all another. Each starts from a fair share.
        let mut table = vec![vec![(0.5 / rules.players as f64, 0.5); count]; count];
        let pairs = (1..count).flat_map(|gap| (0..count).map(move |one| (one, (one + gap) % count)));
        for (one, other) in pairs.cycle() {
            if meter.is_spent(thinking) {
                break;
            }
            let mut colonies = vec![viruses[other]; rules.players];
            colonies[0] = viruses[one];
            let winner = rules.dish.fight(&colonies, thinking.rng.bits() as u32, |_| ()).winners().sole();
            let mut note = |row: usize, column: usize, seat| {
                let (wins, fights) = &mut table[row][column];
                (*wins, *fights) = (*wins + f64::from(winner == Some(seat)), *fights + 1.0);
            };
            note(one, other, 0);
            if rules.players == 2 {
                note(other, one, 1);
            }
            thinking.simulations += 1;
        }
        // Fictitious play: each is the best reply to all before it, and together they tend to an equilibrium.
        let (mut replies, mut totals) = (vec![thinking.rng.below(count)], vec![0.0; count]);
        for round in 0..ROUNDS_OF_REPLIES {
            for (total, row) in totals.iter_mut().zip(&table) {
                *total += row[replies[round]].0 / row[replies[round]].1;
            }
            replies.extend((0..count).max_by(|&one, &other| totals[one].total_cmp(&totals[other])));
        }
        vec![viruses[replies[thinking.rng.below(replies.len())]]]
    }
}
