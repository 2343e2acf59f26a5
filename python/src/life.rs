//! Life's patterns.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};
use quadrille::cli::hosted;
use quadrille::game::{Random, Rng};
use quadrille::life::picture::{GIF_SIDES, Viewport, palette, write_png};
use quadrille::life::{self, Cells, CellsBuilder, Count, Format, Memory, Mirror, Rect, Settings, Universe};
use quadrille_core::files::failure;
use quadrille_core::text::{decode, unknown};

use crate::errors::Raise;
use crate::interrupt::interruptible;
use crate::seed_or_any;

/// The cells in an array.
const MAX_ARRAY_CELLS: u128 = 1 << 32;

/// Cells under a rule. A pattern never changes: each method returns a new one.
///
/// `Pattern(text)` reads RLE, plain text, macrocell or an apgcode, and `Pattern()` is empty. `rule` replaces the text's
/// own, and `rules` lists more folders to look in for a rule's table.
///
/// Two are equal if they have the same cells in the same places under the same rule, whatever their generations.
#[pyclass(frozen, eq, hash, module = "quadrille.life")]
pub(crate) struct Pattern(life::Pattern);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (&self.0.cells, &self.0.rule) == (&other.0.cells, &other.0.rule)
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.cells.population().to_string().hash(hasher);
        let Ok(Some(bounds)) = self.0.cells.bounds() else { return };
        (bounds.x, bounds.y, bounds.width, bounds.height).hash(hasher);
        // The cells come in no promised order, and those of a corner are enough.
        let (corner, mut sum) = (Rect { width: bounds.width.min(256), height: bounds.height.min(256), ..bounds }, 0u64);
        self.0.cells.for_each_in(corner, |x, y, state| {
            sum = sum.wrapping_add(Rng::stream(x as u64, &[y as u64, state.into()]).bits())
        });
        sum.hash(hasher);
    }
}

fn whole_number<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call1((count.to_string(),))
}

fn count_of(number: &Bound<PyAny>) -> PyResult<Count> {
    let number = number.py().import("operator")?.call_method1("index", (number,))?;
    if number.lt(0)? {
        return Err(PyValueError::new_err("a pattern cannot be run backwards"));
    }
    number.str()?.to_str()?.parse().or_raise()
}

fn rect_of((x, y, width, height): (i64, i64, u32, u32)) -> PyResult<Rect> {
    if x.unsigned_abs().max(y.unsigned_abs()) >= 1 << 61 {
        return Err(PyValueError::new_err("the window is too far out"));
    }
    Ok(Rect { x, y, width: width.into(), height: height.into() })
}

impl Pattern {
    /// Fails if the cells do not suit the rule or its surface.
    fn checked(mut pattern: life::Pattern) -> PyResult<Self> {
        pattern.wrap(Memory::default()).and_then(|()| pattern.check()).map(|()| Self(pattern)).or_raise()
    }

    fn with_cells(&self, cells: quadrille::Result<Cells>) -> PyResult<Self> {
        let mut pattern = self.0.clone();
        pattern.cells = cells.or_raise()?;
        Self::checked(pattern)
    }

    /// The image is put where the top left corner was.
    fn mirrored(&self, mirrors: &[Mirror]) -> PyResult<Self> {
        let Some(before) = self.0.cells.bounds().or_raise()? else { return Ok(Self(self.0.clone())) };
        let image = |(cells, rect): (Cells, Rect), &mirror: &Mirror| (cells.mirrored(mirror), mirror.rect(rect));
        let (cells, after) = mirrors.iter().fold((self.0.cells.clone(), before), image);
        self.with_cells(cells.moved(before.x - after.x, before.y - after.y, Memory::default()))
    }
}

#[pymethods]
impl Pattern {
    #[new]
    #[pyo3(signature = (text=None, rule=None, rules=Vec::new()))]
    fn new(py: Python, text: Option<&str>, rule: Option<&str>, rules: Vec<PathBuf>) -> PyResult<Self> {
        let text = text.unwrap_or("x = 0, y = 0\n!");
        match py.detach(|| hosted::read_pattern(text.as_bytes(), None, rule, rules)) {
            Err(_) if Path::new(text).is_file() => {
                Err(PyValueError::new_err("that is a file's name; use Pattern.read"))
            }
            read => Self::checked(read.or_raise()?),
        }
    }

    /// Reads a file in any of Golly's formats. A rule's table may be beside it, or in one of the folders `rules`.
    #[staticmethod]
    #[pyo3(signature = (path, rule=None, rules=Vec::new()))]
    fn read(py: Python, path: PathBuf, rule: Option<&str>, rules: Vec<PathBuf>) -> PyResult<Self> {
        let file = File::open(&path).map_err(|error| failure("read", &path, &error)).or_raise()?;
        let read = || hosted::read_pattern(file, Some(&path), rule, rules).map_err(|error| error.at(path.display()));
        Self::checked(py.detach(read).or_raise()?)
    }

