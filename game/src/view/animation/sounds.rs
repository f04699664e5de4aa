//! Chooses the sound for each event.

use crate::audio::Effect;
use crate::rules::{Actor, Event, Gait, Missile, Tile};
use crate::view::Visible;

/// Returns an event's sound and its tile, or `None` if the player neither sees nor hears it.
/// `is_seen` says whether an actor was in sight at the start or the end of the turn.
pub fn sound_of(
    event: &Event,
    turn: &[Event],
    visible: &Visible,
    is_seen: impl Fn(Actor) -> bool,
) -> Option<(Effect, Tile)> {
    let thief = visible.thief.actor;
    let (effect, who) = match *event {
        Event::Moved { who, gait: Gait::Step, .. } => (Effect::Step, who),
        Event::Moved { who, gait: Gait::Slide, .. } => (Effect::Slide, who),
        Event::Moved { who, gait: Gait::Leap, .. } => (Effect::Leap, who),
        Event::Noticed { who } => (Effect::Noticed, who),
        Event::Marked { who } => (Effect::Marked, who),
        Event::Swung { who, .. } => (Effect::Swing, who),
        Event::Shot { who, missile: Missile::Thrown(_), .. } => (Effect::Throw, who),
        Event::Shot { who, .. } => (Effect::Shot, who),
        Event::Missed { who } => (Effect::Miss, who),
        Event::Hurt { who, .. } if who.entity == thief.entity => (Effect::PlayerHurt, who),
        Event::Hurt { who, .. } => (Effect::Hit, who),
        Event::Unharmed { who } => (Effect::Clang, who),
        Event::MadeToGlow { who } => (Effect::Spatter, who),
        Event::Died { who, .. } => (Effect::Death, who),
        Event::Snuffed { what } => (Effect::Snuff, what),
        Event::Entered { who } => (Effect::Enter, who),
        Event::Cried { who } => (Effect::Cry, who),
        Event::Used { .. } => (Effect::Tool, thief),
        Event::Took { .. } | Event::Pocketed { .. } => (Effect::Take, thief),
        Event::Kindling { .. } => (Effect::Kindling, thief),
        Event::StairOpened => (Effect::StairOpened, thief),
        Event::Dazed { who } => (Effect::Daze, who),
        Event::Doused { what } => (Effect::Douse, what),
        Event::Lifted { who } => (Effect::Keys, who),
        Event::Alarm => (Effect::Alarm, thief),
        Event::Opened { .. } => (Effect::Chest, thief),
        Event::StoleFlame { .. } => (Effect::StealFlame, thief),
        Event::Aimed => (Effect::ShutterOpen, thief),
        Event::TideRose => (Effect::Tide, thief),
        Event::Blasted { tile } => return Some((Effect::Blast, tile)),
        Event::Kindled { tile } => return Some((Effect::Kindled, tile)),
        Event::Noise { tile, reach } => {
            let is_heard = is_noticeable(tile, reach, visible) && !has_own_sound(tile, turn);
            return is_heard.then_some((Effect::Noise, tile));
        }
        Event::Descended | Event::Ambushed { .. } => return None,
    };
    is_seen(who).then_some((effect, who.tile))
}

/// Whether the player sees the tile of a noise, or is near enough to hear it.
pub fn is_noticeable(tile: Tile, reach: u8, visible: &Visible) -> bool {
    visible.in_sight.contains(tile) || visible.thief.actor.tile.steps_to(tile) <= reach.into()
}

/// Whether a noise comes from a blow, a cry, a blast or a beacon, which have their own sounds.
fn has_own_sound(noise: Tile, turn: &[Event]) -> bool {
    turn.iter().any(|event| match *event {
        Event::Swung { who, .. } | Event::Cried { who } | Event::Doused { what: who } => {
            who.tile == noise
        }
        Event::Blasted { tile } | Event::Kindled { tile } => tile == noise,
        _ => false,
    })
}
