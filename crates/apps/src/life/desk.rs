//! One studio: its pattern, its pace, and what its page is shown.

use std::time::{Duration, Instant};

use num_bigint::BigUint;
use quadrille_core::{Result, refuse};
use quadrille_life::View;
use quadrille_life::{Count, Memory, Pattern, Rule, Settings};
use quadrille_server::packet;

use super::chart::Chart;
use super::course::Course;
use super::editing::Editor;
use super::messages::{Area, Command, News, Shot, reach};
use super::{export, link, shelf};

const MOST_PIXELS: u128 = 10_000_000;
const MOST_ZOOM: u8 = 44;
const MOST_POWER: u8 = 64;
const MOST_STEPS_A_SECOND: u8 = 60;
/// It works for this long, and then listens.
const SLICE: Duration = Duration::from_millis(20);
/// How often a long step shows where it has got to.
const PROGRESS: Duration = Duration::from_millis(250);
const COMMENTS_SHOWN: usize = 24;
/// A file, coming or going, may take this share of the cap on memory.
const FILE_SHARE: u64 = 4;

#[derive(Default)]
pub(super) struct Reply {
    pub(super) text: String,
    pub(super) file: Vec<u8>,
}

pub(super) struct Desk {
    course: Course,
    editor: Editor,
    chart: Chart,
    window: Option<(View, u8)>,
    step: BigUint,
    period: Duration,
    /// When the next step is due, while it runs.
    due: Option<Instant>,
    goal: Option<Count>,
    /// When the page was last given news of the run.
    told: Instant,
    is_stale: bool,
    pub(super) is_slowed: bool,
    /// Its length, and as much of it as is within the limit.
    upload: (usize, Vec<u8>),
    edits: u32,
    openings: u32,
}

impl Desk {
    pub(super) fn new(memory: Memory) -> Result<Self> {
        let mut settings = Settings::default();
        (settings.memory, settings.threads) = (memory, std::num::NonZero::<usize>::MIN);
        Ok(Self {
            course: Course::new(settings)?,
            editor: Editor::default(),
            chart: Chart::default(),
            window: None,
            step: 1u8.into(),
            period: Duration::from_secs(1) / u32::from(MOST_STEPS_A_SECOND),
            due: None,
            goal: None,
            told: Instant::now(),
            is_stale: true,
            is_slowed: false,
            upload: Default::default(),
            edits: 0,
            openings: 0,
        })
    }

    pub(super) fn look(&mut self, area: Area, zoom: u8) -> Result<()> {
        let view = View::around(area.rect()?, zoom.min(MOST_ZOOM).into());
        if zoom > MOST_ZOOM || view.rect().area() >> (2 * zoom) > MOST_PIXELS {
            refuse!("a window has up to {MOST_PIXELS} pixels, and a zoom of up to {MOST_ZOOM}");
        }
        (self.window, self.is_stale) = (Some((view, zoom)), true);
        Ok(())
    }

    pub(super) fn receive(&mut self, piece: &[u8]) {
        self.upload.0 += piece.len();
        if self.upload.0 <= self.largest_file() {
            self.upload.1.extend(piece);
        }
    }

    /// When there will be something to do, if ever. `at_once` stands for now.
    pub(super) fn next_work(&self, may_shoot: bool, at_once: Instant) -> Option<Instant> {
        let is_busy = self.goal.is_some() || (may_shoot && self.is_stale && self.window.is_some());
        if is_busy { Some(at_once) } else { self.due.map(|due| due.max(at_once)) }
    }

    /// Runs for a little, if it is time to. A failure stops the run.
    pub(super) fn work(&mut self) -> Result<()> {
        let now = Instant::now();
        if let Some(due) = self.due.filter(|&due| due <= now && self.goal.is_none()) {
            (self.due, self.told) = (Some((due + self.period).max(now)), now);
            self.goal = Some(Count(&self.course.generation().0 + &self.step));
        }
        let Some(goal) = &self.goal else { return Ok(()) };
        let arrived = self.course.advance(goal, now + SLICE);
        if arrived != Ok(false) || self.told.elapsed() > PROGRESS {
            self.note();
        }
        match arrived {
            Ok(false) => {}
            Ok(true) => self.goal = None,
            Err(_) => self.halt(),
        }
        arrived.map(drop)
    }

