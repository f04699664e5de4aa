//! Parses `assets/floors.toml`: the floors, and the objectives, twists and difficulties.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::creatures::{check_creatures, check_objects};
use super::parse_file;
use crate::rules::{
    Content, Difficulty, FloorTemplate, Kind, LAST_FLOOR, MAX_DIFFICULTY, Objective, ObjectivePlan,
    Setup, Twist,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FloorsFile {
    floors: Vec<FloorEntry>,
    costs: BTreeMap<Kind, NonZeroU8>,
    objectives: BTreeMap<Objective, ObjectivePlan>,
    twists: BTreeMap<String, Twist>,
    difficulties: Vec<Difficulty>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FloorEntry {
    biome: String,
    bosses: Vec<Kind>,
    newcomers: Vec<Kind>,
    guards: u8,
    hunters: u8,
    tide_turns: i8,
}

/// Completes the content. Its templates, biomes and arenas must be there, as the floors name them.
pub fn parse_floors(file: TextFile<'_>, mut content: Content) -> Result<Content, String> {
    parse_file(file, |FloorsFile { floors, costs, objectives, twists, difficulties }| {
        if floors.len() != usize::from(LAST_FLOOR) {
            return Err(format!("floors: there must be {LAST_FLOOR}"));
        }
        content.costs = costs.into_iter().map(|(kind, cost)| (kind, cost.get())).collect();
        for (entry, number) in floors.into_iter().zip(1..) {
            let floor =
                floor_template(entry, &content).map_err(|it| format!("floor {number}, {it}"))?;
            content.floors.push(floor);
        }
        for objective in Objective::ALL {
            check_objective(objective, objectives.get(&objective), &content)
                .map_err(|cause| format!("objectives.{}: {cause}", objective.id()))?;
        }
        for (id, twist) in &twists {
            check_creatures(&content.templates, &twist.roamers)
                .and_then(|()| check_objects(&content.templates, twist.scatter.map(|it| it.kind)))
                .map_err(|cause| format!("twists.{id}: {cause}"))?;
        }
        Ok(Content { objectives, twists, difficulties: ladder(difficulties)?, ..content })
    })
}

fn floor_template(entry: FloorEntry, content: &Content) -> Result<FloorTemplate, String> {
    let FloorEntry { biome, bosses, newcomers, guards, hunters, tide_turns } = entry;
    check_creatures(&content.templates, &newcomers)
        .map_err(|cause| format!("newcomers: {cause}"))?;
    if let Some(kind) = newcomers.iter().find(|kind| !content.costs.contains_key(kind)) {
        return Err(format!("newcomers: `{kind:?}` has no cost"));
    }
    if let Some(boss) = bosses.iter().find(|boss| !content.arenas.contains_key(boss)) {
        return Err(format!("bosses: there is no arena `{boss:?}`"));
    }
    let index = content.biomes.iter().position(|other| other.id == biome);
    let biome = index.ok_or(format!("biome: there is no `{biome}`"))?;
    Ok(FloorTemplate { biome, bosses, newcomers, guards, hunters, tide_turns })
}

fn check_objective(
    objective: Objective,
    plan: Option<&ObjectivePlan>,
    content: &Content,
) -> Result<(), String> {
    let plan = plan.ok_or("it is missing")?;
    check_objects(&content.templates, plan.scatter.map(|scatter| scatter.kind))?;
    let sites = match objective {
        Objective::Kindle | Objective::Snuff => 2..=3,
        Objective::Carry => 1..=1,
        Objective::Lift => 1..=2,
    };
    if !sites.contains(&plan.sites) {
        return Err(format!("sites: there must be {} to {}", sites.start(), sites.end()));
    }
    match objective {
        Objective::Lift => check_creatures(&content.templates, &[plan.kind]),
        _ => check_objects(&content.templates, Some(plan.kind)),
    }
}

/// Adds each step above the default to those before it.
fn ladder(mut steps: Vec<Difficulty>) -> Result<Vec<Difficulty>, String> {
    if steps.len() != usize::from(MAX_DIFFICULTY) + 1 {
        return Err(format!("difficulties: there must be one for each of 0 to {MAX_DIFFICULTY}"));
    }
    for index in usize::from(Setup::default().difficulty) + 1..steps.len() {
        steps[index] = steps[index - 1] + steps[index];
    }
    Ok(steps)
}
