//! A `ugi:` bot: the command that starts an outside engine, and how long it may think.

use std::path::Path;
use std::time::Duration;

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::Position;
use quadrille_core::search::BotInfo;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};

use super::Clock;
use crate::bot_spec::parts_of;

const NAME: &str = "ugi";
/// The prefix of an option that is passed on to the engine.
const ENGINE_OPTION_PREFIX: &str = "option.";
const DEFAULT_MS: u64 = 100;
const MOVETIME_GRACE_MS: u64 = 3000;
const DEFAULT_TIMEOUT_MS: u64 = 30_000;
/// What the pipes and the scheduler may add to a move's time.
pub(super) const LAG: Duration = Duration::from_millis(20);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EngineSpec {
    pub(crate) command: Vec<String>,
    /// What to call it in results.
    pub(crate) name: Option<String>,
    pub(super) options: Vec<(String, String)>,
    /// The unit (`ms`, `sims` or `depth`) and the amount. It is optional if there is a clock.
    limit: Option<(&'static str, u64)>,
    pub(crate) clock: Option<Clock>,
    /// An engine that takes longer than this to answer has hung.
    pub(super) timeout: Duration,
}

impl EngineSpec {
    pub fn info() -> BotInfo {
        let options = vec![
            OptionSpec::text("cmd", "The program and its arguments; no shell reads them"),
            OptionSpec::text("name", "What to call it in the results"),
            OptionSpec::text(
                "tc",
                "A clock, in place of ms: seconds for the game, and more for each move, as in 10+0.1",
            ),
            OptionSpec::integer("ms", 1..=3_600_000, "Milliseconds for each move, as movetime; usually 100"),
            OptionSpec::integer("sims", 1..=1_000_000_000, "Nodes for each move, in place of ms"),
            OptionSpec::integer("depth", 1..=1000, "The depth to search to, in place of ms"),
            OptionSpec::integer(
                "timeout",
                1..=86_400_000,
                "Milliseconds after which it has hung; usually ms + 3000, or 30000",
            ),
        ];
        BotInfo::new(
            NAME,
            "An outside engine, in the arena or a study; option.NAME=VALUE sets its own options",
            options,
        )
    }

    /// Gives `None` for any other kind of bot.
    pub(crate) fn read(bot: &str) -> Option<Result<Self>> {
        let mut parts = parts_of(bot);
        let is_ours = parts.next()?.trim().eq_ignore_ascii_case(NAME);
        is_ours.then(|| Self::from_parts(parts).map_err(|error| error.at(format_args!("bot {NAME}"))))
    }

    fn from_parts<'a>(parts: impl Iterator<Item = &'a str>) -> Result<Self> {
        let specs = &Self::info().options[1..];
        let (mut command, mut given, mut options) = (None::<String>, Vec::<(&str, String)>::new(), Vec::new());
        for part in parts {
            let (key, value) = part.split_once('=').map_or((part, ""), |(key, value)| (key.trim(), value));
            let is_known = specs.iter().any(|spec| spec.name.eq_ignore_ascii_case(key));
            // A clock may have minutes, as in 1:30.
            if let Some((_, clock)) = given.last_mut().filter(|(key, _)| key.eq_ignore_ascii_case("tc"))
                && !part.contains('=')
            {
                *clock += &format!(":{part}");
                continue;
            }
            match (&mut command, key.strip_prefix(ENGINE_OPTION_PREFIX)) {
                (_, Some(name)) => options.push((name.to_owned(), value.trim().to_owned())),
                (None, _) if key.eq_ignore_ascii_case("cmd") => command = Some(value.to_owned()),
                // A colon that starts none of our options belongs to the command.
                (Some(command), _) if !is_known => *command += &format!(":{part}"),
                _ => given.push((key, value.to_owned())),
            }
        }
        let settings = Settings::read(&Self::info().options, given)?;
        let command = words_of(&command.unwrap_or_default(), cfg!(windows))?;
        if command.is_empty() {
            refuse!("name the engine's program, as in ugi:cmd=./mybot");
        }
        let mut limits = ["ms", "sims", "depth"].into_iter().filter_map(|unit| Some((unit, settings.get(unit).ok()?)));
        let clock: Option<Clock> = settings.text("tc").map(str::parse).transpose()?;
        let limit = limits.next().or(clock.is_none().then_some(("ms", DEFAULT_MS)));
        let default_timeout = match limit {
            _ if limits.next().is_some() => refuse!("give only one of ms, sims and depth"),
            Some(("ms", _)) if clock.is_some() => refuse!("give ms or tc, not both"),
            Some(("ms", ms)) => ms + MOVETIME_GRACE_MS,
            _ => DEFAULT_TIMEOUT_MS,
        };
        Ok(Self {
            command,
            name: settings.text("name").filter(|name| !name.is_empty()).map(str::to_owned),
            options,
            limit,
            clock,
            timeout: Duration::from_millis(settings.optional("timeout")?.unwrap_or(default_timeout)),
        })
    }

    /// Checks that the engine can play, so that a mistyped program is reported at once instead of forfeiting every
    /// game.
    pub(crate) fn check(&self, position: &Position) -> Result<()> {
        if position.has_secrets() {
            refuse!("bot {NAME}: UGI tells an engine every move, so it cannot play a game with secrets");
        }
        let program = Path::new(&self.command[0]);
        which::which(program).map(drop).map_err(|_| {
            let problem = if program.is_file() { "is not on the path, or may not be run" } else { "was not found" };
            Error::input(format!("bot {NAME}: the program {} {problem}", quoted(&self.command[0])))
        })
    }

    pub(crate) fn budget(&self) -> Option<(&'static str, u64)> {
        self.limit.filter(|(unit, _)| *unit != "depth")
    }

    /// Whether a move took over a quarter more than its `ms`.
    pub(super) fn is_late(&self, taken: Duration) -> bool {
        matches!(self.limit, Some(("ms", ms)) if taken > Duration::from_millis(ms + ms / 4) + LAG)
    }

    pub(super) fn go(&self) -> String {
        match self.limit {
            Some(("ms", ms)) => format!("go movetime {ms}"),
            Some(("sims", nodes)) => format!("go nodes {nodes}"),
            Some((_, depth)) => format!("go depth {depth}"),
            None => "go".to_owned(),
        }
    }
}

