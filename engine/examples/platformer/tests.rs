use sprightly::{Event, Headless, PadEvent};

use super::*;

/// Whether a bot that always runs right should hold jump, and whether it should swing.
fn decide(run: &Headless<Platformer>, player: usize) -> [bool; 2] {
    let (level, hero) = (&run.game().level, &run.game().heroes[&player]);
    let (solids, feet, map) = (level.solids(), hero.body.feet(), &level.map);
    let ahead = hero.body.bounds().moved(vec2(10.0, 0.0));
    let has_crate = map["ground"].tiles_in(ahead).any(|tile| tile.class() == "crate");
    let has_spikes = map["items"].tiles_in(ahead).any(|tile| tile.class() == "spikes");
    let has_wall =
        solids.sweep(hero.body.bounds(), vec2(10.0, 0.0)).is_some_and(|it| it.normal.y == 0.0);
    let has_pit = solids.ray(feet + vec2(4.0, -8.0), feet + vec2(4.0, 200.0)).is_none();
    let is_stopped = (has_spikes || has_wall || has_pit) && !has_crate;
    [hero.body.velocity.y < 0.0 || (hero.body.is_on_floor() && is_stopped), has_crate]
}

#[test]
fn a_keyboard_and_a_gamepad_play_both_levels_to_the_end() -> Result<(), Error> {
    let mut run = app().window_size(384, 216).headless(Platformer::new)?;
    let pad = |button, is_down| {
        Event::Pad(3, if is_down { PadEvent::Pressed(button) } else { PadEvent::Released(button) })
    };
    run.press(Key::D);
    run.send(pad(PadButton::Right, true));
    for frame in 0..60 * 60 {
        run.skip_frame(Duration::from_secs(1) / 60);
        let [[jumps, swings], [pad_jumps, pad_swings]] = [0, 1].map(|player| decide(&run, player));
        for (key, is_down) in [(Key::W, jumps), (Key::F, swings && frame % 2 == 0)] {
            if is_down { run.press(key) } else { run.release(key) }
        }
        run.send(pad(PadButton::South, pad_jumps));
        run.send(pad(PadButton::West, pad_swings && frame % 2 == 0));
        if run.game().is_won() {
            break;
        }
    }
    let game = run.game();
    assert!(game.is_won() && game.coins >= 20, "{} beacons, {} coins", game.beacons, game.coins);
    assert!(game.heroes.values().all(|hero| hero.body.position.x > 3400.0));
    assert!(!game.level.map.edits().is_empty());

    run.click("Play again")?;
    run.frame(Duration::ZERO)?;
    assert_eq!(run.game().level.map, run.game().world.maps()[0]);
    Ok(())
}
