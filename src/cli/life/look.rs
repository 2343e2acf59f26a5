//! The flags that say what a picture shows, and how.

use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::picture::{Colour, Viewport, palette};
use quadrille_life::{Memory, Rect, Rule};

#[derive(clap::Args, Default)]
pub(super) struct Look {
    /// The pixels along a cell's side in a picture [default: to fit]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
    /// Picture only these cells: the top left one's place, then the width and height
    #[arg(long, value_name = "X,Y,W,H", value_parser = rect, allow_hyphen_values = true)]
    pub(super) crop: Option<Rect>,
    /// A picture's colours, for each state from 0, such as 000000,ffcc00
    #[arg(long, alias = "colors", value_name = "RGB,…", value_parser = colour, value_delimiter = ',')]
    colours: Vec<Colour>,
}

fn rect(text: &str) -> Result<Rect> {
    let numbers: Option<Vec<i64>> = text.split([',', 'x', 'X', '×']).map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(all @ &[x, y, width @ (1..), height @ (1..)])
            if all.iter().all(|number| number.unsigned_abs() < 1 << 59) =>
        {
            Ok(Rect { x, y, width: width as u64, height: height as u64 })
        }
        _ => refuse!("{} is not a place and a size such as -20,-15,40,30", quoted(text)),
    }
}

fn colour(text: &str) -> Result<Colour> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6 && !digits.starts_with('+'));
    let [_, colour @ ..] =
        number.ok_or_else(|| Error::input(format!("{} is not a colour such as ffcc00", quoted(text))))?.to_be_bytes();
    Ok(colour)
}

impl Look {
    pub(super) fn at_scale(scale: Option<u32>) -> Self {
        Self { scale, ..Self::default() }
    }

    pub(super) fn palette(&self, rule: &Rule) -> Result<Vec<Colour>> {
        let mut palette = palette(rule);
        if self.colours.len() > palette.len() {
            refuse!("--colours has {} colours, but {rule} has only {} states", self.colours.len(), palette.len());
        }
        palette[..self.colours.len()].copy_from_slice(&self.colours);
        Ok(palette)
    }

    pub(super) fn viewport(
        &self,
        bounds: Option<Rect>,
        rule: &Rule,
        sides: [u64; 2],
        memory: Memory,
    ) -> Result<Viewport> {
        match self.crop {
            Some(crop) => Viewport::of(crop, self.scale, sides, memory),
            None => Viewport::around(bounds, rule, self.scale, sides, memory),
        }
    }
}