    /// A random rectangle. A seed gives the same cells as it does on the command line.
    #[staticmethod]
    #[pyo3(signature = (width, height, density=0.5, seed=None, rule="B3/S23"))]
    fn soup(width: u32, height: u32, density: f64, seed: Option<u64>, rule: &str) -> PyResult<Self> {
        let cells = Cells::soup(width, height, density, seed_or_any(seed)?, Memory::default()).or_raise()?;
        Self::checked(life::Pattern::new(cells, hosted::read_rule(rule, Vec::new()).or_raise()?))
    }

    /// From rows of states. Its top left cell goes at `corner`, or by default at (0, 0) or at a bounded grid's corner.
    #[staticmethod]
    #[pyo3(signature = (array, rule="B3/S23", corner=None, rules=Vec::new()))]
    fn from_array(array: &Bound<PyAny>, rule: &str, corner: Option<(i32, i32)>, rules: Vec<PathBuf>) -> PyResult<Self> {
        let given = array.py().import("numpy")?.call_method1("asarray", (array,))?;
        let bytes = given.call_method1("astype", ("uint8",))?;
        let is_exact = bytes.call_method1("__eq__", (&given,))?.call_method0("all")?.is_truthy()?;
        let Some(states) = bytes.extract::<PyReadonlyArray2<u8>>().ok().filter(|_| is_exact) else {
            return Err(PyValueError::new_err("a pattern's array has two dimensions, and whole numbers from 0 to 255"));
        };
        let (rule, mut builder) = (hosted::read_rule(rule, rules).or_raise()?, CellsBuilder::new(Memory::default()));
        let (left, top) =
            corner.map(|(x, y)| (x.into(), y.into())).or(rule.grid().map(|grid| (grid.x, grid.y))).unwrap_or_default();
        for (y, row) in (top..).zip(states.as_array().rows()) {
            builder.draw_bytes(left, y, &row.to_vec()).or_raise()?;
        }
        Self::checked(life::Pattern::new(builder.finish().or_raise()?, rule))
    }

