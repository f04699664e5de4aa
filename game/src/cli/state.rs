//! The JSON that `--state` prints. Fields may be added, but never changed or removed.

use serde_json::{Value, json};

use crate::rules::components::Awareness;
use crate::rules::{Body, Item, LightControl, Outcome, Run, Tile, Tiles, Way};

fn position(tile: Tile) -> Value {
    json!({ "x": tile.x, "y": tile.y })
}

fn ids(items: [Option<Item>; 3]) -> Vec<&'static str> {
    items.into_iter().flatten().map(Item::id).collect()
}

fn stair(run: &Run, tile: Tile) -> Value {
    let way = run.dungeon().level().way_at(tile);
    let chest = |way: &Way| way.objective.map(|_| ids(way.chest(run.dungeon().kit())));
    json!({
        "x": tile.x,
        "y": tile.y,
        "objective": way.and_then(|way| way.objective),
        "twist": way.and_then(|way| way.twist.as_ref()),
        "boss": way.and_then(|way| way.boss),
        "loot": way.and_then(chest),
    })
}

pub fn describe(run: &Run) -> Value {
    let dungeon = run.dungeon();
    let (thief, kit) = (dungeon.thief().tile, dungeon.kit());
    let creature = |Body { actor, health, mind, .. }: Body| {
        let threats = || dungeon.threats().filter(|threat| threat.who == actor);
        let marks: Tiles = threats().map(|threat| threat.tiles).collect();
        json!({
            "kind": actor.kind.id(),
            "x": actor.tile.x,
            "y": actor.tile.y,
            "hp": health,
            "awareness": match mind.awareness {
                Awareness::Calm => "calm",
                Awareness::Searching { .. } => "searching",
                Awareness::Alert { .. } => "alert",
            },
            "lit": dungeon.lighting().lit.contains(actor.tile),
            "seen": dungeon.is_visible(actor),
            "marks": Vec::from_iter(marks.iter().map(position)),
            "follows": threats().any(|threat| threat.follows),
        })
    };
    let object = |Body { actor, is_cold, countdown, .. }: Body| {
        let Tile { x, y } = actor.tile;
        json!({ "kind": actor.kind.id(), "x": x, "y": y, "cold": is_cold, "turns": countdown })
    };
    let level = dungeon.level();
    let in_hand = match dungeon.light_control() {
        LightControl::Throw { in_hand, .. } => Some(in_hand),
        LightControl::Shutter | LightControl::Beam(_) => None,
    };
    let tools = kit.slots.iter().flatten();
    let offer = kit.offer.iter().flat_map(|offer| offer.items).flatten();
    json!({
        "seed": run.seed(),
        "turn": run.turn(),
        "floor": run.floor(),
        "thief": level.setup.thief,
        "difficulty": level.setup.difficulty,
        "score": run.score(),
        "layout": level.layout,
        "objective": level.way.objective,
        "twist": level.way.twist,
        "boss": level.way.boss,
        "outcome": match run.outcome() {
            None => "playing",
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost(_)) => "lost",
        },
        "player": { "x": thief.x, "y": thief.y, "hp": dungeon.health() },
        "lit": dungeon.lighting().lit.contains(thief),
        "shutter": if dungeon.is_shutter_open() { "open" } else { "closed" },
        "in_hand": in_hand,
        "carrying": dungeon.progress().is_carrying,
        "charges": kit.charges,
        "tools": Vec::from_iter(tools.map(|it| json!({ "name": it.tool.id(), "ready": it.is_ready, "upgraded": it.is_upgraded }))),
        "relics": Vec::from_iter(kit.relics().map(|relic| relic.id())),
        "offer": Vec::from_iter(offer.map(|item| item.id())),
        "loot": dungeon.loot().map(ids),
        "prize": dungeon.prize().map(ids),
        "stair": level.stair.iter().next().map(position),
        "stairs": Vec::from_iter(level.stair.iter().map(|tile| stair(run, tile))),
        "stair_open": dungeon.progress().is_stair_open,
        "tide_in": dungeon.tide_in(),
        "creatures": Vec::from_iter(dungeon.acting_order().into_iter().map(creature)),
        "objects": Vec::from_iter(dungeon.objects().map(object)),
    })
}
