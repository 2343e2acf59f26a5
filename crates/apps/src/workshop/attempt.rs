//! Checking a file as it now stands, and replaying on it the moves that were made under its earlier forms.

use quadrille_core::game::{Record, Rng, Seat, Turn};
use quadrille_core::registry::{Entry, Frame, Kind, Match, Registry};
use quadrille_core::{Name, Result, refuse, work_limits};
use quadrille_games::rules::editing::{Draft, Mistake, OwnName};
use quadrille_games::rules::{Explanation, RuleFile, RuleGame};
use serde::{Deserialize, Serialize};

const MAX_ENTRIES: usize = 10_000;
/// One throw of many dice is a long entry.
const MAX_LOG_BYTES: usize = 500_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Attempt {
    pub(super) text: String,
    /// Moves and `@` chance outcomes, as a Record has them.
    #[serde(default)]
    entries: Vec<String>,
    /// For any chance that the entries do not settle.
    #[serde(default)]
    seed: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Outcome {
    title: String,
    names: Vec<OwnName>,
    mistakes: Vec<Mistake>,
    /// There is none if the file has mistakes.
    game: Option<Replay>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Replay {
    seats: Vec<Name>,
    /// The entries that were made. A chance outcome has no seat.
    log: Vec<(Option<Seat>, String)>,
    frame: Frame,
    /// The first move that is not legal, if one is not.
    refused: Option<Refused>,
    /// The rules for players, in paragraphs.
    rules: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Refused {
    /// Among the entries that were sent.
    index: usize,
    #[serde(flatten)]
    explanation: Explanation,
}

impl Attempt {
    pub(super) fn outcome(&self) -> Result<Outcome> {
        let Draft { title, names, game } = RuleFile::draft(&self.text)?;
        let (file, rules) = match game {
            Ok(game) => game,
            Err(mistakes) => return Ok(Outcome { title, names, mistakes, game: None }),
        };
        let (game, stop) = self.replayed(file)?;
        let position = game.position();
        let why_not = |index: usize| match position.view::<RuleGame>(None).filter(|_| position.turn() != Turn::Over) {
            Some(state) => rules.why_not(&state, &self.entries[index]),
            None => Some("the game is over by then".to_owned().into()),
        };
        let replay = Replay {
            seats: position.seat_names().to_vec(),
            log: game.log().iter().map(|entry| (entry.mover.seat(), entry.text.clone())).collect(),
            frame: position.try_frame(None)?,
            refused: stop.and_then(|index| Some(Refused { index, explanation: why_not(index)? })),
            rules: position.rules_text(),
        };
        Ok(Outcome { title, names, mistakes: Vec::new(), game: Some(replay) })
    }

    /// The game as far as the moves stay legal, and the index of the first that is not.
    ///
    /// An edit may add or change dice. So an outcome that no longer fits is passed over, and drawn afresh.
    pub(super) fn replayed(&self, file: RuleFile) -> Result<(Match, Option<usize>)> {
        if self.entries.len() > MAX_ENTRIES {
            refuse!("that is over the workshop's limit of {MAX_ENTRIES} moves");
        }
        let record = Record::new(file.about().name);
        let mut game = Registry::default().with(file).replay(&record)?;
        let settle = |game: &mut Match| game.settle(&mut Rng::stream(self.seed.into(), &[game.log().len() as u64]));
        let (mut counted, mut bytes) = (0, 0);
        for (index, entry) in self.entries.iter().enumerate() {
            (counted, bytes) = (game.log().len(), checked_size(bytes, &game.log()[counted..])?);
            let is_move = !entry.starts_with('@');
            if is_move {
                settle(&mut game)?;
            }
            if game.advance(entry).is_err() && is_move {
                return work_limits::check_time().map(|()| (game, Some(index)));
            }
        }
        settle(&mut game).map(|()| (game, None))
    }
}

/// The size of a log of so many bytes once it has these entries too.
pub(super) fn checked_size(bytes: usize, entries: &[Entry]) -> Result<usize> {
    match bytes + entries.iter().map(|entry| entry.text.len()).sum::<usize>() {
        bytes @ ..=MAX_LOG_BYTES => Ok(bytes),
        _ => refuse!("these moves and dice are over the workshop's limit of {} kB", MAX_LOG_BYTES / 1000),
    }
}
