//! One studio session: its pattern, its speed, and the snapshots for its page. It does no I/O.

use std::time::{Duration, Instant};

use num_bigint::BigUint;
use quadrille_core::{Result, refuse};
use quadrille_life::picture::looks;
use quadrille_life::{Contents, Count, Memory, Pattern, Rule, Settings, View};
use quadrille_server::packet;

use super::chart::Chart;
use super::editing::{Editor, centre_if_overhanging, convert};
use super::history::History;
use super::messages::{Area, Command, Draft, Rewind, ServerMessage, Snapshot, coordinate_range};
use super::objects::{self, Objects};
use super::rule_files::RuleFiles;
use super::{edges, export, link};
use crate::life::pixels::pack_pixels;
use crate::life::{patterns, soup};

const MAX_PIXELS: u128 = 10_000_000;
const MAX_ZOOM: u8 = 44;
const MAX_STEP_POWER: u8 = 64;
const MAX_STEPS_PER_SECOND: u8 = 60;
/// A session runs for this long at a time, and then checks for commands.
const SLICE: Duration = Duration::from_millis(20);
/// How often a long step sends a snapshot to show its progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);
const MAX_COMMENTS_SHOWN: usize = 24;
/// An uploaded or exported file may be as large as the memory cap divided by this.
const FILE_MEMORY_DIVISOR: u64 = 4;

#[derive(Default)]
pub(super) struct Reply {
    pub(super) text: String,
    pub(super) file: Vec<u8>,
    pub(super) draft: Option<Draft>,
    pub(super) objects: Option<Objects>,
}

pub(super) struct Session {
    history: History,
    editor: Editor,
    chart: Chart,
    window: Option<(View, u8)>,
    step: BigUint,
    period: Duration,
    /// When the next step is due, or `None` while paused.
    due: Option<Instant>,
    /// The generation that the session is running towards.
    goal: Option<Count>,
    /// When progress was last recorded for the page, or the current step began.
    last_progress: Instant,
    /// Whether the page needs a new snapshot.
    is_stale: bool,
    pub(super) is_slowed: bool,
    /// The length of the file being uploaded, and as much of it as is within the limit.
    upload: (usize, Vec<u8>),
    rule_files: RuleFiles,
    /// The rule whose states the page was last told of.
    shown_rule: Option<Rule>,
    edits: u32,
    rewind: Option<Rewind>,
}

impl Session {
    pub(super) fn new(memory: Memory) -> Result<Self> {
        let mut settings = Settings::default();
        (settings.memory, settings.threads) = (memory, std::num::NonZero::<usize>::MIN);
        Ok(Self {
            history: History::new(settings)?,
            editor: Editor::default(),
            chart: Chart::default(),
            window: None,
            step: 1u8.into(),
            period: Duration::from_secs(1) / u32::from(MAX_STEPS_PER_SECOND),
            due: None,
            goal: None,
            last_progress: Instant::now(),
            is_stale: true,
            is_slowed: false,
            upload: Default::default(),
            rule_files: RuleFiles::default(),
            shown_rule: None,
            edits: 0,
            rewind: None,
        })
    }

    pub(super) fn look(&mut self, area: Area, zoom: u8) -> Result<()> {
        let view = View::around(area.rect()?, zoom.min(MAX_ZOOM).into());
        if zoom > MAX_ZOOM || view.rect().area() >> (2 * zoom) > MAX_PIXELS {
            refuse!("a window has up to {MAX_PIXELS} pixels, and a zoom of up to {MAX_ZOOM}");
        }
        (self.window, self.is_stale) = (Some((view, zoom)), true);
        Ok(())
    }

    pub(super) fn receive(&mut self, piece: &[u8]) {
        self.upload.0 += piece.len();
        if self.upload.0 <= self.max_file_bytes() {
            self.upload.1.extend(piece);
        }
    }

    /// Returns when there will next be work to do, if ever. Work that is ready now is reported as due `at_once`.
    pub(super) fn next_work(&self, may_send: bool, at_once: Instant) -> Option<Instant> {
        let is_busy = self.goal.is_some() || (may_send && self.is_stale && self.window.is_some());
        if is_busy { Some(at_once) } else { self.due.map(|due| due.max(at_once)) }
    }

