//! The read-only questions that the screen and the bots may ask about a floor.

use sprightly_ecs::{Component, EntityView};

use super::prelude::*;
use super::systems::combat::threats::{blade_damage, shot_damage, threat};
use super::systems::creatures::{awareness, behaviour, bosses, hunters, targeting};
use super::systems::environment::blasts;
use super::systems::environment::blasts::Blast;
use super::systems::environment::light::{Lighting, area_of, lit_by, ray_of};
use super::systems::environment::tide::Tide;
use super::systems::player::{lantern, objectives, rewards};
use super::{BEACONS_FOR_PRIZE, Content, Distances, Dungeon, LightControl, Threat};

/// A copy of one entity's state between turns. The view keeps it to animate an entity that is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub actor: Actor,
    /// An object has 0 for both `health` and `max_health`.
    pub health: u8,
    pub max_health: u8,
    pub facing: Direction,
    pub mind: Mind,
    pub is_creature: bool,
    pub is_stone: bool,
    /// Whether it has a light that is switched off.
    pub is_cold: bool,
    /// The turns left of its `Fuse` or its `Lifetime`, or until it `Pulses`.
    pub countdown: Option<u8>,
    pub has_lifetime: bool,
    /// Whether it is the shrine's flame, in the thief's hands.
    pub is_carried: bool,
    trait_bits: u64,
}

impl Body {
    pub fn has(&self, wanted: Trait) -> bool {
        self.trait_bits >> wanted as u32 & 1 == 1
    }

    /// Whether it is alert or about to attack, and can act.
    pub fn is_active(&self) -> bool {
        (self.mind.is_alert() || self.mind.has_marked())
            && !self.is_stone
            && !self.has(Trait::Dazzling)
    }
}

/// The order in which a boss will use its two weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponOrder {
    BladeThenShot,
    ShotThenBlade,
    Both,
}

