//! A pattern and its rule in an address: `#life=1&pattern=`, and then its file, gzipped, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use quadrille_core::format::Versioned;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::{Format, Pattern};

use super::export::gzipped;

const MARK: &str = "#life=";
const FORMAT: Versioned = Versioned { name: "life", noun: "link", version: 1 };
const FIELD: &str = "&pattern=";
const MOST_LETTERS: usize = 60_000;
/// No larger text would pack into a link, and there is no sense in trying a pattern that takes more memory.
const MOST_TEXT: usize = 1 << 20;
const MOST_MEMORY: usize = 16 << 20;
/// In a larger file, a link is only something that a comment mentions.
const MOST_PASTED: usize = 2 * MOST_LETTERS;

pub(super) fn write(pattern: &Pattern) -> Result<String> {
    let (tiles, stored) = pattern.cells.tile_counts();
    let formats = [Format::Rle, Format::Macrocell].into_iter().skip(usize::from(tiles > 4 * stored));
    let files =
        formats.filter(|_| pattern.cells.bytes() <= MOST_MEMORY).flat_map(|format| gzipped(pattern, format, MOST_TEXT));
    match files.map(|file| URL_SAFE_NO_PAD.encode(file)).find(|letters| letters.len() <= MOST_LETTERS) {
        Some(letters) => Ok(format!("{MARK}{}{FIELD}{letters}", FORMAT.version)),
        None => refuse!("the pattern is too large for a link of {MOST_LETTERS} letters; save it as a file"),
    }
}

/// The file in a link, if that is what the text is. Mail may have broken it into lines.
pub(super) fn read(text: &[u8]) -> Option<Result<Vec<u8>>> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= MOST_PASTED)?;
    let (before, link) = text.split_once(MARK)?;
    let (version, rest) = link.split_once(FIELD).filter(|_| !before.trim_start().starts_with(['#', '!', '[']))?;
    let letters: String = rest.split_whitespace().collect();
    let letters = letters.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)).next()?;
    let decoded = URL_SAFE_NO_PAD.decode(letters).map_err(|_| Error::input("the link is damaged, or cut short"));
    Some(FORMAT.check(version).and(decoded))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use quadrille_life::{Cells, Memory};

    use super::*;

    fn opened(text: &str) -> Result<Pattern> {
        Pattern::read(&read(text.as_bytes()).ok_or_else(|| Error::input("no link"))??[..], None, Memory::megabytes(16))
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(48))]

        #[test]
        fn a_link_reads_back_even_from_mail_and_one_cut_short_does_not(seed: u64, side in 4..80u32, cut in 1..40usize) {
            let cells = Cells::soup(side, side, 0.5, seed, Memory::megabytes(16)).unwrap();
            let pattern = Pattern::new(cells, "B2/S34H/Lifespan9".parse().unwrap()).at_generation(seed.into());
            let link = write(&pattern).unwrap();
            let (start, end) = link.split_at(link.len() - cut);
            prop_assert_eq!(opened(&format!("Look: <http://example.org/life{start}\r\n{end}>.")), Ok(pattern));
            prop_assert!(opened(start).is_err());
        }
    }

    #[test]
    fn a_large_soup_has_no_link() {
        let cells = Cells::soup(700, 700, 0.5, 1, Memory::megabytes(16)).unwrap();
        assert!(write(&Pattern::new(cells, Default::default())).unwrap_err().reason().contains("too large for a link"));
    }
}