    /// A packet for the page, if it has anything new to see.
    pub(super) fn shoot(&mut self) -> Result<Option<Vec<u8>>> {
        let Some((view, zoom)) = self.window.filter(|_| std::mem::take(&mut self.is_stale)) else { return Ok(None) };
        let cells = self.course.cells().inspect_err(|_| self.halt())?;
        let (course, rule) = (&self.course, self.course.rule());
        let bits = if zoom == 0 { rule.planes().next_power_of_two() as u8 } else { 2 };
        let bounds = cells.bounds().unwrap_or(Some(reach())).map(|bounds| bounds.overlap(reach()));
        let shot = Shot {
            area: Area::of(view.rect()),
            zoom,
            bits,
            generation: course.generation().to_string(),
            population: cells.population().to_string(),
            chart: self.chart.points(),
            bounds: bounds.filter(|bounds| bounds.area() > 0).map(Area::of),
            surface: rule.surface.rect().map(Area::of),
            selection: self.editor.selection().map(Area::of),
            rule: rule.to_string(),
            parts: rule.parts(),
            is_inverted: rule.has_live_background(course.generation().is_odd()),
            comments: course
                .comments()
                .iter()
                .take(COMMENTS_SHOWN)
                .map(|line| line.chars().take(200).collect())
                .collect(),
            goal: self.goal.as_ref().map(Count::to_string),
            is_running: self.due.is_some(),
            is_slowed: self.is_slowed,
            can_go_back: course.generation() > course.first(),
            can_undo: course.can_undo(),
            can_redo: course.can_redo(),
            edits: self.edits,
            openings: self.openings,
        };
        Ok(Some(packet(&News::Shot(Box::new(shot)), &packed(&cells.shades(view), bits))))
    }

    pub(super) fn obey(&mut self, command: Command) -> Result<Reply> {
        self.is_stale = true;
        // Steps that are asked for quickly add up.
        let here = self.goal.as_ref().filter(|_| self.due.is_none()).unwrap_or(self.course.generation()).0.clone();
        match command {
            Command::Look { area, zoom } => self.look(area, zoom)?,
            Command::Seen => {}
            Command::Speed { power, steps_a_second } => self.set_speed(power, steps_a_second)?,
            Command::Run => self.due = self.due.or(Some(Instant::now())),
            Command::Pause => {
                self.halt();
                self.note();
            }
            Command::Step => self.head_for(Count(here + &self.step))?,
            Command::Back => self.head_for(Count(here.max(&self.course.first().0 + &self.step) - &self.step))?,
            Command::Go { generation } => self.head_for(generation.parse()?)?,
            Command::Restart => self.head_for(self.course.first().clone())?,
            Command::Undo => self.travel(Course::undo)?,
            Command::Redo => self.travel(Course::redo)?,
            Command::Draw { cells, pen, continues } => {
                self.edit(|editor, course| editor.draw(course, &cells, pen, continues))?
            }
            Command::Rule { text } => self.set_rule(text.parse()?)?,
            Command::Parts { parts } => self.set_rule(self.course.rule().with_parts(&parts)?)?,
            Command::Select { area } => self.editor.select(area.map(Area::rect).transpose()?),
            Command::SelectAll => self.editor.select(self.course.cells()?.bounds()?),
            Command::Shift { by, continues } => self.edit(|editor, course| editor.shift(course, by, continues))?,
            Command::Turn { way } => self.edit(|editor, course| editor.turn(course, way))?,
            Command::Erase if self.editor.selection().is_some() => self.edit(Editor::erase)?,
            Command::Erase => self.open(Pattern::new(Default::default(), self.course.rule().clone()))?,
            Command::Soup { density, .. } if self.editor.selection().is_some() => {
                self.edit(|editor, course| editor.sow(course, density))?
            }
            Command::Soup { size, density } => {
                self.open(shelf::soup(size, density, self.course.rule(), self.memory())?)?
            }
            Command::Shelf { name } => self.open(shelf::take(&name, self.memory())?)?,
            Command::Open => self.read(None).and_then(|pattern| self.open(pattern))?,
            Command::Paste { at } => self.paste(at)?,
            Command::Export { extension } => return Ok(Reply { file: self.export(&extension)?, ..Reply::default() }),
            Command::Link { is_of_now } => {
                return Ok(Reply { text: link::write(&self.course.pattern(is_of_now)?)?, ..Reply::default() });
            }
        }
        Ok(Reply::default())
    }

    fn memory(&self) -> Memory {
        self.course.settings.memory
    }

