//! What a form shows for the options that nobody has set.

use std::collections::BTreeMap;

use axum::{Extension, Json};
use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::registry::Kind;
use quadrille_core::{Name, Result};

use super::error::ApiResult;
use super::extract::{Body, Caller, Shared};
use super::messages::{Options, Variant};

pub(super) async fn route(
    server: Shared,
    Extension(visitor): Caller,
    request: Body<Variant>,
) -> ApiResult<Json<BTreeMap<Name, String>>> {
    let Json(Variant { game, options }) = request?;
    server.work_on(&visitor, game, move |server, game| Ok(Json(usual_values(&*server.kind(game)?, &options)?))).await
}

/// The value that each option would have if it alone were not given.
///
/// A form asks while it is being filled in, so an option that cannot be read is passed over.
fn usual_values(kind: &dyn Kind, options: &Options) -> Result<BTreeMap<Name, String>> {
    let specs = kind.options();
    let read = |spec: &OptionSpec| {
        let given = (spec.name.clone(), options.get(&*spec.name)?.to_string());
        Settings::read(&specs, [given.clone()]).is_ok().then_some(given)
    };
    let given: Vec<_> = specs.iter().filter_map(read).collect();
    let mut usual = BTreeMap::new();
    for spec in &specs {
        let others = Settings::read(&specs, given.iter().filter(|(name, _)| *name != spec.name).cloned())?;
        let implied = kind.implied(&others).into_iter().find(|(name, _)| *name == spec.name).map(|(_, value)| value);
        usual.extend(implied.or_else(|| spec.default.clone()).map(|value| (spec.name.clone(), value)));
    }
    Ok(usual)
}
