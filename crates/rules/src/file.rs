//! A rule file as a kind of game: its text, its name and its options.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::{About, Kind, Position};
use quadrille_core::text::tidied;
use quadrille_core::{Error, Result, refuse};
use sha2::{Digest, Sha256};

use crate::editing::{Draft, own_names};
use crate::fault::{Faults, Lines};
use crate::limits::MAX_BYTES;
use crate::lower::{DeclaredOption, declared_options, interpolated, lower};
use crate::play::RuleGame;
use crate::syntax::parse;
use crate::syntax::tree::{File, Text};

/// The sets of options whose games are kept ready, and the memory for all but the latest of them.
const KEPT: usize = 4;
const KEPT_BYTES: usize = 8 << 20;
const OPPONENTS: [(&str, &str); 3] =
    [("Easy", "strong:sims=30:learn=0"), ("Normal", "strong:sims=1000:learn=1"), ("Hard", "strong:ms=1000")];
const STUDY_BOT: &str = "strong:sims=10000";

/// A game that is written in the language of rule files. `docs/designing/language.md` describes that.
///
/// ```
/// use quadrille_core::game::{Record, Rng};
/// use quadrille_core::registry::{Kind, Registry};
/// use quadrille_rules::RuleFile;
///
/// let file = RuleFile::read(
///     r#"Quadrille rules 1
///     game "Last Stone"
///     board rectangle(3, 1)
///     players Black, White
///     piece stone
///     move place
///         choose cell in empty
///         put stone on cell
///     lose if stuck"#,
/// )?;
/// let record = Record::new(file.about().name);
/// let mut game = Registry::default().with(file).replay(&record)?;
/// game.play("a1 b1 c1", &mut Rng::new(0))?;
/// assert_eq!(game.position().winners().sole(), Some(0));
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct RuleFile(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    text: Arc<str>,
    digest: u64,
    file: File,
    options: Vec<DeclaredOption>,
    about: About,
    /// The most recently used come first.
    games: Mutex<VecDeque<(Vec<String>, RuleGame)>>,
}

