//! Carries saves from one copy of the game to another.
//!
//! An export is a JSON object that holds whole files: `profile`, `run` and the list `replaced`.

use serde_json::{Value, json};

use super::format::{DecodeError, from_json, parse, to_json};
use super::{Profile, SavedRun, Store};

pub fn export(store: &Store) -> serde_json::Result<Vec<u8>> {
    let replaced = store.runs_set_aside().map(|saved_run| to_json(&saved_run));
    serde_json::to_vec(&json!({
        "profile": to_json(store.profile())?,
        "run": store.saved().map(to_json).transpose()?,
        "replaced": replaced.collect::<Result<Vec<_>, _>>()?,
    }))
}

/// Adds an export, a `run.json` or a `profile.json` to the store. If any part of it is bad, nothing
/// changes.
pub fn import(store: &mut Store, bytes: &[u8]) -> Result<(), DecodeError> {
    let mut file = parse(bytes)?;
    let (mut profile, mut run, mut replaced) = (Profile::default(), None, Vec::new());
    if file.get("profile").is_some() {
        profile = from_json(file["profile"].take())?;
        run = serde_json::from_value::<Option<Value>>(file["run"].take())?
            .map(from_json)
            .transpose()?;
        for file in serde_json::from_value::<Vec<Value>>(file["replaced"].take())? {
            replaced.push(from_json::<SavedRun>(file)?);
        }
    } else if file["data"].get("history").is_some() {
        profile = from_json(file)?;
    } else {
        run = Some(from_json(file)?);
    }
    // A run that has ended is only a record, and must not take the saved run's place.
    let is_over = |saved_run: &mut SavedRun| saved_run.run().outcome().is_some();
    for ended in replaced.extract_if(.., is_over).chain(run.take_if(is_over)) {
        profile.record(&ended);
    }
    store.merge(profile, replaced, run);
    Ok(())
}