    /// The states as rows, within `window` as (x, y, width, height). By default that is a bounded grid, or else `bounds`.
    #[pyo3(signature = (window=None))]
    fn to_array<'py>(
        &self,
        py: Python<'py>,
        window: Option<(i64, i64, u32, u32)>,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let rect = match window {
            Some(window) => rect_of(window)?,
            None => self
                .0
                .rule
                .grid()
                .map_or_else(|| self.0.cells.bounds(), |grid| Ok(Some(grid)))
                .or_raise()?
                .unwrap_or(Rect::centred(0, 0)),
        };
        if rect.area() > MAX_ARRAY_CELLS {
            return Err(PyValueError::new_err(format!(
                "{}x{} is over the limit of {MAX_ARRAY_CELLS} cells; give a window",
                rect.width, rect.height
            )));
        }
        let mut states = vec![0; rect.area() as usize];
        if !states.is_empty() {
            self.0.cells.for_each_in(rect, |x, y, state| {
                states[((y - rect.y) * rect.width as i64 + x - rect.x) as usize] = state
            });
        }
        PyArray1::from_vec(py, states).reshape([rect.height as usize, rect.width as usize])
    }

    /// Saves it in the format that the extension names: .rle, .mc or .cells, each with .gz or not, or .png.
    fn write(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| hosted::write_pattern(&self.0, path)).or_raise()
    }

    /// The text of its file, as "rle", "mc" or "cells".
    #[pyo3(signature = (format="rle"))]
    fn text(&self, format: &str) -> PyResult<String> {
        let formats = [("rle", Format::Rle), ("mc", Format::Macrocell), ("cells", Format::Plain)];
        let found = formats
            .iter()
            .find(|(name, _)| *name == format)
            .ok_or_else(|| unknown("format", format, formats.map(|(name, _)| name)));
        let mut bytes = Vec::new();
        self.0.write(found.or_raise()?.1, &mut bytes).or_raise()?;
        Ok(decode(&bytes))
    }

    /// The rule's string, with its surface.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule.to_string()
    }

    /// The generation number.
    #[getter]
    fn generation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        whole_number(py, &self.0.generation)
    }

    /// How many cells are in any state but 0.
    #[getter]
    fn population<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        whole_number(py, &self.0.cells.population())
    }

    /// The smallest rectangle around the cells, as (x, y, width, height), or None if there are none.
    #[getter]
    fn bounds(&self) -> PyResult<Option<(i64, i64, u64, u64)>> {
        Ok(self.0.cells.bounds().or_raise()?.map(|Rect { x, y, width, height }| (x, y, width, height)))
    }

    /// The same cells under another rule. If its states mean other things, only the live cells are kept.
    #[pyo3(signature = (rule, rules=Vec::new()))]
    fn with_rule(&self, rule: &str, rules: Vec<PathBuf>) -> PyResult<Self> {
        Self::checked(self.0.clone().with_rule(hosted::read_rule(rule, rules).or_raise()?))
    }

    /// Only the cells within a rectangle, which stay where they are.
    fn cropped(&self, x: i64, y: i64, width: u32, height: u32) -> PyResult<Self> {
        self.with_cells(Ok(self.0.cells.clipped(rect_of((x, y, width, height))?)))
    }

    /// Moved to the right and down.
    fn moved(&self, dx: i64, dy: i64) -> PyResult<Self> {
        self.with_cells(self.0.cells.moved(dx, dy, Memory::default()))
    }

    /// Turned clockwise by so many quarters, with the top left corner of its bounds in the same place.
    #[pyo3(signature = (quarters=1))]
    fn turned(&self, quarters: i64) -> PyResult<Self> {
        self.mirrored(&[Mirror::Diagonal, Mirror::LeftRight].repeat(quarters.rem_euclid(4) as usize))
    }

    /// Mirrored within its bounds: left to right, or else top to bottom.
    #[pyo3(signature = (vertically=false))]
    fn flipped(&self, vertically: bool) -> PyResult<Self> {
        self.mirrored(&[if vertically { Mirror::TopBottom } else { Mirror::LeftRight }])
    }

    /// With another pattern's cells on top, the top left corner of whose bounds goes at (x, y).
    fn place(&self, other: &Self, x: i64, y: i64) -> PyResult<Self> {
        let Some(bounds) = other.0.cells.bounds().or_raise()? else { return Ok(Self(self.0.clone())) };
        let mut placed = life::Pattern::new(
            other
                .0
                .cells
                .moved(x.saturating_sub(bounds.x), y.saturating_sub(bounds.y), Memory::default())
                .or_raise()?,
            self.0.rule.clone(),
        );
        placed.wrap(Memory::default()).or_raise()?;
        self.with_cells(Ok(self.0.cells.masked_by(&placed.cells).union(&placed.cells)))
    }

    /// The pattern so many generations later. The engine is chosen for you, so `run(2**100)` is quick where it can be.
    fn run(&self, generations: &Bound<PyAny>) -> PyResult<Self> {
        let count = count_of(generations)?;
        interruptible(generations.py(), |caller| {
            let mut universe = Universe::new(self.0.clone(), &Settings::default())?;
            universe.advance_watched(&count, |_| caller.watch())?;
            universe.into_pattern().map(Self)
        })
    }

    /// What becomes of it, if that shows in so many generations. The fields are those of `life identify --json`.
    #[pyo3(signature = (generations=10_000))]
    fn identify<'py>(&self, py: Python<'py>, generations: u64) -> PyResult<Bound<'py, PyAny>> {
        let fate =
            interruptible(py, |caller| life::identify(&self.0, generations, &Settings::default(), |_| caller.watch()))?;
        let advice = if matches!(fate, life::Fate::Unknown { .. }) { " A larger `generations` may tell." } else { "" };
        py.import("quadrille._report")?
            .call_method1("Report", (format!("{fate}{advice}"), serde_json::json!(fate).to_string()))
    }

    /// How many there are of each still life, oscillator and spaceship in it now, by apgcode.
    ///
    /// Any cells that are part of none are counted under "other cells".
    fn objects(&self, py: Python) -> PyResult<std::collections::BTreeMap<String, u64>> {
        let mut count = interruptible(py, |caller| life::count_objects(&self.0, || caller.watch()))?;
        count.objects.extend((count.other_cells > 0).then(|| ("other cells".to_owned(), count.other_cells)));
        Ok(count.objects)
    }

    /// A picture, with so many pixels along a cell's side, or by default scaled to fit.
    #[pyo3(signature = (scale=None))]
    fn png<'py>(&self, py: Python<'py>, scale: Option<std::num::NonZeroU32>) -> PyResult<Bound<'py, PyBytes>> {
        let (life::Pattern { cells, rule, .. }, mut bytes) = (&self.0, Vec::new());
        let viewport =
            Viewport::around(cells.bounds().or_raise()?, rule, scale.map(u32::from), GIF_SIDES, Memory::default());
        write_png(cells, &palette(rule), viewport.or_raise()?, &mut bytes).or_raise()?;
        Ok(PyBytes::new(py, &bytes))
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyBytes>> {
        self.png(py, None).ok()
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((self.text("mc")? + self.0.rule.separate_file(),))
    }

    fn __str__(&self) -> PyResult<String> {
        self.text("rle")
    }

    fn __repr__(&self) -> String {
        let life::Pattern { cells, rule, generation, .. } = &self.0;
        format!("<Pattern of {} cells under {rule}, at generation {}>", cells.population().brief(), generation.brief())
    }
}