/// Line ends and trailing spaces do not survive being mailed, so they are no part of the game.
fn standard_form(text: &str) -> String {
    tidied(text).trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

impl RuleFile {
    /// The size of the largest file, in bytes.
    pub const MAX_BYTES: usize = MAX_BYTES;

    /// Reads a file, and checks it under its default options. The error shows every mistake, each under its line.
    ///
    /// Its name is made from its title and its text, so two files that differ have different names.
    pub fn read(text: &str) -> Result<Self> {
        Self::check_size(text)?;
        if text.trim().is_empty() {
            refuse!("the rule file is empty; `quadrille new FILE` writes one to start from");
        }
        let mut faults = Faults::default();
        let file = Self::parsed(None, text, &mut faults);
        file.lowered(&file.settings([])?, faults)
            .map(|_| file.clone())
            .map_err(|faults| faults.into_error(&file.0.text))
    }

    /// Like [`RuleFile::read`], for an editor.
    #[doc(hidden)]
    pub fn draft(text: &str) -> Result<Draft> {
        Self::check_size(text)?;
        let mut faults = Faults::default();
        let file = Self::parsed(None, text, &mut faults);
        let lines = Lines::new(&file.0.text);
        let game = file.lowered(&file.settings([])?, faults).map_err(|faults| faults.into_mistakes(&lines));
        Ok(Draft {
            title: file.0.about.title.to_string(),
            names: own_names(&file.0.file, &lines),
            game: game.map(|game| (file.clone(), game)),
        })
    }

    /// Checks the form of a file alone, and not what its names mean. It is a target for fuzzing.
    #[doc(hidden)]
    pub fn check_syntax(text: &str) -> Result<()> {
        let mut faults = Faults::default();
        let file = Self::parsed(None, text, &mut faults);
        if faults.is_empty() { Ok(()) } else { Err(faults.into_error(&file.0.text)) }
    }

    /// A file is stored in its standard form, which may be longer, and must then still be read.
    fn check_size(text: &str) -> Result<()> {
        (text.len() <= MAX_BYTES && standard_form(text).len() <= MAX_BYTES).then_some(()).ok_or_else(Self::too_large)
    }

    /// The refusal of a file that is over [`RuleFile::MAX_BYTES`].
    pub fn too_large() -> Error {
        Error::input(format!("this is over the limit of {} kB for a rule file", MAX_BYTES / 1000))
    }

    /// Only its form is checked, which is quick.
    pub(crate) fn parsed(name: Option<&'static str>, text: &str, faults: &mut Faults) -> Self {
        let text = standard_form(text);
        let digest = Sha256::digest(&text).iter().take(8).fold(0, |digest, &byte| digest << 8 | u64::from(byte));
        let file = parse(&text, faults);
        let options = declared_options(&file, faults);
        let defaults = Settings::read(&specs(&options), [("", ""); 0]).ok();
        let filled =
            |text: &Text| defaults.as_ref().and_then(|defaults| interpolated(text, defaults).ok()).unwrap_or_default();
        let [title, authors] = [&file.title, &file.authors].map(|text| text.as_ref().map(filled).unwrap_or_default());
        let name = name.map_or_else(|| format!("{}-{digest:016x}", slug(&title)), str::to_owned);
        let summary = file.about.first().map(filled).unwrap_or_default();
        let about = About::new(name, title, summary, authors)
            .against(&OPPONENTS, OPPONENTS[1].1)
            .studied_by(STUDY_BOT)
            .analysed_by(Some("strong"))
            .with_common_page()
            .printable();
        Self(Arc::new(Parsed { text: text.into(), digest, file, options, about, games: Mutex::default() }))
    }

    /// Checks some options' keys and values.
    pub fn settings<'a>(&self, given: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Settings> {
        Settings::read(&self.options(), given)
    }

    /// The game under these options. They may make the rules impossible, or too costly.
    pub fn game(&self, settings: &Settings) -> Result<RuleGame> {
        let (values, mut games) = (self.values(settings), self.0.games.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(kept) = games.iter().position(|(known, _)| *known == values).and_then(|index| games.remove(index)) {
            games.push_front(kept);
            return Ok(games[0].1.clone());
        }
        drop(games);
        self.lowered(settings, Faults::default()).map_err(|faults| {
            let given: Vec<_> = settings.given().map(|(key, value)| format!("{key}={value}")).collect();
            faults.into_error(&self.0.text).at(format_args!("with {}", given.join(" ")))
        })
    }

    fn values(&self, settings: &Settings) -> Vec<String> {
        self.0.options.iter().map(|option| settings.text(&option.spec.name).unwrap_or_default().to_owned()).collect()
    }

    fn lowered(&self, settings: &Settings, mut faults: Faults) -> std::result::Result<RuleGame, Faults> {
        let Parsed { text, file, options, digest, games, .. } = &*self.0;
        let rules = lower((file, text), options, settings, &mut faults).ok_or(faults)?;
        let (game, mut games) = (
            RuleGame::new(rules, *digest, self.values(settings)),
            games.lock().unwrap_or_else(PoisonError::into_inner),
        );
        let mut bytes = 0;
        games.truncate(KEPT - 1);
        games.retain(|(_, game)| {
            bytes += game.bytes();
            bytes <= KEPT_BYTES
        });
        games.push_front((self.values(settings), game.clone()));
        Ok(game)
    }
}

fn specs(options: &[DeclaredOption]) -> Vec<OptionSpec> {
    options.iter().map(|option| option.spec.clone()).collect()
}

/// A title's plain letters and digits, which are safe in an address or a file's name.
fn slug(title: &str) -> String {
    let slug: String = title.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    if slug.is_empty() { "game".to_owned() } else { slug.to_ascii_lowercase() }
}

impl Kind for RuleFile {
    fn about(&self) -> About {
        self.0.about.clone()
    }

    fn options(&self) -> Vec<OptionSpec> {
        specs(&self.0.options)
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        self.game(settings).map(Position::start)
    }

    fn rules(&self) -> Option<Arc<str>> {
        Some(Arc::clone(&self.0.text))
    }

    fn bytes(&self) -> usize {
        // Its tree is some tens of times the size of its text.
        let games = self.0.games.lock().unwrap_or_else(PoisonError::into_inner);
        32 * self.0.text.len() + games.iter().map(|(_, game)| game.bytes()).sum::<usize>()
    }
}