impl Dungeon {
    pub fn content(&self) -> &'static Content {
        self.world.content()
    }

    pub fn map(&self) -> &Map {
        self.world.map()
    }

    pub fn level(&self) -> &Level {
        self.world.level()
    }

    /// Returns the index of this floor's biome.
    pub fn biome(&self) -> usize {
        self.content().floor(self.level().number).biome
    }

    pub fn kit(&self) -> &Kit {
        self.world.kit()
    }

    pub fn lighting(&self) -> &Lighting {
        self.world.lighting()
    }

    pub fn progress(&self) -> Progress {
        *self.world.resource()
    }

    pub fn ending(&self) -> Option<Ending> {
        *self.world.resource()
    }

    /// Returns the turns played on this floor.
    pub fn turn(&self) -> u64 {
        self.world.turn()
    }

    pub fn tide_in(&self) -> u64 {
        self.level().tide_turn.saturating_sub(self.turn())
    }

    pub fn tide(&self) -> Tiles {
        self.world.resource::<Tide>().0
    }

    pub fn fire(&self) -> Tiles {
        area_of::<Fire>(&self.world)
    }

    pub fn blasts(&self) -> impl Iterator<Item = Blast> {
        blasts::pending_blasts(&self.world)
    }

    /// Returns every tile that a pending blast will cover.
    pub fn blast_area(&self) -> Tiles {
        blasts::blast_area(&self.world)
    }

    /// Returns the tiles that creatures, solid objects and the thief stand on.
    pub fn occupied(&self) -> Tiles {
        *self.world.bodies()
    }

    pub fn thief(&self) -> Actor {
        self.world.thief()
    }

    pub fn health(&self) -> u8 {
        self.world.get(self.world.thief_entity()).map_or(0, |health: &Health| health.current)
    }

    pub fn is_shutter_open(&self) -> bool {
        self.world.is_enabled::<Light>(self.world.thief_entity())
    }

    pub fn light_control(&self) -> LightControl {
        lantern::light_control(&self.world)
    }

    pub fn can_steal(&self, tile: Tile) -> bool {
        lantern::can_steal(&self.world, tile)
    }

    /// Returns the first entity that has a component, such as the `Chest` or whoever `HoldsKey`.
    pub fn find<T: Component>(&self) -> Option<Actor> {
        self.world.actors_with::<T>().next()
    }

    /// Returns what the chest holds, until it is opened.
    pub fn loot(&self) -> Option<[Option<Item>; 3]> {
        self.find::<Chest>().map(|_| self.level().way.chest(self.kit()))
    }

    /// Returns what the third beacon or great lamp will offer, until it has.
    pub fn prize(&self) -> Option<[Option<Item>; 3]> {
        let has_prize = !self.level().is_arena
            && self.beacons().count() >= BEACONS_FOR_PRIZE.into()
            && self.progress().kindled < BEACONS_FOR_PRIZE;
        has_prize.then(|| rewards::prize(&self.world))
    }

    /// Returns each hunter who has been called and has yet to enter, with its grate.
    pub fn due_hunters(&self) -> impl Iterator<Item = (Tile, Due)> {
        self.world.query::<(&Tile, &Due)>().map(|(&grate, &due)| (grate, due))
    }

    /// Returns the hunters who would answer one of the `alarms`.
    pub fn hunters_of(&self, alarm: Tile) -> impl Iterator<Item = Hunter> {
        hunters::hunters_of(&self.world, alarm)
    }

    /// Returns the `Hunter::alarm`s that have yet to be raised.
    pub fn alarms(&self) -> Tiles {
        let keeper = self.find::<HoldsKey>().and(self.level().keeper_alarm);
        self.pending_beacons().chain(keeper).collect::<Tiles>() | self.world.tiles_with::<Chest>()
    }

    /// Returns the direction of a creature's or the thief's beam.
    pub fn beam_direction(&self, who: Actor) -> Direction {
        self.enabled(who).map_or(self.world.facing(who), |Aimed(direction)| direction)
    }

    pub fn has<T: Component>(&self, who: Actor) -> bool {
        self.world.has::<T>(who.entity)
    }

    /// Returns a copy of a component, or `None` if it is missing or switched off.
    pub fn enabled<T: Component + Copy>(&self, who: Actor) -> Option<T> {
        self.world.enabled(who)
    }

    /// Returns the tiles that this entity's `Light::Ray` lights.
    pub fn ray_of(&self, who: Actor) -> Tiles {
        ray_of(&self.world, who)
    }

    /// Returns the tiles that a creature's own light falls on.
    pub fn lit_by(&self, who: Actor) -> Tiles {
        lit_by(&self.world, who)
    }

    /// Returns the tiles lit by each effect, such as a fire or trodden moss.
    pub fn glows(&self) -> impl Iterator<Item = Tiles> {
        self.world.query::<&Glow>().map(|glow| glow.0)
    }

    /// Returns the tile and radius of each light that has no body, such as a beacon's blaze.
    pub fn bare_lights(&self) -> impl Iterator<Item = (Tile, u8)> {
        self.world.query::<(&Tile, &Light)>().without::<Kind>().filter_map(|(&tile, light)| {
            match *light {
                Light::Radius(radius) => Some((tile, radius)),
                _ => None,
            }
        })
    }

    /// Returns every creature, seen or not, with its health. This is fast, and has no set order.
    pub fn creatures(&self) -> impl Iterator<Item = (Actor, u8, &Mind)> {
        let all = self.world.query::<(Entity, &Kind, &Tile, &Health, &Mind)>();
        all.map(|(entity, &kind, &tile, health, mind)| {
            (Actor { entity, kind, tile }, health.current, mind)
        })
    }

    /// Returns every creature, seen or not, in the order in which they would act now.
    pub fn acting_order(&self) -> Vec<Body> {
        behaviour::acting_order(&self.world).into_iter().map(|who| self.body(who)).collect()
    }

    pub fn objects(&self) -> impl Iterator<Item = Body> {
        let all = self.world.actors_with::<Kind>();
        all.filter(|&it| !self.has::<Health>(it)).map(|it| self.body(it))
    }

    /// This is faster than `objects`, for the bots.
    pub fn object_tiles(&self) -> impl Iterator<Item = Tile> {
        self.world.query::<&Tile>().with::<Kind>().without::<Health>().copied()
    }

    /// Returns the tile of each beacon, great lamp or shrine, and whether it is done with.
    pub fn beacons(&self) -> impl Iterator<Item = (Tile, bool)> {
        let all = self.world.actors_with::<Beacon>();
        all.map(|beacon| (beacon.tile, !objectives::is_pending(&self.world, beacon)))
    }

    pub fn pending_beacons(&self) -> impl Iterator<Item = Tile> {
        self.beacons().filter(|(_, is_done)| !is_done).map(|(tile, _)| tile)
    }

    /// Returns where the objective can be advanced now. While a boss lives, that is nowhere.
    pub fn objective_tiles(&self) -> Tiles {
        let (level, progress) = (self.level(), self.progress());
        if progress.is_stair_open || progress.is_carrying {
            level.stair
        } else if let Some(it) = self.find::<Sacred>().or(self.find::<HoldsKey>()) {
            Tiles::of(it.tile)
        } else if level.is_arena {
            Tiles::NONE
        } else {
            self.pending_beacons().collect()
        }
    }

    /// Returns the entities on a tile with all their components, for the inspector.
    pub fn entities_at(&self, tile: Tile) -> impl Iterator<Item = EntityView<'_>> {
        let here = self.world.query::<(Entity, &Tile)>().filter(move |(_, other)| **other == tile);
        here.filter_map(|(entity, _)| self.world.view(entity).ok())
    }

    pub fn body_at(&self, tile: Tile) -> Option<Actor> {
        self.world.body_at(tile)
    }

    pub fn body(&self, actor: Actor) -> Body {
        let world = &self.world;
        let health: Health = world.enabled(actor).unwrap_or_default();
        let countdown = if self.has::<Fuse>(actor) {
            // A nearby blast can set a charge off before its own fuse ends.
            self.blasts().find(|blast| blast.tile == actor.tile).map(|blast| blast.turns_left)
        } else if self.has::<Pulses>(actor) {
            Some(bosses::turns_to_pulse(world))
        } else {
            world.enabled(actor).map(|Lifetime(turns)| turns)
        };
        Body {
            actor,
            health: health.current,
            max_health: health.max,
            facing: world.facing(actor),
            mind: world.mind(actor),
            is_creature: world.is_creature(actor),
            is_stone: world.is_stone(actor),
            is_cold: self.has::<Light>(actor) && world.enabled::<Light>(actor).is_none(),
            countdown,
            has_lifetime: self.has::<Lifetime>(actor),
            is_carried: self.has::<Sacred>(actor) && self.progress().is_carrying,
            trait_bits: Trait::bits_of(world, actor.entity),
        }
    }

    /// Whether the player sees a creature. A boss, the key's holder and one that has marked an
    /// attack are always seen.
    pub fn is_visible(&self, who: Actor) -> bool {
        self.is_in_sight(who.tile)
            || self.world.mind(who).has_marked()
            || self.world.has::<Boss>(who.entity)
            || self.world.has::<HoldsKey>(who.entity)
    }

    pub fn is_in_sight(&self, tile: Tile) -> bool {
        self.lighting().sees(self.thief().tile, tile)
    }

    pub fn sight(&self) -> Tiles {
        let (lighting, eye) = (self.lighting(), self.thief().tile);
        Tiles::BOARD.iter().filter(|&tile| lighting.sees(eye, tile)).collect()
    }

    /// Returns the tiles where a creature that is not alert would see or sense a lit thief.
    pub fn watched_by(&self, who: Actor) -> Tiles {
        awareness::watched(&self.world, who)
    }

    /// Returns the part of `watched_by` in which it would notice even a thief in the dark.
    pub fn watched_in_dark(&self, who: Actor, watched: Tiles) -> Tiles {
        awareness::watched_in_dark(&self.world, who, watched)
    }

    /// Returns the tiles after `from` on a shortest walk to `to`, whoever is in the way.
    pub fn walk_between(&self, from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
        let map = self.map();
        let distances = Distances::to(map, map.walkable(), Tiles::of(to));
        let next = move |&here: &Tile| {
            let steps = distances.from(here)?;
            let nearer =
                map.beside(here).iter().filter(|&tile| distances.from(tile) == Some(steps - 1));
            nearer.min_by_key(|tile| tile.squared_distance_to(to))
        };
        std::iter::successors(next(&from), next)
    }

    pub fn threats(&self) -> impl Iterator<Item = Threat> {
        self.creatures().flat_map(move |(who, _, mind)| {
            mind.marks.into_iter().flatten().map(move |mark| threat(&self.world, who, mark))
        })
    }

    /// Returns what a creature's blade deals when it follows, or else what its shot does.
    pub fn following_damage(&self, who: Actor, is_blade: bool) -> u8 {
        let damage = if is_blade { blade_damage } else { shot_damage };
        damage(&self.world, who, true)
    }

    /// Returns what a marked attack deals if it hits, in the present light.
    pub fn damage_of(&self, Threat { who, mark, follows, .. }: Threat) -> u8 {
        match mark {
            Mark::Blade(_) => blade_damage(&self.world, who, follows),
            Mark::Shot(_) => shot_damage(&self.world, who, follows),
            Mark::Ram(_) => self.enabled(who).map_or(0, |ram: Ram| ram.damage),
            Mark::Burst => 1,
            Mark::Lob(_) | Mark::Cry(_) => 0,
        }
    }

    /// Returns the tile that the False Sun moves to next, and the turns until it does.
    pub fn next_station(&self) -> Option<(Tile, u64)> {
        bosses::next_station(&self.world).map(|(_, tile, turns)| (tile, turns))
    }

    /// Returns `None` unless the creature alternates between two weapons.
    pub fn weapon_order(&self, who: Actor) -> Option<WeaponOrder> {
        if !self.has::<Alternates>(who) {
            return None;
        }
        Some(match self.enabled::<Blade>(who) {
            _ if targeting::is_frenzied(&self.world, who) => WeaponOrder::Both,
            Some(_) => WeaponOrder::BladeThenShot,
            None => WeaponOrder::ShotThenBlade,
        })
    }
}
