use sprightly_ecs::World;

use super::combat::{attack, has_room, place, step};
use super::components::{player, standing_on};
use super::{Command, Event, Map, Outcome, Refusal, Terrain};

const STRIKE_DAMAGE: u8 = 1;
/// For a strike whose victim has no room to be pushed back.
const SLAM_DAMAGE: u8 = 2;

pub(super) fn check(world: &World, command: Command) -> Result<(), Refusal> {
    let (map, from) = (world.resource::<Map>(), player(world).tile);
    match command {
        _ if world.get_resource::<Outcome>().is_some() => Err(Refusal::Over),
        Command::Go(direction) if map.terrain(from + direction) != Terrain::Floor => {
            Err(Refusal::Blocked)
        }
        Command::Go(direction) if !map.is_open(from, direction) => Err(Refusal::Corner),
        Command::Go(_) | Command::Wait => Ok(()),
    }
}

pub(super) fn player_acts(world: &mut World) {
    let Some(Command::Go(direction)) = world.remove_resource::<Command>() else { return };
    let thief = player(world);
    let Some(target) = standing_on(world, thief.tile + direction) else {
        step(world, thief, direction);
        return;
    };
    if !has_room(world, target.tile, direction) {
        attack(world, thief, direction, SLAM_DAMAGE);
    } else if let Some(who) = attack(world, thief, direction, STRIKE_DAMAGE) {
        let to = who.tile + direction;
        world.send(Event::Pushed { who, to });
        place(world, who, to);
    }
}
