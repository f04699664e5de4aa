//! The rules, as systems on the ECS: the horde, the lantern's weapons, and what the dead drop.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly_ecs::{App as Systems, Entity, Stage, World};

pub const STEP: Duration = Duration::from_millis(25);
const SECONDS: f32 = 0.025;
pub const DAWN: f32 = 100.0;
pub const HORDE: usize = 20_000;
pub const MAX_HEALTH: i32 = 10;
/// The crowd is counted in this many cells a side, of 8 pixels each, which wrap around.
const CROWD_SIDE: i32 = 256;

pub type Random = fastrand::Rng;

/// The hero, and all else that there is one of.
#[derive(Clone)]
pub struct Night {
    pub map: TileMap,
    pub hero: Body,
    pub health: i32,
    pub seconds: f32,
    pub hurt_at: f32,
    pub flared_at: f32,
    /// How many sparks and lamps it has, and how wide its flare is.
    pub powers: [u32; 3],
    pub gems: u32,
    pub kills: usize,
    pub random: Random,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub position: Vec2,
    pub velocity: Vec2,
}

#[derive(Clone, Debug)]
pub struct Enemy {
    /// A bat, a ghost or a skull.
    pub kind: usize,
    pub phase: u8,
    pub hurt_at: f32,
    health: i32,
}

/// It goes at this time.
#[derive(Clone, Debug)]
pub struct Until(pub f32);
#[derive(Clone, Debug)]
pub struct Spark;
#[derive(Clone, Debug)]
pub struct Gem;
#[derive(Clone, Debug)]
pub struct Number(pub i32);

impl Night {
    pub fn lamps(&self, seconds: f32) -> impl Iterator<Item = Vec2> + use<> {
        let count = self.powers[1];
        (0..count).map(move |lamp| {
            Vec2::from_angle(seconds * 3.0 + lamp as f32 * TAU / count as f32) * 30.0
        })
    }

    /// The radius of the flare that is spreading, if one is.
    pub fn flare(&self, seconds: f32) -> Option<f32> {
        let spread = (seconds - self.flared_at) / 0.4;
        (0.0..1.0).contains(&spread).then(|| spread.sqrt() * (40.0 + 9.0 * self.powers[2] as f32))
    }

    pub fn gems_needed(&self) -> u32 {
        self.powers.iter().sum::<u32>().pow(2) / 2
    }
}

pub fn rules(systems: &mut Systems) {
    for system in [spawn_horde, chase, attack, wound, gather, drift] {
        systems.add_system(Stage::Update, system);
    }
}

/// The horde grows to its full size with a quarter of the night left.
fn spawn_horde(world: &mut World) {
    let alive = world.query::<&Enemy>().count();
    let night = world.resource_mut::<Night>();
    night.seconds += SECONDS;
    let lateness = (night.seconds / DAWN / 0.75).min(1.0);
    let wanted = 60 + ((HORDE - 60) as f32 * lateness.powi(3)) as usize;
    let (mut random, center) = (night.random.fork(), night.hero.position);
    world.spawn_batch((alive..wanted).map(|_| {
        let away = Vec2::from_angle(random.f32() * TAU) * (290.0 + 500.0 * lateness * random.f32());
        let kind = (random.f32() * (1.2 + 1.6 * lateness)) as usize;
        let health = ([4.0, 9.0, 18.0][kind] * (1.0 + 1.5 * lateness)) as i32;
        let enemy = Enemy { kind, phase: random.u8(..), hurt_at: -1.0, health };
        (Place { position: center + away, velocity: Vec2::ZERO }, enemy)
    }));
}

/// Each enemy heads for the hero, waits if the cell ahead is full, and leaves a crowded one.
fn chase(world: &mut World) {
    let cell = |at: Vec2| {
        let cell = (at / 8.0 + 4096.0).as_ivec2() & (CROWD_SIDE - 1);
        (cell.y * CROWD_SIDE + cell.x) as usize
    };
    let mut crowd = vec![0_u8; (CROWD_SIDE * CROWD_SIDE) as usize];
    let (enemies, rest) = world.split::<(&mut Place, &Enemy)>();
    let night = rest.resource::<Night>();
    let graves = Solids::new().layer(&night.map["graves"]);
    let mut enemies: Vec<_> = enemies.into_iter().collect();
    for (place, _) in &enemies {
        crowd[cell(place.position)] = crowd[cell(place.position)].saturating_add(1);
    }
    for (place, enemy) in &mut enemies {
        let (way, distance) = (night.hero.position - place.position).normalize_and_length();
        let speed = [30.0, 22.0, 17.0][enemy.kind] * (1.0 + night.seconds / DAWN);
        let wanted = match (crowd[cell(place.position)], crowd[cell(place.position + way * 11.5)]) {
            (2.., _) => Vec2::from_angle(f32::from(enemy.phase) + night.seconds) * 14.0,
            (_, 0) => way * speed,
            _ => way.perp() * (f32::from(enemy.phase) - 127.0) / 16.0,
        };
        place.velocity += (wanted - place.velocity) * 0.15;
        // Only skulls walk, and no one sees what they do far away.
        if enemy.kind == 2 && distance < 300.0 {
            let mut body = Body::top_down(Rect::from_center(place.position, vec2(6.0, 6.0)));
            body.velocity = place.velocity;
            body.move_and_slide(&graves, STEP);
            place.velocity = (body.position - place.position) / SECONDS;
        }
    }
}

