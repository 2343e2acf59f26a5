//! The one error type: a sentence for the user, and whether the input or the system caused it.

use std::{fmt, io};

/// A result whose error can be shown to a user as it is.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong and where, in words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    locations: String,
    cause: String,
    bad_input: bool,
    file_error: Option<io::ErrorKind>,
}

impl Error {
    /// The user can put this right by changing what they gave us.
    pub fn input(message: impl Into<String>) -> Self {
        Self { locations: String::new(), cause: message.into(), bad_input: true, file_error: None }
    }

    /// The input was sound, but the machine or the program failed.
    pub fn system(message: impl Into<String>) -> Self {
        Self { locations: String::new(), cause: message.into(), bad_input: false, file_error: None }
    }

    /// Says where the error is. The outermost location comes first in the message.
    #[must_use]
    pub fn at(self, location: impl fmt::Display) -> Self {
        Self { locations: format!("{location}: {}", self.locations), ..self }
    }

    /// The message without its locations, for a reader who already knows where the error is.
    pub fn reason(&self) -> &str {
        &self.cause
    }

    /// Says that a file could not be read or written, and why.
    #[must_use]
    pub(crate) fn of_file(self, kind: io::ErrorKind) -> Self {
        Self { file_error: Some(kind), ..self }
    }

    /// Why a file could not be read or written, if that is the cause.
    pub fn file_error(&self) -> Option<io::ErrorKind> {
        self.file_error
    }

    /// Whether this came from [`Error::input`].
    pub fn is_bad_input(&self) -> bool {
        self.bad_input
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.locations, self.cause)
    }
}

impl std::error::Error for Error {}

/// Returns early with a formatted [`Error::input`].
#[doc(hidden)]
#[macro_export]
macro_rules! refuse {
    ($($format:tt)*) => {
        return Err($crate::Error::input(format!($($format)*)))
    };
}
