//! Which item a bot takes, and which way down.

use super::BotKind;
use crate::rules::{Dungeon, Item, Relic, Tiles, Tool, Way};

/// Healing is worth this much for each point of health that is missing, beyond the first two.
const HEALING: i32 = 3;

/// Returns the index of the best item on offer.
pub fn best_offered(dungeon: &Dungeon, kind: BotKind) -> Option<u8> {
    let items = dungeon.kit().offer?.items.into_iter().zip(0..);
    let values = items.filter_map(|(item, index)| Some((value(item?, dungeon, kind), index)));
    values.max().map(|(_, index)| index)
}

/// Returns the stair that leads to the better loot.
pub fn preferred_stair(dungeon: &Dungeon) -> Tiles {
    let level = dungeon.level();
    let loot = |way: &Way| {
        Item::goods(way.chest(dungeon.kit()))
            .map(|item| value(item, dungeon, BotKind::Planner))
            .max()
    };
    level.stair.iter().max_by_key(|&tile| level.way_at(tile).and_then(loot)).into_iter().collect()
}

fn value(item: Item, dungeon: &Dungeon, kind: BotKind) -> i32 {
    use Relic::*;
    let (kit, never_strikes) = (dungeon.kit(), kind == BotKind::Runner);
    let relic = match item {
        Item::Healing => return HEALING * (i32::from(kit.max_health - dungeon.health()) - 2),
        Item::Vessel => return 7,
        Item::Tool(Tool::Flash | Tool::Smoke) => return 8,
        Item::Tool(Tool::Pole) | Item::Upgrade(Tool::Flash | Tool::Smoke | Tool::Pole) => return 7,
        Item::Tool(Tool::Bellows | Tool::Hook) | Item::Upgrade(Tool::Clacker | Tool::Pitch) => {
            return 6;
        }
        Item::Tool(_) | Item::Upgrade(_) => return 3,
        Item::Relic(relic) => relic,
    };
    match relic {
        Bullseye | Heel | Wick if kind == BotKind::AlwaysDark => 0,
        Shoulder | Glass | Gauntlet | Garrotte | Stiletto if never_strikes => 0,
        Salamander if kit.has(Glass) => 9,
        Glass if kit.has(Salamander) => 9,
        Garrotte if kit.has(Gauntlet) || kit.has(Cape) || kit.has(Candle) => 8,
        Stiletto if kit.has(Bullseye) => 8,
        Knife | Flask | Mail => 9,
        Gauntlet | Tinderbox | Candle | Buckler | Mask | Cloak | Caltrops => 8,
        Shoulder | Slippers | Cape | Purse => 7,
        Glass | Garrotte | Stiletto => 6,
        Bullseye | Heel => 5,
        Horn | Crown | Apron | Wick => 4,
        Salamander => 2,
    }
}
