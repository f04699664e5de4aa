//! Carries saves from one copy of the game to another.
//!
//! An export is a JSON object that holds whole files: `profile`, `run` and the list `replaced`.

use serde_json::{Value, json};

use super::format::{DecodeError, parse, unwrap, wrap};
use super::{Profile, SavedRun, Store};

pub fn export(store: &Store) -> serde_json::Result<Vec<u8>> {
    let replaced = store.runs_set_aside().map(|saved_run| wrap(&saved_run));
    serde_json::to_vec(&json!({
        "profile": wrap(store.profile())?,
        "run": store.saved().map(wrap).transpose()?,
        "replaced": replaced.collect::<Result<Vec<_>, _>>()?,
    }))
}

/// Adds an export, a `run.json` or a `profile.json` to the store. If any part of it is bad, nothing
/// changes.
pub fn import(store: &mut Store, bytes: &[u8]) -> Result<(), DecodeError> {
    let mut file = parse(bytes)?;
    let (mut profile, mut run, mut replaced) = (Profile::default(), None, Vec::new());
    if file.get("profile").is_some() {
        profile = unwrap(file["profile"].take())?;
        run =
            serde_json::from_value::<Option<Value>>(file["run"].take())?.map(unwrap).transpose()?;
        for file in serde_json::from_value::<Vec<Value>>(file["replaced"].take())? {
            replaced.push(unwrap::<SavedRun>(file)?);
        }
    } else if file["data"].get("history").is_some() {
        profile = unwrap(file)?;
    } else {
        run = Some(unwrap(file)?);
    }
    store.merge(profile, replaced, run);
    Ok(())
}
