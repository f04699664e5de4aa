//! What happens in a turn. Start at `TURN` below, which lists the systems in the order they run.

pub mod combat;
pub mod creatures;
pub mod environment;
pub mod player;

use std::sync::LazyLock;

use sprightly_ecs::{App, Stage};

use self::creatures::{awareness, behaviour, bosses, hunters};
use self::environment::light::cast_light;
use self::environment::{blasts, fire, tide};
use self::player::actions;
use crate::rules::prelude::*;

/// Hazards deal damage before they spread, so the player sees the spread a turn before it hurts.
static TURN: LazyLock<App> = LazyLock::new(|| {
    let mut app = App::new();
    app.add_system(Stage::PreUpdate, actions::thief_acts)
        .add_system(Stage::Update, cast_light)
        .add_system(Stage::Update, awareness::creatures_notice)
        .add_system(Stage::Update, behaviour::creatures_act)
        .add_system(Stage::PostUpdate, fire::creatures_snuff)
        .add_system(Stage::PostUpdate, fire::fire_burns)
        .add_system(Stage::PostUpdate, tide::tide_drowns)
        .add_system(Stage::PostUpdate, blasts::fuses_burn)
        .add_system(Stage::PostUpdate, fire::effects_fade)
        .add_system(Stage::PostUpdate, fire::fire_spreads)
        .add_system(Stage::PostUpdate, blasts::flames_light_gas)
        .add_system(Stage::PostUpdate, blasts::fire_lights_kegs)
        .add_system(Stage::PostUpdate, behaviour::creatures_recover)
        .add_system(Stage::PostUpdate, hunters::late_hunters_enter)
        .add_system(Stage::PostUpdate, bosses::furnaces_pulse)
        .add_system(Stage::PostUpdate, bosses::sun_orbits)
        .add_system(Stage::PostUpdate, bosses::boss_falls)
        .add_system(Stage::PostUpdate, World::advance_turn)
        .add_system(Stage::PostUpdate, cast_light);
    app
});

/// Plays the thief's `Command` and the rest of the turn, unless the floor ends partway through.
pub fn play_turn(world: &mut World) {
    for stage in [Stage::PreUpdate, Stage::Update, Stage::PostUpdate] {
        if !world.has_ended() {
            TURN.run(stage, world);
        }
    }
}
