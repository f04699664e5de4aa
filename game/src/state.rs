//! The JSON that `--state` prints. Fields may be added, but never changed or removed.

use serde_json::{Value, json};

use crate::rules::{Body, Outcome, Run};

pub fn describe(run: &Run) -> Value {
    let creature = |body: &Body| {
        let mark = run.marked_tile(body).map(|tile| json!({ "x": tile.x, "y": tile.y }));
        let tile = body.actor.tile;
        json!({ "kind": body.actor.kind.id(), "x": tile.x, "y": tile.y, "hp": body.health, "marks": Vec::from_iter(mark) })
    };
    let player = run.player();
    json!({
        "seed": run.seed(),
        "turn": run.turn(),
        "floor": run.floor(),
        "outcome": match run.outcome() {
            None => "playing",
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost { .. }) => "lost",
        },
        "player": { "x": player.actor.tile.x, "y": player.actor.tile.y, "hp": player.health },
        "creatures": run.creatures().iter().map(creature).collect::<Vec<_>>(),
    })
}
