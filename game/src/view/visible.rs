use super::Preview;
use super::overlays::order::{OrderDisc, Stake};
use crate::rules::components::{Light, Trait};
use crate::rules::{Actor, Body, Dungeon, Threat, Tiles};

/// What the player is shown of a floor, in sight or not. It is computed once per command.
pub struct Visible {
    pub thief: Body,
    /// The visible creatures, in the order in which they will act.
    pub creatures: Vec<Body>,
    pub objects: Vec<Body>,
    pub threats: Vec<Threat>,
    /// Those whose attack on the thief's tile will be stopped short. Only a preview can tell, so
    /// this is empty until `note_blocked` is called.
    pub blocked: Vec<Actor>,
    /// The lit tiles. Beyond the thief's sight, this omits the light of unseen creatures.
    pub lit: Tiles,
    pub in_sight: Tiles,
    /// What each visible creature watches, unless it is alert or stone.
    pub cones: Vec<Cone>,
    /// Where the unseen creatures are whose light falls on ground that is in sight.
    pub bearers: Tiles,
    pub fire: Tiles,
    /// For each pending blast, the turns left and the open tiles that it will cover.
    pub blasts: Vec<(u8, Tiles)>,
}

pub struct Cone {
    pub who: Actor,
    /// The tiles where it would notice a lit thief.
    pub tiles: Tiles,
    /// Those of them where it would notice the thief with his light as it is.
    pub exposed: Tiles,
}

impl Visible {
    pub fn of(dungeon: &Dungeon) -> Self {
        let (known, in_sight) = (dungeon.as_known(), dungeon.sight());
        let mut creatures = dungeon.acting_order();
        creatures.retain(|body| dungeon.is_visible(body.actor));
        let unaware = creatures.iter().filter(|body| !body.mind.is_alert() && !body.is_stone);
        let walls = dungeon.map().walls;
        let lit = (dungeon.lighting().lit & in_sight) | (known.lighting().lit - in_sight);
        let is_self_lit = dungeon.lighting().lantern.contains(dungeon.thief().tile)
            || dungeon.progress().is_carrying;
        let cone = |&Body { actor: who, .. }: &Body| {
            let tiles = dungeon.watched_by(who);
            let exposed =
                if is_self_lit { tiles } else { tiles & lit | dungeon.watched_in_dark(who, tiles) };
            Cone { who, tiles, exposed }
        };
        let is_bearer = |&who: &Actor| {
            dungeon.has::<Light>(who)
                && !dungeon.is_visible(who)
                && !(dungeon.lit_by(who) & in_sight).is_empty()
        };
        Self {
            thief: dungeon.body(dungeon.thief()),
            objects: dungeon.objects().collect(),
            threats: dungeon.threats().collect(),
            blocked: Vec::new(),
            lit,
            in_sight,
            cones: unaware.map(cone).collect(),
            bearers: dungeon
                .creatures()
                .map(|(who, ..)| who)
                .filter(is_bearer)
                .map(|who| who.tile)
                .collect(),
            fire: dungeon.fire(),
            blasts: dungeon.blasts().map(|it| (it.turns_left, it.area - walls)).collect(),
            creatures,
        }
    }

    pub fn note_blocked(&mut self, dungeon: &Dungeon, if_waiting: &Preview) {
        let on_thief = self.threats.iter().filter(|it| it.tiles.contains(self.thief.actor.tile));
        let wounding = on_thief.filter(|&&it| dungeon.damage_of(it) > 0).map(|it| it.who);
        self.blocked = wounding.filter(|&who| if_waiting.escapes(who)).collect();
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        [&self.thief].into_iter().chain(&self.creatures).chain(&self.objects)
    }

    /// Returns a visible creature that is alert or about to attack, and is not stone.
    pub fn hunter(&self) -> Option<&Body> {
        let is_hunting = |body: &&Body| body.mind.is_alert() || body.mind.has_marked();
        self.creatures.iter().filter(|body| !body.is_stone).find(is_hunting)
    }

    /// Returns the floor's boss, and not one of the False Sun's lenses.
    pub fn boss(&self) -> Option<&Body> {
        self.creatures.iter().find(|body| body.has(Trait::Boss) && !body.has(Trait::Dazzling))
    }

    /// Returns a creature's place in the order, and any attack that it has on the thief.
    pub fn disc_of(&self, who: Actor) -> Option<OrderDisc> {
        let mut own =
            self.threats.iter().filter(|it| it.who.entity == who.entity && !it.is_dormant);
        let stake = if own.clone().any(|it| it.follows) {
            Stake::Follows
        } else if own.any(|it| it.tiles.contains(self.thief.actor.tile))
            && !self.blocked.iter().any(|it| it.entity == who.entity)
        {
            Stake::HitsTile
        } else {
            Stake::Nothing
        };
        Some(OrderDisc { order: self.order_of(who)?, stake })
    }

    /// Returns a creature's place, from 1, among those that are active. One alone has none.
    pub fn order_of(&self, who: Actor) -> Option<usize> {
        let mut active = self.creatures.iter().filter(|body| body.is_active());
        active.clone().nth(1)?;
        active.position(|body| body.actor.entity == who.entity).map(|index| index + 1)
    }
}
