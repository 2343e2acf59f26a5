//! Bar and line charts, as SVG.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use quadrille_core::{Error, Result};

const SIZE: (u32, u32) = (520, 300);
/// The fraction of the distance between two steps that a group of bars fills.
const BAR_GROUP_WIDTH: f64 = 0.8;

pub(crate) type Colour = [u8; 3];

pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) colour: Colour,
    pub(crate) values: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Bars,
    Lines,
}

/// Each series has a value for each of `steps`.
pub(crate) struct Chart<'a> {
    pub(crate) style: Style,
    pub(crate) x_label: &'a str,
    pub(crate) y_label: &'a str,
    pub(crate) steps: Vec<String>,
    pub(crate) series: Vec<Series>,
}

type Drawn<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

impl Chart<'_> {
    pub(crate) fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(|error| Error::system(format!("cannot draw a chart: {error}")))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> Drawn<()> {
        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        let top = self.series.iter().flat_map(|series| &series.values).fold(1.0, |top: f64, &value| top.max(value));
        let mut plot = (ChartBuilder::on(&area).margin(10).x_label_area_size(46).y_label_area_size(66))
            .build_cartesian_2d(-0.5..self.steps.len() as f64 - 0.5, 0.0..top * 1.05)?;
        let step = |x: &f64| self.steps.get(*x as usize).filter(|_| x.fract() == 0.0).cloned().unwrap_or_default();
        let whole = |y: &f64| if y.fract() == 0.0 { y.to_string() } else { String::new() };
        (plot.configure_mesh().disable_x_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.1)))
            .label_style(("sans-serif", 16))
            .x_labels(self.steps.len().min(9) + 1)
            .x_label_formatter(&step)
            .y_labels(6)
            .y_label_formatter(&whole)
            .x_desc(self.x_label)
            .y_desc(self.y_label)
            .draw()?;
        (0..self.series.len()).try_for_each(|index| self.draw_series(&mut plot, index))?;
        Ok(area.present()?)
    }

    fn draw_series(&self, plot: &mut Plot<'_, '_>, index: usize) -> Drawn<()> {
        let Series { colour: [red, green, blue], values, .. } = &self.series[index];
        let (colour, points) = (RGBColor(*red, *green, *blue), (0..).map(f64::from).zip(values.iter().copied()));
        if self.style == Style::Lines {
            plot.draw_series(LineSeries::new(points, colour.stroke_width(3)))?;
            return Ok(());
        }
        // A series with no value at a step takes no room there.
        let bar = |(x, y): (f64, f64)| {
            let present = |series: &&Series| !series.values[x as usize].is_nan();
            let width = BAR_GROUP_WIDTH / self.series.iter().filter(present).count() as f64;
            let left = x - BAR_GROUP_WIDTH / 2.0 + width * self.series[..index].iter().filter(present).count() as f64;
            Rectangle::new([(left, 0.0), (left + width, y)], colour.filled())
        };
        plot.draw_series(points.filter(|(_, y)| !y.is_nan()).map(bar))?;
        Ok(())
    }
}