    /// Runs for one slice, if a step is due or under way. An error stops the run.
    pub(super) fn work(&mut self) -> Result<()> {
        let now = Instant::now();
        if let Some(due) = self.due.filter(|&due| due <= now && self.goal.is_none()) {
            (self.due, self.last_progress) = (Some((due + self.period).max(now)), now);
            self.goal = Some(Count(&self.history.generation().0 + &self.step));
        }
        let Some(goal) = &self.goal else { return Ok(()) };
        self.editor.deselect_paste();
        let arrived = self.history.advance(goal, now + SLICE);
        if arrived != Ok(false) || self.last_progress.elapsed() > PROGRESS_INTERVAL {
            self.record_progress();
        }
        match arrived {
            Ok(false) => {}
            Ok(true) => self.goal = None,
            Err(_) => self.halt(),
        }
        arrived.map(drop)
    }

    /// Returns a snapshot's packet, if the page has anything new to show.
    pub(super) fn snapshot(&mut self) -> Result<Option<Vec<u8>>> {
        let Some((view, zoom)) = self.window.filter(|_| std::mem::take(&mut self.is_stale)) else { return Ok(None) };
        let cells = self.history.cells().inspect_err(|_| self.halt())?;
        let (history, rule) = (&self.history, self.history.rule());
        let bits = if zoom == 0 { rule.planes().next_power_of_two() as u8 } else { 2 };
        let bounds =
            cells.bounds().unwrap_or(Some(coordinate_range())).map(|bounds| bounds.overlap(coordinate_range()));
        let snapshot = Snapshot {
            area: Area::of(view.rect()),
            zoom,
            bits,
            generation: history.generation().to_string(),
            population: cells.population().to_string(),
            chart: self.chart.points(),
            bounds: bounds.filter(|bounds| bounds.area() > 0).map(Area::of),
            surface: rule.surface.rect().map(|rect| Area::of(rect.overlap(coordinate_range()))),
            selection: self.editor.selection().map(Area::of),
            rule: rule.to_string(),
            parts: rule.parts(),
            states: (self.shown_rule.replace(rule.clone()).as_ref() != Some(rule)).then(|| looks(rule)),
            is_inverted: rule.has_live_background(history.generation().is_odd()),
            comments: history
                .comments()
                .iter()
                .take(MAX_COMMENTS_SHOWN)
                .map(|line| line.chars().take(200).collect())
                .collect(),
            goal: self.goal.as_ref().map(Count::to_string),
            is_running: self.due.is_some(),
            is_slowed: self.is_slowed,
            can_go_back: history.generation() > history.first(),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            edits: self.edits,
            openings: history.openings(),
            source: history.source(),
            is_edited: history.is_edited(),
            rewind: self.rewind.clone(),
        };
        Ok(Some(packet(&ServerMessage::Snapshot(Box::new(snapshot)), &pack_pixels(&cells.shades(view), bits))))
    }

