//! The heading and version that each of our stored formats starts with.

use std::fmt;

use crate::text::quoted;
use crate::{Result, refuse};

/// A stored format. It displays as its heading, such as `Quadrille record 1`.
#[derive(Debug, Clone, Copy)]
pub struct Versioned {
    /// The words after `Quadrille` in the heading.
    pub name: &'static str,
    /// What an error message calls one of its files.
    pub noun: &'static str,
    /// The newest version. This release reads every one up to it.
    pub version: u32,
}

impl Versioned {
    /// Checks the version on a heading line. Any other line gives `None`, even a title that starts with the same words.
    pub fn read_heading(self, line: &str) -> Option<Result<()>> {
        self.version_on(line).map(|version| self.check(version))
    }

    /// The version on a heading line, whether or not this release reads it.
    pub fn version_on(self, line: &str) -> Option<&str> {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        self.after_name(line).filter(|version| version.split('.').all(is_digits))
    }

    /// The rest of a line that starts with the heading's words, in any letter case and spacing.
    pub fn after_name(self, line: &str) -> Option<&str> {
        ["quadrille"].into_iter().chain(self.name.split(' ')).try_fold(line.trim(), |rest, word| {
            let (start, rest) = rest.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then(|| rest.trim_start())
        })
    }

    /// Refuses any version that this release does not read.
    pub fn check(self, found: &str) -> Result<()> {
        let Self { noun, version, .. } = self;
        if !found.parse().is_ok_and(|found| (1..=version).contains(&found)) {
            refuse!(
                "this {noun} is in format {}, and this Quadrille reads up to format {version}; try a newer one",
                quoted(found)
            );
        }
        Ok(())
    }
}

impl fmt::Display for Versioned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quadrille {} {}", self.name, self.version)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded_cases;

    const LOG: Versioned = Versioned { name: "hexeract log", noun: "log", version: 1 };

    #[test]
    fn titles_are_not_headings_and_other_versions_are_refused() {
        for title in ["", "Quadrille hexeract log", "Quadrille hexeract logs 1", "Quadrille hexeract log 2nd try", "é"]
        {
            assert_eq!(LOG.read_heading(title), None, "{title}");
        }
        for version in ["0", "2", "1.1", "99999999999999999999"] {
            let error = LOG.read_heading(&format!("Quadrille hexeract log {version}")).unwrap().unwrap_err();
            assert!(error.to_string().starts_with(&format!("this log is in format \"{version}\", and")));
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(200))]

        #[test]
        fn a_heading_reads_in_any_case_and_spacing(line in "(?i-u)[ \t]*quadrille[ \t]+hexeract[ \t]+log[ \t]*1[ \t]*") {
            prop_assert_eq!(LOG.read_heading(&line), Some(Ok(())));
        }

        #[test]
        fn other_text_is_no_heading(line in "(Quadrille)?\\PC{0,30}") {
            prop_assert_eq!(LOG.read_heading(&line), None);
        }
    }
}
