//! The arguments that name a position, which most commands share.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use quadrille_core::game::{Record, Rng, split_assignment};
use quadrille_core::registry::{Match, Registry};
use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::{files, rule_file};

#[derive(clap::Args)]
pub(super) struct PositionArgs {
    /// A game that `quadrille games` lists, or a rule file
    #[arg(required_unless_present = "from")]
    game: Option<String>,
    /// Set an option; `quadrille games GAME` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Seeds chance and the bots
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Start from a record, a link or a save, or a file holding one (- for standard input)
    #[arg(long, value_name = "SAVE_OR_FILE")]
    from: Option<String>,
    /// Then play these moves
    #[arg(long, value_name = "\"M1 M2 ...\"")]
    moves: Option<String>,
}

impl PositionArgs {
    /// The position after any pending chance outcomes, and the generator for later ones.
    pub(super) fn settled(&self, registry: &Registry) -> Result<(Match, Rng)> {
        let (mut game, mut chance) = self.unsettled(registry)?;
        game.settle(&mut chance)?;
        Ok((game, chance))
    }

    /// The position, with no chance drawn unless `--moves` needed it.
    pub(super) fn unsettled(&self, registry: &Registry) -> Result<(Match, Rng)> {
        let mut record = self.record(registry)?;
        for assignment in &self.set {
            let (key, value) = split_assignment(assignment).map_err(|error| error.at("--set"))?;
            record.options.push((key.to_owned(), value.to_owned()));
        }
        let mut game = registry.replay(&record).map_err(|error| match &self.from {
            Some(source) if self.set.is_empty() => error.at(error_location(source)),
            _ => error,
        })?;
        let mut chance = Rng::new(self.seed);
        if let Some(moves) = self.moves.as_deref().filter(|moves| !moves.trim().is_empty()) {
            game.play(moves, &mut chance).map_err(|error| error.at("--moves"))?;
        }
        Ok((game, chance))
    }

    fn record(&self, registry: &Registry) -> Result<Record> {
        let game = self.game.as_deref().unwrap_or_default();
        let Some(source) = &self.from else { return Ok(Record::of(&*rule_file::game(game, registry)?)) };
        let record = read_record(source, registry)?;
        if game.is_empty() || game.eq_ignore_ascii_case(&record.game) {
            return Ok(record);
        }
        // A Record that holds its rules needs no file, so that one may have changed or gone.
        if record.rules.is_some() && rule_file::is_path(game) {
            if rule_file::game(game, registry).is_ok_and(|kind| kind.rules() != record.rules) {
                let _ = writeln!(
                    std::io::stderr(),
                    "{game} differs from the rules of the saved game, which keeps its own."
                );
            }
            return Ok(record);
        }
        let name = rule_file::game(game, registry)?.about().name;
        refuse!("{}: this is a game of {}, not {name}", error_location(source), quoted(&record.game))
    }
}

fn error_location(source: &str) -> &str {
    if Path::new(source).exists() { source } else { "--from" }
}

pub(super) fn read_record(source: &str, registry: &Registry) -> Result<Record> {
    let path = Path::new(source);
    // Every save, link and record has a colon or an equals sign, and few file names do.
    let bytes = if source == "-" {
        Record::read_bytes(std::io::stdin()).map_err(|error| files::failure("read", path, &error))?
    } else if path.exists() || !source.contains([':', '=']) {
        return read_record_file(path, registry);
    } else {
        source.into()
    };
    registry.read(&bytes).map_err(|error| error.at(error_location(source)))
}

pub(super) fn read_record_file(path: &Path, registry: &Registry) -> Result<Record> {
    let bytes = File::open(path).and_then(Record::read_bytes).map_err(|error| files::failure("read", path, &error))?;
    registry.read(&bytes).map_err(|error| error.at(path.display()))
}