    pub(super) fn execute(&mut self, command: Command) -> Result<Reply> {
        self.is_stale = true;
        // Count from the pending goal, so that steps which are requested in quick succession add up.
        let here = self.goal.as_ref().filter(|_| self.due.is_none()).unwrap_or(self.history.generation()).0.clone();
        match command {
            Command::Look { area, zoom } => self.look(area, zoom)?,
            Command::Seen => {}
            Command::Speed { power, steps_a_second } => self.set_speed(power, steps_a_second)?,
            Command::Run => self.due = self.due.or(Some(Instant::now())),
            Command::Pause => {
                self.halt();
                self.record_progress();
            }
            Command::Step => self.go_to(Count(here + &self.step))?,
            Command::Back => self.go_to(Count(here.max(&self.history.first().0 + &self.step) - &self.step))?,
            Command::Go { generation } => self.go_to(generation.parse()?)?,
            Command::Restart => self.restart()?,
            Command::Undo => self.move_in_history(History::undo)?,
            Command::Redo => self.move_in_history(History::redo)?,
            Command::Draw { cells, pen, continues } => {
                self.edit(|editor, history| editor.draw(history, &cells, pen, continues))?
            }
            Command::Rule { text } => {
                self.set_rule(self.rule_files.finder(self.history.rule(), self.memory()).rule(&text)?)?
            }
            Command::Parts { parts } => self.set_rule(self.history.rule().with_parts(&parts)?)?,
            Command::Select { area } => self
                .editor
                .select(area.map(Area::rect).transpose()?.and_then(|rect| edges::clip(rect, self.history.rule()))),
            Command::SelectAll => self.editor.select(self.history.cells()?.bounds()?),
            Command::Shift { by, continues } => self.edit(|editor, history| editor.shift(history, by, continues))?,
            Command::Turn { way } => self.edit(|editor, history| editor.turn(history, way))?,
            Command::Erase if self.editor.selection().is_some() => self.edit(Editor::erase)?,
            Command::Erase => self.open(Pattern::new(Default::default(), self.history.rule().clone()))?,
            Command::Soup { density, .. } if self.editor.selection().is_some() => {
                self.edit(|editor, history| editor.fill_randomly(history, density))?
            }
            Command::Soup { size, density } => {
                self.open(soup::square(size, density, self.history.rule(), self.memory())?)?
            }
            Command::Builtin { name } => self.open(patterns::load(&name, self.memory())?)?,
            Command::Open => match self.read()? {
                Contents::Pattern { pattern, .. } => self.open(pattern)?,
                Contents::Rule(rule) => return Ok(Reply { text: self.adopt(rule)?, ..Reply::default() }),
            },
            Command::Count => {
                let mut pattern = self.history.pattern(true)?;
                if let Some(rect) = self.editor.selection() {
                    let (cells, rect) = edges::roll(&pattern.cells, rect, &pattern.rule, self.memory())?
                        .unwrap_or((pattern.cells, rect));
                    pattern.cells = cells.clipped(rect);
                }
                return Ok(Reply { objects: Some(objects::count(&pattern, self.memory())?), ..Reply::default() });
            }
            Command::Paste { at } => return Ok(Reply { text: self.paste(at)?, ..Reply::default() }),
            Command::Export { extension, is_whole } => {
                return Ok(Reply { file: self.export(&extension, is_whole == Some(true))?, ..Reply::default() });
            }
            Command::Link { is_of_now } => {
                return Ok(Reply { text: link::write(&self.history.pattern(is_of_now)?)?, ..Reply::default() });
            }
            Command::Draft => return Ok(Reply { draft: Some(self.draft()?), ..Reply::default() }),
        }
        Ok(Reply::default())
    }

    fn memory(&self) -> Memory {
        self.history.settings.memory
    }

    fn max_file_bytes(&self) -> usize {
        (self.memory().bytes() / FILE_MEMORY_DIVISOR) as usize
    }

    fn halt(&mut self) {
        (self.due, self.goal) = (None, None);
    }

    fn record_progress(&mut self) {
        self.chart.record(self.history.generation(), self.history.population());
        (self.is_stale, self.last_progress) = (true, Instant::now());
    }

    fn set_speed(&mut self, power: u8, steps_a_second: u8) -> Result<()> {
        if power > MAX_STEP_POWER || !(1..=MAX_STEPS_PER_SECOND).contains(&steps_a_second) {
            refuse!(
                "a step is up to 2^{MAX_STEP_POWER} generations, and there are 1 to {MAX_STEPS_PER_SECOND} a second"
            );
        }
        (self.step, self.period) = (BigUint::from(1u8) << power, Duration::from_secs(1) / u32::from(steps_a_second));
        // While running, abandon the step under way, since it may be too long at the old speed.
        self.goal.take_if(|_| self.due.is_some());
        self.due = self.due.map(|due| due.min(Instant::now() + self.period));
        Ok(())
    }

    fn go_to(&mut self, goal: Count) -> Result<()> {
        self.halt();
        self.editor.anchor();
        if goal < *self.history.generation() {
            self.rewind_to(&goal)?;
        }
        // The generations on the way are not shown unless getting there takes a long time.
        (self.goal, self.last_progress, self.is_stale) = (Some(goal), Instant::now(), false);
        self.work()
    }

