//! Apgcodes, which are Catagolue's names for objects, such as `xq4_153`. After the underscore, each digit in base 32 is
//! a column of five cells. `w`, `x` and `y` stand for runs of empty columns, and `z` starts the next five rows.

use quadrille_core::Result;
use quadrille_core::grid::set_bits;

use super::metadata::Metadata;
use super::source::Span;
use crate::Cells;
use crate::cells::CellsBuilder;

const STRIP: i64 = 5;

/// Reads a code, which may end in a slash and a rule, as in Catagolue's addresses.
pub(super) fn read(line: Span, metadata: &mut Metadata) -> Result<Cells> {
    let slash = line.bytes().iter().position(|&byte| byte == b'/');
    if let Some(slash) = slash {
        metadata.set_rule(line.skip(slash + 1))?;
    }
    let code = line.take(slash.unwrap_or(line.bytes().len()));
    metadata.comment("Name: ", code)?;
    line.beyond().lines().filter(|line| !line.is_empty()).try_for_each(|line| metadata.comment("", line))?;
    let (mut builder, mut x, mut y) = (CellsBuilder::new(metadata.memory), 0, 0);
    let mut digits = code.bytes().iter().enumerate().skip_while(|(_, byte)| **byte != b'_').skip(1);
    while let Some((at, &byte)) = digits.next() {
        let here = code.skip(at);
        match char::from(byte).to_digit(36) {
            Some(column @ 0..32) => {
                set_bits(column.into()).try_for_each(|row| builder.draw(x, y + i64::from(row), 0, 1))?;
                x += 1;
            }
            Some(gap @ (32 | 33)) => x += i64::from(gap) - 30,
            Some(34) => match digits.next().and_then(|(_, &byte)| char::from(byte).to_digit(36)) {
                Some(gap) => x += 4 + i64::from(gap),
                None => return Err(here.error("a \"y\" needs a digit or a letter after it")),
            },
            Some(_) => (x, y) = (0, y + STRIP),
            None if byte == b'_' => return Err(here.error("apgcodes of more than two states are not supported")),
            None => return Err(here.error(format!("{} is not a digit or a letter", here.first_char_quoted()))),
        }
    }
    metadata.move_into_position(builder.finish()?)
}

/// Encodes live cells as the part of a code after the underscore. Their lowest column and row must be 0.
pub(crate) fn write(cells: &[(i64, i64)]) -> String {
    let [width, height] =
        [|&(x, _): &(i64, i64)| x, |&(_, y): &(i64, i64)| y].map(|axis| cells.iter().map(axis).max().unwrap_or(0));
    let mut strips = vec![vec![0; width as usize + 1]; (height / STRIP) as usize + 1];
    cells.iter().for_each(|&(x, y)| strips[(y / STRIP) as usize][x as usize] |= 1 << (y % STRIP));
    let digit = |value: usize| char::from_digit(value as u32, 36).unwrap_or('0');
    let strip = |columns: &Vec<usize>| {
        let (mut text, mut gap) = (String::new(), 0);
        for &column in columns {
            if column == 0 {
                gap += 1;
                continue;
            }
            while gap >= 4 {
                let part = gap.min(39);
                text.extend(['y', digit(part - 4)]);
                gap -= part;
            }
            text.push_str(["", "0", "w", "x"][std::mem::take(&mut gap)]);
            text.push(digit(column));
        }
        text
    };
    strips.iter().map(strip).collect::<Vec<_>>().join("z")
}
