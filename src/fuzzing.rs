//! The targets of `scripts/fuzz`. Any input may be refused, but none may panic, and whatever is read must round-trip.

use quadrille_apps::hexeract_log::log::Log;
use quadrille_apps::hexeract_log::report::{Format as ReportFormat, Report};
use quadrille_core::Result;
use quadrille_core::game::{Random, Record, Rng};
use quadrille_core::registry::Match;
use quadrille_core::text::decode;
use quadrille_games::registry;
use quadrille_games::rules::RuleFile;
use quadrille_games::rules::testing::{assert_both_agree, random_rules};
use quadrille_games::virus::Design;
use quadrille_lab::study::Study;
use quadrille_life::genetics::Heredity;
use quadrille_life::{Contents, Engine, Format, LineRule, Memory, Pattern, Rule, RuleFinder, Settings, Universe};

/// The targets by name. Each one's seed inputs are in `fuzz/seeds/NAME`.
pub const TARGETS: [(&str, Target); 17] = [
    ("game-checks", |bytes| RuleFile::draft(&decode(bytes)).and_then(|_| RuleFile::read(&decode(bytes))).map(drop)),
    ("game-compiled", |bytes| compiled(&decode(bytes))),
    ("game-play", rule_file),
    ("game-syntax", |bytes| RuleFile::check_syntax(&decode(bytes))),
    ("generated-games", |bytes| compiled(&random_rules(&mut Decisions(bytes.iter())))),
    ("logs", log),
    ("mbf", |bytes| imported("proximity", bytes)),
    ("moves", moves),
    ("patterns", pattern),
    ("records", |bytes| round_trips(&registry().replay(&registry().read(bytes)?)?)),
    ("rule-tables", rule_table),
    ("rules", rule),
    ("saves", |bytes| imported("sparklies", bytes)),
    ("schedules", schedule),
    ("sockets", socket),
    ("tables", |bytes| Heredity::read(bytes).map(drop).or(Study::read(bytes, &registry()).map(drop))),
    ("viruses", virus),
];

/// A target may return an error to refuse its input. Only a panic is a bug.
pub type Target = fn(&[u8]) -> Result<()>;

fn round_trips(game: &Match) -> Result<()> {
    let (text, position) = (game.record().to_string(), game.position());
    let again = registry().read(text.as_bytes()).and_then(|record| registry().replay(&record)).expect(&text);
    assert_eq!(again.record().to_string(), text);
    assert_eq!(again.position().frame(None).scene, position.frame(None).scene);
    drop((position.diagram(None), position.picture(None), position.open_exports()));
    Ok(())
}

fn imported(game: &str, bytes: &[u8]) -> Result<()> {
    let record =
        registry().kind(game)?.import(bytes).unwrap_or_else(|| Err(quadrille_core::Error::input("not a save")))?;
    round_trips(&registry().replay(&record)?)
}

/// The first line is a game and its options, and each of the rest is tried as moves.
fn moves(bytes: &[u8]) -> Result<()> {
    let (text, mut rng) = (decode(bytes), Rng::new(1));
    let mut lines = text.lines();
    let mut words = lines.next().unwrap_or_default().split(' ');
    let record = Record::new(words.next().unwrap_or_default()).with(words.filter_map(|word| word.split_once('=')));
    let mut game = registry().replay(&record)?;
    game.settle(&mut rng)?;
    let played = lines.map(|line| game.play(line, &mut rng)).fold(Ok(()), Result::and);
    round_trips(&game).and(played)
}

/// Every move that is listed must be accepted, whatever the rules are.
fn rule_file(bytes: &[u8]) -> Result<()> {
    let mut game = registry().replay(&Record { rules: Some(decode(bytes).into()), ..Record::new("") })?;
    let mut rng = Rng::new(bytes.len() as u64);
    game.settle(&mut rng).expect("its own draws");
    for _ in 0..30 {
        let legal = game.position().legal();
        let Some(mv) = legal.get(rng.below(legal.len().max(1))) else { break };
        game.play(mv, &mut rng).expect(mv);
        // Whether it is legal again or not, it must be answered.
        let _ = game.clone().play(mv, &mut rng);
    }
    round_trips(&game)
}