fn attack(world: &mut World) {
    let night = world.resource_mut::<Night>();
    let (seconds, position, sparks) = (night.seconds, night.hero.position, night.powers[0]);
    if seconds - night.flared_at >= 2.0 {
        night.flared_at = seconds;
    }
    if seconds % 0.5 < SECONDS {
        let enemies = world.query::<&Place>().with::<Enemy>().map(|it| it.position - position);
        let aim = enemies.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        world.spawn_batch((0..sparks).map(|spark| {
            let turn = aim.unwrap_or(Vec2::X).to_angle() + spark as f32 * TAU / sparks as f32;
            (
                Place { position, velocity: Vec2::from_angle(turn) * 170.0 },
                Spark,
                Until(seconds + 0.8),
            )
        }));
    }
}

fn wound(world: &mut World) {
    let sparks = world.query::<&Place>().with::<Spark>();
    let mut blows: Vec<_> = sparks.map(|spark| (Circle::new(spark.position, 9.0), 6)).collect();
    let (enemies, mut rest) = world.split::<(Entity, &mut Place, &mut Enemy)>();
    let night = rest.resource_mut::<Night>();
    let (hero, seconds, mut random) = (night.hero, night.seconds, night.random.fork());
    blows.extend(night.lamps(seconds).map(|lamp| (Circle::new(hero.position + lamp, 11.0), 8)));
    blows.extend(night.flare(seconds).map(|radius| (Circle::new(hero.position, radius), 5)));
    for (entity, place, enemy) in enemies {
        let position = place.position;
        if position.distance_squared(hero.position) > 170.0 * 170.0 || seconds - enemy.hurt_at < 0.4
        {
            continue;
        }
        let night = rest.resource_mut::<Night>();
        if seconds - night.hurt_at > 0.6
            && collision::overlaps(Circle::new(position, 3.0), hero.bounds())
        {
            (night.health, night.hurt_at) = (night.health - 1, seconds);
        }
        let Some((_, force)) = blows.iter().find(|(blow, _)| collision::overlaps(*blow, position))
        else {
            continue;
        };
        let damage = force + random.i32(0..4);
        (enemy.health, enemy.hurt_at) = (enemy.health - damage, seconds);
        place.velocity = (position - hero.position).normalize_or_zero() * 70.0;
        night.kills += usize::from(enemy.health <= 0);
        let rising = Place { position: position - vec2(0.0, 6.0), velocity: vec2(0.0, -18.0) };
        rest.commands().spawn((rising, Number(damage), Until(seconds + 0.45)));
        if enemy.health <= 0 {
            rest.commands().despawn(entity);
            if random.u8(..3) == 0 {
                rest.commands().spawn((
                    Place { position, velocity: Vec2::ZERO },
                    Gem,
                    Until(seconds + 20.0),
                ));
            }
        }
    }
}

fn gather(world: &mut World) {
    let (gems, mut rest) = world.split::<(Entity, &mut Place)>();
    for (entity, place) in gems.with::<Gem>() {
        let night = rest.resource_mut::<Night>();
        let (way, distance) = (night.hero.position - place.position).normalize_and_length();
        place.velocity = way * if distance < 26.0 { 130.0 } else { 0.0 };
        if distance < 6.0 {
            night.gems += 1;
            rest.commands().despawn(entity);
        }
    }
}

fn drift(world: &mut World) {
    let (things, mut rest) = world.split::<(Entity, &mut Place, Option<&Until>)>();
    let seconds = rest.resource::<Night>().seconds;
    for (entity, place, until) in things {
        place.position += place.velocity * SECONDS;
        if until.is_some_and(|until| seconds > until.0) {
            rest.commands().despawn(entity);
        }
    }
}
