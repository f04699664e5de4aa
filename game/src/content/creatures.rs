//! Checks the templates in `assets/creatures.toml`.

use crate::rules::components::{Lifetime, Light, Trait};
use crate::rules::{Kind, MAX_RADIUS, Template, Templates, Thief, is_creature_kind};

/// The kinds that the code spawns by name, which are the constants of `Kind`.
const REQUIRED: &str =
    "moth beacon brazier screen charge flare clacker tripod pane flame chest open-chest";

pub fn check_templates(templates: Templates) -> Result<Templates, String> {
    check_known(&templates, &Vec::from_iter(REQUIRED.split(' ').map(Kind::new)))?;
    for kind in Thief::ALL.map(Thief::kind) {
        check_known(&templates, &[kind])?;
        if templates[&kind].light.is_some() == templates[&kind].throws.is_some() {
            return Err(format!("{kind:?}: a thief needs `light` or `throws`, and not both"));
        }
    }
    for (kind, template) in &templates {
        let thrown = template.lob.map(|lob| lob.kind).or(template.throws.map(|it| it.kind));
        check_objects(&templates, thrown).map_err(|cause| format!("{kind:?}: {cause}"))?;
        check_components(template).map_err(|cause| format!("{kind:?}{cause}"))?;
        if let Some(summons) = &template.summons {
            if summons.kinds.is_empty() {
                return Err(format!("{kind:?}.summons: it has no list of kinds"));
            }
            check_creatures(&templates, &summons.kinds.concat())
                .map_err(|cause| format!("{kind:?}.summons: {cause}"))?;
        }
    }
    Ok(templates)
}

/// Rejects the values and combinations that the rules cannot play.
fn check_components(template: &Template) -> Result<(), String> {
    let Template { health, light, blade, shot, alternates, lifetime, fuse, .. } = template;
    if matches!(light, Some(Light::Radius(reach) | Light::Beam(reach)) if *reach > MAX_RADIUS) {
        return Err(format!(".light: it can reach no farther than {MAX_RADIUS}"));
    }
    let cause = if matches!(lifetime, Some(Lifetime(0))) || *fuse == Some(0) {
        "a lifetime or a fuse must be at least 1"
    } else if health.is_some() && fuse.is_some() {
        "a creature cannot have a fuse"
    } else if health.is_none() && template.has(Trait::Boss) {
        "a boss needs health"
    } else if light.is_none() && (template.has(Trait::Beacon) || template.has(Trait::Spills)) {
        "`beacon` and `spills` need a light"
    } else if light.is_none() && (template.has(Trait::Pulses) || template.aimed.is_some()) {
        "`pulses` and `aimed` need a light"
    } else if template.reflects.is_some_and(|it| it.0 > MAX_RADIUS) {
        "`reflects` reaches too far"
    } else if alternates.is_some() && (blade.is_none() || shot.is_none()) {
        "`alternates` needs a blade and a shot"
    } else {
        return Ok(());
    };
    Err(format!(": {cause}"))
}

pub fn check_known(templates: &Templates, kinds: &[Kind]) -> Result<(), String> {
    match kinds.iter().find(|kind| !templates.contains_key(kind)) {
        Some(kind) => Err(format!("there is no `{kind:?}`")),
        None => Ok(()),
    }
}

pub fn check_objects(templates: &Templates, kind: Option<Kind>) -> Result<(), String> {
    check_known(templates, kind.as_slice())?;
    match kind.filter(|kind| templates[kind].health.is_some()) {
        Some(kind) => Err(format!("`{kind:?}` is not an object")),
        None => Ok(()),
    }
}

pub fn check_creatures(templates: &Templates, kinds: &[Kind]) -> Result<(), String> {
    check_known(templates, kinds)?;
    match kinds.iter().find(|&&kind| !is_creature_kind(templates, kind)) {
        Some(kind) => Err(format!("`{kind:?}` is not a creature")),
        None => Ok(()),
    }
}
