//! The JSON messages about a person.

use serde::{Deserialize, Serialize};

use super::rows::Values;

/// What a page knows of its person as it starts, besides the cookie.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub(crate) struct Arrival {
    /// The key in local storage.
    pub(super) key: Option<String>,
    /// The host's token, if the page has it.
    pub(super) host: Option<String>,
    /// The page's path and query, if it is willing to leave and come back with its key.
    pub(super) page: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Welcome {
    Known {
        key: String,
        /// Whether the host's token was right.
        is_host: bool,
        /// The server's addresses on its networks. Only its own computer is told them.
        network: Vec<String>,
        stored: Stored,
    },
    /// The browser should go to this address, which leads back to the page.
    Elsewhere { address: String },
}

/// A person's values, or those that have changed since an earlier cursor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Stored {
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    pub(super) values: Values,
    pub(super) cursor: String,
}

/// Another of a person's keys.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OtherKey {
    pub(super) key: String,
}
