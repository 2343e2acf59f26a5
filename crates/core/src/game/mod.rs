//! What a game is: its rules, its options, its chance, and the Record of one playing.

mod chance;
mod encoding;
mod extras;
mod form;
mod kit;
mod map;
mod options;
mod record;
mod reporting;
mod rules;
mod seats;

#[doc(hidden)]
pub use chance::SecureRandom;
pub use chance::{Random, Rng};
pub(crate) use encoding::write_words;
pub use encoding::{Encoding, Plane, Planes};
pub use extras::{Advice, Export};
pub use form::{FormField, NamedValue, NumberList};
#[doc(hidden)]
pub use kit::{Kit, KitPiece};
pub use map::Map;
#[doc(hidden)]
pub use options::split_assignment;
pub use options::{OptionKind, OptionSpec, Settings};
pub use record::Record;
pub use reporting::{Curve, Reporting};
pub use rules::{Game, Turn};
pub use seats::{MAX_SEATS, Seat, Seats};
