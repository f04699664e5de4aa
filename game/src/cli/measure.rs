//! The `measure` subcommand, which times the game's CPU work in frames of crowded fights.

use std::time::{Duration, Instant};

use sprightly::{Error, Frame, Game};

use crate::bots::{Bot, BotKind};
use crate::rules::Command;
use crate::save::SavedRun;
use crate::screens::{Play, Start, app};
use crate::settings::Settings;

/// This is the most crowded floor that has no boss.
const FLOOR: u8 = 11;
/// A fight is crowded if this many creatures are in sight, and half that many are alert.
const CROWD: usize = 6;
const TURNS: usize = 40;
/// This is the pace of a quick player, at which the animation never stops.
const FRAMES_PER_TURN: usize = 15;
const FRAME: Duration = Duration::from_micros(16_667);

struct Timed {
    play: Play,
    command: Option<Command>,
    spent: Duration,
}

impl Game for Timed {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        let started = Instant::now();
        if let Some(command) = self.command.take() {
            self.play.play_command(command).ok();
        }
        self.play.frame(frame);
        self.spent = started.elapsed();
    }
}

/// Lets the planner play one seed after another, and times the frames of its crowded turns.
pub fn frame_cost() -> Result<String, Error> {
    let (mut with_turn, mut between) = (Vec::new(), Vec::new());
    for seed in 0.. {
        let start = Start { saved_run: Some(SavedRun::new(seed, Some(FLOOR))), ..Start::default() };
        let mut game = app(&Settings::default()).headless(|assets| {
            let play = Play::new(assets, start)?;
            Ok(Timed { play, command: None, spent: Duration::ZERO })
        })?;
        let (mut bot, mut is_warm) = (Bot::new(BotKind::Planner, seed), false);
        while let Some(run) =
            game.game().play.run().filter(|it| it.floor() == FLOOR && it.outcome().is_none())
        {
            let dungeon = run.dungeon();
            let in_sight = || dungeon.creatures().filter(|(who, ..)| dungeon.is_visible(*who));
            let alert = in_sight().filter(|(.., mind)| mind.is_alert()).count();
            let is_crowded = in_sight().count() >= CROWD && 2 * alert >= CROWD;
            let command = bot.choose(run);
            if is_crowded && !is_warm {
                is_warm = true;
                // The first frame builds pipelines and glyphs, so it is not timed.
                game.frame(FRAME)?;
            }
            game.game_mut().command = Some(command);
            if !is_crowded {
                game.skip_frame(FRAME * FRAMES_PER_TURN as u32);
                continue;
            }
            for number in 0..FRAMES_PER_TURN {
                let cost = game.frame(FRAME)?.encode_time + game.game().spent;
                let times = if number == 0 { &mut with_turn } else { &mut between };
                times.push(cost);
                // This waits for the GPU driver, which would otherwise slow down the next frame.
                game.pixels()?;
            }
        }
        if with_turn.len() >= TURNS {
            break;
        }
    }
    let all = [with_turn.clone(), between].concat();
    let mut table = format!("{:<23} frames  median ms  p99 ms", "");
    for (name, mut times) in [("every frame", all), ("those that play a turn", with_turn)] {
        times.sort_unstable();
        let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
        table += &format!("\n{name:<23} {:>6} {:>10.3} {:>7.3}", times.len(), at(50), at(99));
    }
    Ok(table)
}