    fn largest_file(&self) -> usize {
        (self.memory().bytes() / FILE_SHARE) as usize
    }

    fn halt(&mut self) {
        (self.due, self.goal) = (None, None);
    }

    fn note(&mut self) {
        self.chart.note(self.course.generation(), self.course.population());
        (self.is_stale, self.told) = (true, Instant::now());
    }

    fn set_speed(&mut self, power: u8, steps_a_second: u8) -> Result<()> {
        if power > MOST_POWER || !(1..=MOST_STEPS_A_SECOND).contains(&steps_a_second) {
            refuse!("a step is up to 2^{MOST_POWER} generations, and there are 1 to {MOST_STEPS_A_SECOND} a second");
        }
        (self.step, self.period) = (BigUint::from(1u8) << power, Duration::from_secs(1) / u32::from(steps_a_second));
        // A step that turned out too long is given up for the new one.
        self.goal.take_if(|_| self.due.is_some());
        self.due = self.due.map(|due| due.min(Instant::now() + self.period));
        Ok(())
    }

    fn head_for(&mut self, goal: Count) -> Result<()> {
        self.halt();
        self.editor.put_down();
        if goal < *self.course.generation() {
            self.course.rewind(&goal)?;
            self.edits += 1;
        }
        // The way there is not shown unless it is long.
        (self.goal, self.told, self.is_stale) = (Some(goal), Instant::now(), false);
        self.work()
    }

    fn travel(&mut self, go: fn(&mut Course) -> Result<()>) -> Result<()> {
        self.halt();
        self.editor.select(None);
        self.edit(|_, course| go(course))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Editor, &mut Course) -> Result<()>) -> Result<()> {
        change(&mut self.editor, &mut self.course)?;
        self.edits += 1;
        self.note();
        Ok(())
    }

    fn set_rule(&mut self, rule: Rule) -> Result<()> {
        self.edit(|editor, course| editor.set_rule(course, rule))
    }

    fn open(&mut self, pattern: Pattern) -> Result<()> {
        self.course.open(pattern)?;
        (self.chart, self.openings) = (Chart::default(), self.openings + 1);
        self.travel(|_| Ok(()))
    }

    fn read(&mut self, rule: Option<&Rule>) -> Result<Pattern> {
        let (length, file) = std::mem::take(&mut self.upload);
        if length > self.largest_file() {
            refuse!(
                "the file is over this studio's limit of {} MB; gzip it, or use quadrille life run",
                self.largest_file() >> 20
            );
        }
        Pattern::read(&link::read(&file).transpose()?.unwrap_or(file)[..], rule, self.memory())
    }

    fn paste(&mut self, at: [i64; 2]) -> Result<()> {
        let pattern = self.read(None)?;
        if self.course.cells()?.is_empty() {
            // A file with no rule of its own is read as Life, which is no reason to give up the one that has been chosen.
            let is_plain = pattern.rule == Rule::default();
            let kept =
                Some(pattern.clone().under(self.course.rule().clone())).filter(|kept| is_plain && kept.check().is_ok());
            return self.open(kept.unwrap_or(pattern));
        }
        self.edit(|editor, course| editor.paste(course, pattern.under(course.rule().clone()).cells, at))
    }

    fn export(&mut self, extension: &str) -> Result<Vec<u8>> {
        if extension == "csv" {
            return Ok(self.chart.csv().into_bytes());
        }
        let job = export::Job {
            pattern: self.course.pattern(true)?,
            selection: self.editor.selection(),
            step: Count(self.step.clone()),
            settings: self.course.settings,
            most_bytes: self.largest_file(),
        };
        job.write(extension)
    }
}

pub(super) fn packed(pixels: &[u8], bits: u8) -> Vec<u8> {
    fn pack<const EACH: usize>(pixels: &[u8]) -> Vec<u8> {
        let byte =
            |pixels: &[u8]| pixels.iter().enumerate().fold(0, |byte, (at, pixel)| byte | pixel << (at * 8 / EACH));
        let (whole, rest) = pixels.as_chunks::<EACH>();
        whole.iter().map(|pixels| byte(pixels)).chain((!rest.is_empty()).then(|| byte(rest))).collect()
    }
    match bits {
        1 => pack::<8>(pixels),
        2 => pack::<4>(pixels),
        4 => pack::<2>(pixels),
        _ => pixels.to_vec(),
    }
}
