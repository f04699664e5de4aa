//! What the thief could do about the attacks that are marked: step aside, or work the shutter.

use crate::rules::{Command, Direction, Dungeon, Kind, LightControl, Threat, Tiles};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    StartsFollowing,
    StopsFollowing,
    Petrified,
}

#[derive(Default)]
pub struct Outlook {
    /// The tiles that the thief can step to unhurt.
    pub safe_steps: Tiles,
    /// What working a lantern's shutter would change, and the damage of waiting after that.
    pub shutter: Option<(Vec<(Kind, Change)>, u8)>,
}

impl Outlook {
    /// This plays nine turns on copies of what the player knows.
    pub fn of(dungeon: &Dungeon) -> Self {
        let (from, known) = (dungeon.thief().tile, dungeon.as_known().without_events());
        let mut after = known.clone();
        let mut is_safe = |direction: Direction| {
            after.clone_from(&known);
            after.play(Command::Go(direction)).is_ok() && after.health() >= known.health()
        };
        let free = Direction::ALL.into_iter().filter(|&it| !dungeon.occupied().contains(from + it));
        let safe_steps = free.filter(|&it| is_safe(it)).map(|direction| from + direction).collect();
        Self { safe_steps, shutter: with_shutter_worked(&known) }
    }
}

fn with_shutter_worked(known: &Dungeon) -> Option<(Vec<(Kind, Change)>, u8)> {
    if known.light_control() != LightControl::Shutter || known.threats().next().is_none() {
        return None;
    }
    let mut after = known.clone();
    after.play(Command::Shutter { is_open: !known.is_shutter_open() }).ok()?;
    let follows = |threat: &Threat| threat.follows && !threat.is_dormant;
    let mut changes = Vec::new();
    for new in after.threats() {
        let old = known.threats().find(|old| old.who == new.who && old.mark == new.mark)?;
        let change = match (follows(&old), follows(&new)) {
            _ if new.is_dormant && !old.is_dormant => Change::Petrified,
            (false, true) => Change::StartsFollowing,
            (true, false) => Change::StopsFollowing,
            _ => continue,
        };
        changes.push((new.who.kind, change));
    }
    after.play(Command::Wait).ok()?;
    Some((changes, known.health().saturating_sub(after.health())))
}
