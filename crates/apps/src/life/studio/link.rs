//! Links that hold a pattern: `#life=1&pattern=`, followed by the pattern's file, gzipped, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use quadrille_core::format::Versioned;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::{Format, Pattern};

use super::export::gzipped;

const MARK: &str = "#life=";
const FORMAT: Versioned = Versioned { name: "life", noun: "link", version: 1 };
const FIELD: &str = "&pattern=";
const MAX_LINK_CHARS: usize = 60_000;
/// A draft has the form of a link, but the page stores it, so it may be longer than an address.
const MAX_DRAFT_CHARS: usize = 600_000;
/// Text or cells beyond these sizes would not compress into a draft, so they are not tried.
const MAX_TEXT_BYTES: usize = 2 << 20;
const MAX_CELLS_BYTES: usize = 16 << 20;
/// A longer text is treated as a pattern file, even if it mentions a link.
const MAX_PASTED_BYTES: usize = 2 * MAX_LINK_CHARS;

pub(super) fn write(pattern: &Pattern) -> Result<String> {
    match write_draft(pattern) {
        Some((link, true)) => Ok(link),
        _ => refuse!("the pattern is too large for a link of {MAX_LINK_CHARS} letters; save it as a file"),
    }
}

/// Returns a draft and whether it is short enough to be a link, or `None` if the pattern is too large.
pub(super) fn write_draft(pattern: &Pattern) -> Option<(String, bool)> {
    let (tiles, stored) = pattern.cells.tile_counts();
    let formats = [Format::Rle, Format::Macrocell].into_iter().skip(usize::from(tiles > 4 * stored));
    let files = formats
        .filter(|_| pattern.cells.bytes() <= MAX_CELLS_BYTES)
        .flat_map(|format| gzipped(pattern, format, MAX_TEXT_BYTES));
    let mut draft = None;
    for letters in files.map(|file| URL_SAFE_NO_PAD.encode(file)).filter(|letters| letters.len() <= MAX_DRAFT_CHARS) {
        let text = format!("{MARK}{}{FIELD}{letters}", FORMAT.version);
        if letters.len() <= MAX_LINK_CHARS {
            return Some((text, true));
        }
        draft.get_or_insert((text, false));
    }
    draft
}

/// Returns the file in a link or a draft, or `None` if `text` is neither. Line breaks that email has added are ignored.
pub(super) fn read(text: &[u8]) -> Option<Result<Vec<u8>>> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= MAX_PASTED_BYTES || text.starts_with(MARK))?;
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
        fn a_link_survives_line_breaks_but_not_truncation(seed: u64, side in 4..80u32, cut in 1..40usize) {
            let cells = Cells::soup(side, side, 0.5, seed, Memory::megabytes(16)).unwrap();
            let pattern = Pattern::new(cells, "B2/S34H/Lifespan9".parse().unwrap()).at_generation(seed.into());
            let link = write(&pattern).unwrap();
            let (start, end) = link.split_at(link.len() - cut);
            prop_assert_eq!(opened(&format!("Look: <http://example.org/life{start}\r\n{end}>.")), Ok(pattern));
            prop_assert!(opened(start).is_err());
        }
    }

    #[test]
    fn a_large_soup_has_a_draft_but_no_link_and_a_vast_one_has_neither() {
        let soup =
            |side| Pattern::new(Cells::soup(side, side, 0.5, 1, Memory::megabytes(16)).unwrap(), Default::default());
        assert!(write(&soup(1024)).unwrap_err().reason().contains("too large for a link"));
        assert_eq!(opened(&write_draft(&soup(1024)).unwrap().0), Ok(soup(1024)));
        assert_eq!(write_draft(&soup(2048)), None);
    }
}
