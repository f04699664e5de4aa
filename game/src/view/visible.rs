use crate::rules::components::{Awareness, Patrol, Trait};
use crate::rules::{Actor, Body, Dungeon, Threat, Tiles};

/// What the player is shown of a floor, in sight or not. It is computed once per command.
pub struct Visible {
    pub thief: Body,
    /// The visible creatures, in the order in which they will act.
    pub creatures: Vec<Body>,
    pub objects: Vec<Body>,
    pub threats: Vec<Threat>,
    /// The lit tiles. Beyond the thief's sight, this omits the light of unseen creatures.
    pub lit: Tiles,
    pub in_sight: Tiles,
    /// The tiles where each visible creature would notice a lit thief, unless it is alert or stone.
    pub cones: Vec<(Actor, Tiles)>,
    /// For each visible creature that is on patrol, the steps to its next post.
    pub patrols: Vec<(Body, Tiles)>,
    pub fire: Tiles,
    /// For each pending blast, the turns left and the open tiles that it will cover.
    pub blasts: Vec<(u8, Tiles)>,
}

impl Visible {
    pub fn of(dungeon: &Dungeon) -> Self {
        let (known, in_sight) = (dungeon.as_known(), dungeon.sight());
        let mut creatures = dungeon.acting_order();
        creatures.retain(|body| dungeon.is_visible(body.actor));
        let unaware = creatures.iter().filter(|body| !body.mind.is_alert() && !body.is_stone);
        let walls = dungeon.map().walls;
        Self {
            thief: dungeon.body(dungeon.thief()),
            objects: dungeon.objects().collect(),
            threats: dungeon.threats().collect(),
            lit: (dungeon.lighting().lit & in_sight) | (known.lighting().lit - in_sight),
            in_sight,
            cones: unaware.map(|body| (body.actor, dungeon.watched_by(body.actor))).collect(),
            patrols: creatures.iter().filter_map(|body| patrol(dungeon, *body)).collect(),
            fire: dungeon.fire(),
            blasts: dungeon.blasts().map(|it| (it.turns_left, it.area - walls)).collect(),
            creatures,
        }
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        [&self.thief].into_iter().chain(&self.creatures).chain(&self.objects)
    }

    /// Returns a visible creature that is alert or about to attack, and is not stone.
    pub fn hunter(&self) -> Option<&Body> {
        let is_hunting = |body: &&Body| body.mind.is_alert() || body.mind.has_marked();
        self.creatures.iter().filter(|body| !body.is_stone).find(is_hunting)
    }
}

fn patrol(dungeon: &Dungeon, body: Body) -> Option<(Body, Tiles)> {
    let Patrol { next, .. } = dungeon.enabled(body.actor)?;
    let is_walking = body.mind.awareness == Awareness::Calm && !body.has(Trait::Asleep);
    is_walking.then(|| (body, dungeon.walk_between(body.actor.tile, next).collect()))
}
