//! The lists that the pages offer a choice from.

use axum::Json;
use quadrille_life::genetics::{Heredity, PRESETS};
use quadrille_life::{NAMED_RULES, Rule};
use quadrille_server::ApiResult;
use serde::Serialize;

use super::patterns::{BuiltinPattern, PATTERNS};

/// The built-in patterns, rules and tables that the pages offer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    #[serde(rename = "shelf")]
    patterns: &'static [BuiltinPattern],
    /// The name and rule string of each named rule.
    rules: Vec<(&'static str, String)>,
    /// The name, description and table of each Genetics preset.
    tables: Vec<(&'static str, &'static str, Heredity)>,
}

pub(super) async fn get() -> ApiResult<Json<Catalogue>> {
    let mut rules = NAMED_RULES
        .iter()
        .map(|&(name, text)| Ok((name, text.parse::<Rule>()?.to_string())))
        .collect::<ApiResult<Vec<_>>>()?;
    rules.dedup_by(|one, other| one.1 == other.1);
    let preset = |&(name, about, table): &(_, _, &str)| Ok((name, about, Heredity::read(table.as_bytes())?));
    Ok(Json(Catalogue { patterns: PATTERNS, rules, tables: PRESETS.iter().map(preset).collect::<ApiResult<_>>()? }))
}
