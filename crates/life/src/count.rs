//! Generations and populations, which outgrow any machine word.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};

/// The limit on generations is 2 to this power, because HashLife's recursion gets that deep.
pub(super) const MAX_POWER: u64 = 2000;

/// A whole number of any size. As text it may be `1000000`, `1,000,000`, `1e6`, `10^6` or `2^30`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    #[doc(hidden)]
    pub fn is_odd(&self) -> bool {
        self.0.bit(0)
    }

    /// Formats the number in full, or like `1.234e56` if it has over 20 digits.
    #[doc(hidden)]
    pub fn brief(&self) -> String {
        match self.to_string() {
            digits if digits.len() > 20 => format!("{}.{}e{}", &digits[..1], &digits[1..4], digits.len() - 1),
            digits => digits,
        }
    }

    pub(super) fn within_limit(self) -> Result<Self> {
        if self.0 > BigUint::from(1u8) << MAX_POWER { Err(too_many()) } else { Ok(self) }
    }
}

fn too_many() -> Error {
    Error::input(format!("the limit is 2^{MAX_POWER} generations"))
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |digits: &str| {
            let groups: Vec<&str> = digits.trim().split([',', '_']).collect();
            let digits = groups.concat();
            let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
            if digits.is_empty() || !is_grouped || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                refuse!("{} is not a whole number such as 1000, 10^6 or 2^30", quoted(text));
            }
            Some(digits)
                .filter(|digits| digits.len() as u64 <= MAX_POWER)
                .and_then(|digits| digits.parse::<BigUint>().ok())
                .ok_or_else(too_many)
        };
        let power = |base: BigUint, exponent: &str| match number(exponent)?.to_u32() {
            Some(exponent) if base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_POWER => {
                Ok(base.pow(exponent))
            }
            _ => Err(too_many()),
        };
        let value: BigUint = match (text.split_once('^'), text.split_once(['e', 'E'])) {
            (Some((base, exponent)), _) => power(number(base)?, exponent)?,
            (_, Some((factor, exponent))) => number(factor)? * power(10u8.into(), exponent)?,
            _ => number(text)?,
        };
        Self(value).within_limit()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_is_written_in_many_ways() {
        for text in ["1000000", " 1,000,000", "1_000_000", "1e6", "10E5", "10^6", "1000^2"] {
            assert_eq!(text.parse(), Ok(Count::from(1_000_000)), "{text}");
        }
        assert_eq!("2^100".parse::<Count>().unwrap().to_string(), "1267650600228229401496703205376");
    }

    #[test]
    fn malformed_and_oversized_numbers_are_refused() {
        for text in ["", "-1", "1.5", "1,5", "2^", "^2", "2^2^2", "ten", "1e-3"] {
            assert!(text.parse::<Count>().unwrap_err().reason().contains("not a whole number"), "{text}");
        }
        for text in ["2^2001", "3^2000", "9^999999999", "1e99999999999999999999", &"9".repeat(100_000)] {
            assert_eq!(text.parse::<Count>(), Err(too_many()));
        }
        assert!("2^2000".parse::<Count>().is_ok());
    }
}