/// Splits a command as a POSIX shell would, except that on Windows a backslash is part of a path and escapes nothing.
fn words_of(command: &str, is_windows: bool) -> Result<Vec<String>> {
    // No command can hold a NUL, so one can stand for a backslash while the quotes are read.
    let hidden = if is_windows { command.replace('\\', "\0") } else { command.to_owned() };
    let words = shell_words::split(&hidden).map_err(|why| Error::input(format!("cmd: {why}")))?;
    Ok(words.into_iter().map(|word| if is_windows { word.replace('\0', "\\") } else { word }).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_command_keeps_the_colons_that_are_not_ours() {
        for (bot, command, go) in [
            ("ugi:cmd=./mybot", &["./mybot"][..], "go movetime 100"),
            ("UGI:ms=5:cmd='my bot' -x", &["my bot", "-x"], "go movetime 5"),
            ("ugi:cmd=q --bot mcts:sims=9:explore=1", &["q", "--bot", "mcts:explore=1"], "go nodes 9"),
            ("ugi:cmd=q --bot \"mcts:sims=9\":depth=2:option.Hash=8", &["q", "--bot", "mcts:sims=9"], "go depth 2"),
            ("ugi:cmd=q:name=Mine:tc=1:30+2", &["q"], "go"),
            ("ugi:cmd=q:tc=10:sims=5", &["q"], "go nodes 5"),
        ] {
            let spec = EngineSpec::read(bot).unwrap().unwrap();
            assert_eq!((spec.command.join("|"), spec.go()), (command.join("|"), go.to_owned()));
        }
        let problem = |bot| EngineSpec::read(bot).unwrap().unwrap_err().to_string();
        assert!(problem("ugi").contains("name the engine's program"));
        assert!(problem("ugi:cnd=x").contains("did you mean cmd?"));
        assert!(problem("ugi:cmd=x:ms=1:sims=1").contains("only one"));
        assert!(problem("ugi:cmd='x").contains("missing closing quote"));
        assert!(problem("ugi:cmd=x:tc=1:ms=1").contains("ms or tc"));
        assert!(problem("ugi:cmd=x:tc=40/60").contains("as in 10+0.1"));
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = words_of(r#"C:\bots\new.exe "C:\My nets\" '\\host\share'"#, true).unwrap();
        assert_eq!(words, [r"C:\bots\new.exe", r"C:\My nets\", r"\\host\share"]);
        assert_eq!(words_of(r"my\ bot", false).unwrap(), ["my bot"]);
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(256))]

        #[test]
        fn anything_is_read_or_refused(rest in "(cmd=|ms=|tc=|name=|option\\.|[:='\" \\\\1é]){0,12}") {
            if let Ok(spec) = EngineSpec::read(&format!("ugi:{rest}")).unwrap() {
                prop_assert!(!spec.command.is_empty());
            }
        }
    }
}
