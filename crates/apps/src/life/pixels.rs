//! The pictures that are sent to the pages, as packed pixels.

use quadrille_core::{Result, refuse};

const MAX_PICTURE_SIDE: usize = 2048;

/// Checks the size of a picture of one-dimensional Life or Genetics.
pub(super) fn check_size(columns: usize, rows: usize) -> Result<()> {
    if [columns, rows].iter().any(|side| !(1..=MAX_PICTURE_SIDE).contains(side)) {
        refuse!("a picture here has 1 to {MAX_PICTURE_SIDE} columns and rows; the command line draws larger ones");
    }
    Ok(())
}

/// Packs pixels of `bits` bits each into bytes, starting from the lowest bit of each byte.
pub(super) fn pack_pixels(pixels: &[u8], bits: u8) -> Vec<u8> {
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
