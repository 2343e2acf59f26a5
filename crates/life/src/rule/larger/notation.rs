//! The three notations: MCell's `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans's `5,34,45,34,58`, and HROT's
//! `R5,C2,S33-57,B34-45`.

use std::fmt;

use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::{Larger, Shape, Spans};

pub(in crate::rule) fn is_larger(text: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let first = text.split(',').next().and_then(|first| first.strip_prefix(['r', 'R']));
    (text.contains(',') && first.is_some_and(is_number))
        || (text.split(',').count() == 5 && text.split(',').all(is_number))
}

pub(in crate::rule) fn read(text: &str) -> Result<Larger> {
    let text = text.to_ascii_uppercase();
    if let [range, b1, b2, s1, s2] = text.split(',').collect::<Vec<_>>()[..]
        && !range.starts_with('R')
    {
        return read(&format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"));
    }
    let (counts, shape) = text.split_once(",N").unwrap_or((&text, "M"));
    let Some((sizes, (survival, birth))) =
        counts.split_once(",S").and_then(|(sizes, rest)| Some((sizes, rest.split_once(",B")?)))
    else {
        refuse!("write a Larger than Life rule like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45")
    };
    let (mut range, mut states, mut counts_middle) = (0, 2, None);
    for field in sizes.split(',') {
        match (field.chars().next(), field.get(1..).and_then(|number| number.parse::<i32>().ok())) {
            (Some('R'), Some(number @ 1..=500)) => range = number,
            (Some('C'), Some(number @ 0..=256)) => states = number.max(2) as usize,
            (Some('M'), Some(number @ 0..=1)) => counts_middle = Some(number == 1),
            _ => refuse!("{} is not R1 to R500, C0 to C256, M0 or M1", quoted(field)),
        }
    }
    let (shape, survival, birth) = (Shape::read(shape, range, states)?, spans(survival)?, spans(birth)?);
    if range > shape.max_range() {
        refuse!("the range of N{shape} is at most {}", shape.max_range());
    }
    if counts_middle.is_some() && (survival.len(), birth.len()) != (1, 1) {
        refuse!("with M0 or M1, S and B each have one span of counts; for a list, leave the M out");
    }
    let larger =
        Larger { range, last_state: (states - 1) as u8, counts_middle, survival, birth, shape, background: [false; 2] };
    let heaviest = larger.state_weights().and_then(|weights| weights.iter().max()).map_or(1, |&weight| weight.into());
    let most = heaviest * larger.offsets().map(|(dx, dy)| larger.weight(dx, dy).max(0)).sum::<i32>();
    if let Some([_, count]) = larger.survival.iter().chain(&larger.birth).find(|span| span[1] > most) {
        refuse!("a cell can count up to {most} here, so it cannot count {count}");
    }
    let background = larger.find_background();
    if background[0] && (states > 2 || larger.state_weights().is_some()) {
        refuse!("birth in empty space (B0) is supported only with two states that have no weights");
    }
    Ok(Larger { background, ..larger })
}

/// Reads a list such as `2,5-7`, and joins the spans that touch.
fn spans(list: &str) -> Result<Spans> {
    let span = |text: &str| {
        let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first @ 0..), Ok(last)) if first <= last => Ok([first, last]),
            _ => refuse!("{} is not a count, or a rising span such as 34-45", quoted(text)),
        }
    };
    let mut spans = list.split(',').filter(|text| !text.is_empty()).map(span).collect::<Result<Spans>>()?;
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let touches = next[0] - 1 <= kept[1];
        kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
        touches
    });
    Ok(spans)
}

impl fmt::Display for Larger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { range, shape, .. }, states) = (self, u16::from(self.last_state) + 1);
        let span = |&[first, last]: &[i32; 2]| match self.counts_middle {
            Some(_) => format!("{first}..{last}"),
            None if first == last => first.to_string(),
            None => format!("{first}-{last}"),
        };
        let [survival, birth] =
            [&self.survival, &self.birth].map(|spans| spans.iter().map(span).collect::<Vec<_>>().join(","));
        match self.counts_middle.map(u8::from) {
            Some(middle) => {
                write!(f, "R{range},C{},M{middle},S{survival},B{birth},N{shape}", if states == 2 { 0 } else { states })
            }
            None if *shape == Shape::Lettered('M') => write!(f, "R{range},C{states},S{survival},B{birth}"),
            None => write!(f, "R{range},C{states},S{survival},B{birth},N{shape}"),
        }
    }
}
