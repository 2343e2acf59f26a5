//! The rules that can be varied, in a game and in a log alike.

use std::sync::Arc;

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::text::quoted;
use quadrille_core::{Name, Result, refuse};

use super::shape::{Coordinates, MAX_DIMENSIONS, MAX_WIDTH, Shape};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Variant {
    pub shape: Arc<Shape>,
    /// The number of Vertokens needed to See the Truth.
    pub win: u32,
    pub(crate) has_slices: bool,
    pub has_mines: bool,
    pub(crate) has_points: bool,
    pub(crate) has_storage: bool,
    pub has_single_fences: bool,
    pub has_gates: bool,
    pub(crate) has_reinforcement: bool,
    pub(crate) has_claims: bool,
    pub keeps_tokens: bool,
}

impl Variant {
    pub fn options() -> Vec<OptionSpec> {
        let choice = |name, choices: &[_], help| OptionSpec::choice(name, choices, help).advanced();
        let switch = |name, help| choice(name, &["no", "yes"], help);
        vec![
            OptionSpec::integer("dimensions", 1..=MAX_DIMENSIONS as i64, "The number of dimensions")
                .default(6)
                .labelled("Dimensions", "Each one more doubles the mountains."),
            OptionSpec::integer(
                "win",
                1..=1 << MAX_DIMENSIONS,
                "Vertokens to win; if unset, a quarter of the mountains",
            )
            .labelled("Vertokens to win", "Each mountain that you climb gives you one."),
            OptionSpec::text("widths", "One width from 2 to 9 for every dimension, or one for each")
                .default(3)
                .advanced()
                .labelled("Width", "Spaces along each dimension: one number for them all, or one for each.")
                .listing("dimension", 2..=MAX_WIDTH.into()),
            switch("wrap", "Whether every dimension wraps")
                .labelled("Wrap all", "The two ends of every dimension are neighbours.")
                .replacing(["wrapping"]),
            OptionSpec::text("wrapping", "Which dimensions wrap, counting from 1, as in 1,3")
                .advanced()
                .labelled("Wrap some", "The dimensions whose ends are neighbours, counting from 1.")
                .naming([("", "None", "")])
                .listing("dimension", 1..=MAX_DIMENSIONS as i64)
                .replacing(["wrap"]),
            choice(
                "tokens",
                &["latest", "kept"],
                "Whether a later climber takes a Vertoken away, or each keeps their own",
            )
            .labelled("Vertokens are", "")
            .naming([
                ("latest", "Stolen", "A later climber takes the mountain's Vertoken away."),
                ("kept", "Kept", "Each climber keeps their own."),
            ]),
            choice("huge", &["adjacent", "slice"], "What a Huge Fence covers").labelled("Huge Fence", "").naming([
                ("adjacent", "Neighbours", "It covers the spaces next to you."),
                ("slice", "A slice", "It covers every space that is level with you in one dimension."),
            ]),
            choice("income", &["payday", "mines"], "Where Fences, Fencehops and Movies come from")
                .labelled("Income", "")
                .naming([
                    ("payday", "Payday", "Fences, Fencehops and Movies come to everybody."),
                    ("mines", "Mines", "Fences, Fencehops and Movies are dug up between the mountains."),
                ]),
            switch("points", "Whether points from outside buy assets")
                .labelled("Points", "You get a point a week, to buy things with."),
            switch("storage", "Whether assets can be left on a space")
                .labelled("Storage", "Things can be left on a space, for anybody to take."),
            choice(
                "fences",
                &["shared", "single"],
                "A single fence has its space to itself, and is broken, not hopped",
            )
            .labelled("Fences", "")
            .naming([
                ("shared", "Shared", "A space can have several fences, which are hopped."),
                ("single", "Single", "A fence has its space to itself, and is broken, not hopped."),
            ]),
            switch("gates", "Whether a fence's owner sets the toll, and receives it")
                .labelled("Gates", "A fence's owner sets the toll, and receives it."),
            switch("reinforce", "Whether a fence can be made to cost more to pass")
                .labelled("Reinforcing", "A fence can be made to cost more to pass."),
            switch("claims", "Whether another's fence can be taken over")
                .labelled("Claims", "Another player's fence can be taken over."),
        ]
    }