    fn rewind_to(&mut self, goal: &Count) -> Result<()> {
        let (earlier, rule) = match &self.rewind {
            Some(Rewind::Undone { edits, rule }) => (*edits, rule.clone()),
            _ => (0, None),
        };
        let rule = rule.unwrap_or_else(|| self.history.rule().to_string());
        let undone = self.history.rewind(goal)?;
        if undone > 0 {
            let rule = Some(rule).filter(|rule| *rule != self.history.rule().to_string());
            self.rewind = Some(Rewind::Undone { edits: earlier + undone, rule });
        }
        self.edits += 1;
        Ok(())
    }

    /// Keeps the rule, since people change it and start again to see what it makes of the same cells.
    fn restart(&mut self) -> Result<()> {
        let rule = self.history.rule();
        let start = self.history.start().filter(|start| start.rule != *rule);
        let Some(start) = start.and_then(|start| convert(start, rule.clone(), self.memory()).ok()) else {
            return self.go_to(self.history.first().clone());
        };
        self.move_in_history(|history| history.restart(start.cells))?;
        self.rewind = Some(Rewind::KeptRule);
        Ok(())
    }

    fn move_in_history(&mut self, go: impl FnOnce(&mut History) -> Result<()>) -> Result<()> {
        self.halt();
        self.editor.select(None);
        self.edit(|_, history| go(history))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Editor, &mut History) -> Result<()>) -> Result<()> {
        change(&mut self.editor, &mut self.history)?;
        (self.edits, self.rewind) = (self.edits + 1, None);
        self.record_progress();
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.edit(|editor, history| editor.set_rule(history, rule))
    }

    fn open(&mut self, pattern: Pattern) -> Result<()> {
        self.history.open(pattern)?;
        self.chart = Chart::default();
        self.move_in_history(|_| Ok(()))
    }

    /// Puts the cells under a rule that came in a file, and returns its name.
    fn adopt(&mut self, mut rule: Rule) -> Result<String> {
        let name = rule.to_string();
        rule.surface = self.history.rule().surface;
        self.set_rule(rule).map(|()| name)
    }

    /// Reads the uploaded file.
    fn read(&mut self) -> Result<Contents> {
        let (length, file) = std::mem::take(&mut self.upload);
        if length > self.max_file_bytes() {
            refuse!(
                "the file is over this studio's limit of {} MB; gzip it, or use quadrille life run",
                self.max_file_bytes() >> 20
            );
        }
        self.rule_files.read(
            link::read(&file).transpose()?.unwrap_or(file),
            self.history.rule(),
            self.history.settings.memory,
        )
    }

    /// Returns the rule that the file names, or nothing.
    fn paste(&mut self, at: [i64; 2]) -> Result<String> {
        let (pattern, names_rule, rule) = match self.read()? {
            Contents::Pattern { pattern, names_rule } => (pattern, names_rule, self.history.rule().clone()),
            Contents::Rule(rule) => return self.adopt(rule),
        };
        let named = if names_rule { pattern.rule.to_string() } else { String::new() };
        if !self.history.cells()?.is_empty() {
            self.edit(|editor, history| editor.paste(history, pattern.with_rule(rule).cells, at))?;
        } else if names_rule {
            self.open(pattern)?;
        } else {
            self.open(centre_if_overhanging(pattern.with_rule(rule), self.memory())?)?;
        }
        Ok(named)
    }

    fn draft(&mut self) -> Result<Draft> {
        let pattern = self.history.pattern(false)?;
        let (text, is_link) = link::write_draft(&pattern).unzip();
        Ok(Draft {
            text,
            is_link: is_link == Some(true),
            generation: pattern.generation.to_string(),
            population: pattern.cells.population().to_string(),
            rule: pattern.rule.to_string(),
            source: self.history.source(),
            is_edited: self.history.is_edited(),
        })
    }

    fn export(&mut self, extension: &str, is_whole: bool) -> Result<Vec<u8>> {
        if extension == "csv" {
            return Ok(self.chart.csv().into_bytes());
        }
        let job = export::Job {
            pattern: self.history.pattern(true)?,
            selection: self.editor.selection().filter(|_| !is_whole),
            step: Count(self.step.clone()),
            settings: self.history.settings,
            max_bytes: self.max_file_bytes(),
        };
        job.write(extension)
    }
}