/// Machine code must do just what the interpreter does.
fn compiled(text: &str) -> Result<()> {
    let file = RuleFile::read(text)?;
    let game = file.game(&file.settings([])?)?;
    (0..2).for_each(|seed| assert_both_agree(&game, text.len() as u64 + seed, 40));
    Ok(())
}

/// Each byte makes one of a generator's decisions, so that a small change of input is a small change of rules.
struct Decisions<'a>(std::slice::Iter<'a, u8>);

impl Random for Decisions<'_> {
    fn bits(&mut self) -> u64 {
        self.0.next().map_or(0, |&byte| u64::from(byte) << 56)
    }
}

fn schedule(bytes: &[u8]) -> Result<()> {
    let mut game = registry().replay(&Record::new("sparklies").with([("size", "4"), ("schedule", &decode(bytes))]))?;
    let mut rng = Rng::new(1);
    game.settle(&mut rng)?;
    for _ in 0..40 {
        let Some(last) = game.position().legal().pop() else { break };
        game.play(&last, &mut rng).expect(&last);
    }
    round_trips(&game)
}

fn rule(bytes: &[u8]) -> Result<()> {
    let text = decode(bytes);
    let (line, rule) = (text.parse::<LineRule>(), text.parse::<Rule>());
    if let Ok(rule) = &rule {
        assert_eq!(rule.to_string().parse().as_ref(), Ok(rule));
    }
    line.map(drop).or(rule.map(drop))
}

/// Whatever table is read, every engine must run it alike.
fn rule_table(bytes: &[u8]) -> Result<()> {
    let memory = Memory::megabytes(64);
    let rule = match Contents::read(bytes, None, &RuleFinder::default(), memory)? {
        Contents::Rule(rule) => rule,
        Contents::Pattern { pattern, .. } => pattern.rule,
    };
    let start = Pattern::new("b2o$2o$bo3b2o!".parse::<Pattern>()?.cells, rule);
    let run = |engine| -> Result<Vec<u8>> {
        let (mut settings, mut saved) = (Settings::default(), Vec::new());
        (settings.engine, settings.memory) = (engine, memory);
        let mut universe = Universe::new(start.clone(), &settings)?;
        universe.advance(&3_u64.into())?;
        universe.into_pattern()?.write(Format::Rle, &mut saved).map(|()| saved)
    };
    assert_eq!(run(Engine::Sparse)?, run(Engine::Hash)?);
    Ok(())
}

fn pattern(bytes: &[u8]) -> Result<()> {
    let (pattern, mut saved) = (Pattern::read(bytes, None, Memory::megabytes(16))?, Vec::new());
    pattern.write(Format::Macrocell, &mut saved)?;
    let again = Pattern::read(&saved[..], None, Memory::megabytes(256)).expect("our own file");
    assert_eq!((again.cells.population(), again.generation), (pattern.cells.population(), pattern.generation));
    Ok(())
}

fn socket(bytes: &[u8]) -> Result<()> {
    quadrille_server::run_session(registry().replay(&Record::new("tictactoe"))?, bytes)?;
    quadrille_apps::life::fuzzing::run_session(bytes)
}

fn virus(bytes: &[u8]) -> Result<()> {
    let virus = Design::read(bytes, "Nameless")?.virus()?;
    for form in [virus.file(), virus.link()] {
        assert_eq!(Design::read(form.as_bytes(), "").and_then(|again| Ok(again.virus()?.file())), Ok(virus.file()));
    }
    Ok(())
}

fn log(bytes: &[u8]) -> Result<()> {
    let log = Log::replay(&decode(bytes), None)?;
    drop([ReportFormat::Text, ReportFormat::Json].map(|form| Report::new(&log).written(form)));
    Ok(())
}

/// A seed whose name begins with `refused` must give an error. Fuzzing found a bug with each of those.
#[test]
fn each_target_accepts_or_refuses_its_seeds_as_named() {
    for (name, target) in TARGETS {
        let folder = format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
        for seed in std::fs::read_dir(folder).unwrap().flatten() {
            let outcome = target(&std::fs::read(seed.path()).unwrap());
            let is_refusal = seed.file_name().to_string_lossy().starts_with("refused");
            assert_eq!(outcome.is_err(), is_refusal, "{seed:?}: {outcome:?}");
        }
    }
}