    /// The options that change the proposal's rules, as in `gates=yes`.
    pub(crate) fn departures(&self) -> Vec<&'static str> {
        let all = [
            (self.keeps_tokens, "tokens=kept"),
            (self.has_slices, "huge=slice"),
            (self.has_mines, "income=mines"),
            (self.has_points, "points=yes"),
            (self.has_storage, "storage=yes"),
            (self.has_single_fences, "fences=single"),
            (self.has_gates, "gates=yes"),
            (self.has_reinforcement, "reinforce=yes"),
            (self.has_claims, "claims=yes"),
        ];
        all.into_iter().filter_map(|(is_on, option)| is_on.then_some(option)).collect()
    }

    /// The dimensions that a list of widths implies, and the Vertokens that they take to win.
    pub(crate) fn implied(settings: &Settings) -> Result<Vec<(Name, String)>> {
        let dimensions = read_widths(settings)?.len();
        Ok(vec![("dimensions".into(), dimensions.to_string()), ("win".into(), usual_win(1 << dimensions).to_string())])
    }

    pub fn read(settings: &Settings) -> Result<Self> {
        let is = |name, value| settings.text(name) == Some(value);
        let widths = read_widths(settings)?;
        let wraps = settings.read_text("wrapping", |text| wrapping(text, widths.len()))?;
        let wraps = wraps.filter(|_| !is("wrap", "yes")).unwrap_or(vec![is("wrap", "yes"); widths.len()]);
        let shape = Shape::new(widths, wraps).map_err(|error| error.at("option widths"))?;
        let mountains = shape.corners.len() as u32;
        let win = settings.optional("win")?.unwrap_or(usual_win(mountains));
        if win > mountains {
            refuse!("option win: there are only {mountains} mountains");
        }
        if is("income", "mines") && shape.space_count() == shape.corners.len() {
            refuse!("option income: mines lie between the mountains, so they need a width of 3 or more");
        }
        Ok(Self {
            shape: Arc::new(shape),
            win,
            has_slices: is("huge", "slice"),
            has_mines: is("income", "mines"),
            has_points: is("points", "yes"),
            has_storage: is("storage", "yes"),
            has_single_fences: is("fences", "single"),
            has_gates: is("gates", "yes"),
            has_reinforcement: is("reinforce", "yes"),
            has_claims: is("claims", "yes"),
            keeps_tokens: is("tokens", "kept"),
        })
    }
}

fn usual_win(mountains: u32) -> u32 {
    (mountains / 4).max(2)
}

fn read_widths(settings: &Settings) -> Result<Coordinates> {
    let named = settings.given().any(|(name, _)| name == "dimensions");
    let dimensions: usize = settings.get("dimensions")?;
    let widths = settings.read_text("widths", |text| widths(text, dimensions, named))?;
    let Some(widths) = widths else { refuse!("option widths needs a value") };
    Ok(widths)
}

/// Parses the `widths` option. A list sets the number of dimensions, and must match `dimensions` if that was given.
fn widths(text: &str, dimensions: usize, is_named: bool) -> Result<Coordinates> {
    let width = |word: &str| match word.parse() {
        Ok(width @ 2..=MAX_WIDTH) => Ok(width),
        _ => refuse!("a width is from 2 to {MAX_WIDTH}, not {}", quoted(word)),
    };
    let words = text.split([',', ' ', 'x', 'X', '×', '[', ']']).filter(|word| !word.is_empty());
    match words.map(width).collect::<Result<Vec<u8>>>()?[..] {
        [width] => Ok(std::iter::repeat_n(width, dimensions).collect()),
        ref widths if is_named && widths.len() != dimensions => {
            refuse!("{dimensions} dimensions need one width or {dimensions}, not {}", widths.len())
        }
        ref widths if (2..=MAX_DIMENSIONS).contains(&widths.len()) => Ok(widths.iter().copied().collect()),
        ref widths => refuse!("give 1 to {MAX_DIMENSIONS} widths, not {}", widths.len()),
    }
}

fn wrapping(text: &str, dimensions: usize) -> Result<Vec<bool>> {
    let mut wraps = vec![false; dimensions];
    for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
        match word.parse::<usize>() {
            Ok(number) if (1..=dimensions).contains(&number) => wraps[number - 1] = true,
            _ => refuse!("a dimension is from 1 to {dimensions}, not {}", quoted(word)),
        }
    }
    Ok(wraps)
}
