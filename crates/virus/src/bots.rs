//! Two bots: `pick` always picks one virus, and `strong` plays a mixed strategy over the ready-made viruses.

use quadrille_core::game::{OptionSpec, Random, Seat};
use quadrille_core::search::{Bot, BotKind, Budget, Thinking};

use super::Virus;
use super::ready::ready_made;
use super::state::{Rules, View};

const FICTITIOUS_PLAY_STEPS: usize = 2000;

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
        // `table[a][b]` is the wins and fights of `a` when every rival is `b`. The prior is an equal share of wins.
        let mut table = vec![vec![(0.5 / rules.players as f64, 0.5); count]; count];
        let pairs = (1..count).flat_map(|gap| (0..count).map(move |one| (one, (one + gap) % count)));
        for (one, other) in pairs.cycle() {
            if meter.is_spent(thinking) {
                break;
            }
            let mut colonies = vec![viruses[other]; rules.players];
            colonies[0] = viruses[one];
            let winner = rules.dish.fight(&colonies, thinking.rng.bits() as u32, |_| ()).winners().sole();
            let mut record = |row: usize, column: usize, seat| {
                let (wins, fights) = &mut table[row][column];
                (*wins, *fights) = (*wins + f64::from(winner == Some(seat)), *fights + 1.0);
            };
            record(one, other, 0);
            if rules.players == 2 {
                record(other, one, 1);
            }
            thinking.simulations += 1;
        }
        // Fictitious play: each pick is the best reply to all earlier picks, so the mix tends to an equilibrium.
        let (mut replies, mut totals) = (vec![thinking.rng.below(count)], vec![0.0; count]);
        for step in 0..FICTITIOUS_PLAY_STEPS {
            for (total, row) in totals.iter_mut().zip(&table) {
                *total += row[replies[step]].0 / row[replies[step]].1;
            }
            replies.extend((0..count).max_by(|&one, &other| totals[one].total_cmp(&totals[other])));
        }
        vec![viruses[replies[thinking.rng.below(replies.len())]]]
    }
}
