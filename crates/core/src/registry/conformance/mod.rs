//! The checks that every game must pass.

mod rules;
#[cfg(test)]
mod tests;

pub(super) use rules::check_rules;

use super::{Match, Registry};
use crate::game::{Random, Record, Rng, Turn};
use crate::search::Thinking;
use crate::{Error, Result};

/// Fails the check, with a message, unless the condition holds.
macro_rules! require {
    ($holds:expr, $($format:tt)*) => {
        if !$holds {
            return Err($crate::Error::system(format!($($format)*)));
        }
    };
}
use require;

impl Registry {
    /// Plays the game and options of `record` at random and with every bot, and checks that:
    ///
    /// - legal moves apply, and other moves are refused and change nothing;
    /// - every move, Record and link survives its text form;
    /// - a replay gives the same state;
    /// - random games end, and bots play legally;
    /// - every scene can be written as JSON;
    /// - a view shows no secret, and a what-if looks like the game that it came from.
    ///
    /// A game's tests should call this over a few seeds and options.
    pub fn check_conformance(&self, record: &Record, seed: u64) -> Result<()> {
        let start = self.replay(record)?;
        start.position().game.conform(seed)?;
        for bot in start.position().bots() {
            let budget = if bot.options.iter().any(|option| option.name == "sims") { ":sims=20" } else { "" };
            let spec = format!("{}{budget}", bot.name);
            self.check_match(start.clone(), &spec, seed).map_err(|error| error.at(format_args!("playing {spec}")))?;
        }
        let about = start.kind().about();
        let mut offered = about
            .opponents
            .into_iter()
            .map(|opponent| opponent.bot)
            .chain([about.usual_bot, about.study_bot])
            .chain(about.analyst);
        offered.try_for_each(|spec| start.position().player(&spec).map(drop))
    }

    fn check_match(&self, mut game: Match, bot: &str, seed: u64) -> Result<()> {
        let mut chance = Rng::new(seed);
        let mut player = game.position().player(bot)?;
        let mut thinking = Thinking::new(Rng::stream(seed, &[1]));
        game.settle(&mut chance)?;
        while game.position().turn() != Turn::Over && game.log().len() < game.position().move_cap() {
            if chance.below(8) == 0 {
                check_refusal(&mut game, &chance)?;
                self.check_record(&game)?;
                check_what_if(&game, &mut chance.clone())?;
            }
            game.let_play(&mut player, &mut thinking, usize::MAX)?;
            game.settle(&mut chance)?;
        }
        self.check_record(&game)
    }

    fn check_record(&self, game: &Match) -> Result<()> {
        let record = game.record();
        for text in [record.to_string(), record.link_fragment()] {
            let replayed = self.replay(&self.read(text.as_bytes())?)?;
            require!(replayed == *game, "replaying this gave another state:\n{text}");
        }
        Ok(())
    }
}

/// A good move followed by nonsense must leave no trace of either.
fn check_refusal(game: &mut Match, chance: &Rng) -> Result<()> {
    let before = game.clone();
    let good = game.position().legal().pop().ok_or_else(|| Error::system("the seat to move has no move"))?;
    require!(game.play(&format!("{good} ?!"), &mut chance.clone()).is_err(), "nonsense was accepted as a move");
    require!(*game == before, "a refused move changed the game");
    Ok(())
}

fn check_what_if(game: &Match, chance: &mut Rng) -> Result<()> {
    for viewer in [None, game.position().turn().seat()] {
        let fork = game.what_if(game.log().len(), viewer, chance)?;
        require!(
            fork.position().try_frame(viewer)? == game.position().try_frame(viewer)?,
            "a what-if looks unlike its game"
        );
    }
    Ok(())
}
