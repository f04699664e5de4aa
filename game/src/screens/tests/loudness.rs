//! The level of the real mix, as a broadcast meter reads it.

use ebur128::{EbuR128, Mode};

use super::*;
use crate::bots::{Bot, BotKind};

/// Returns the loudness in LUFS and the peak in dBFS of a bot's play, at three turns a second.
fn listen(
    floor: u8,
    volume: Option<u16>,
    bot: BotKind,
    is_done: impl Fn(&Player) -> bool,
) -> (f64, f32) {
    let (mut player, mut bot) = (Player::on_floor(floor), Bot::new(bot, 1));
    let settings = &mut player.0.game_mut().settings.file.settings;
    if let Some(volume) = volume {
        (settings.effects_volume, settings.music_volume) = (volume, volume);
    }
    while player.0.audio().music().is_none() {
        std::thread::yield_now();
        player.0.skip_frame(Duration::ZERO);
    }
    player.0.audio().mix(Duration::from_secs(2));
    let (mut meter, mut peak) = (EbuR128::new(2, 48_000, Mode::I).unwrap(), 0.0_f32);
    while !is_done(&player) {
        let command = bot.choose(player.run());
        player.0.game_mut().play_command(command).ok();
        for _ in 0..20 {
            player.tick();
            let mix = player.0.audio().mix(FRAME);
            meter.add_frames_f32(mix.as_flattened()).unwrap();
            peak = mix.as_flattened().iter().fold(peak, |peak, sample| peak.max(sample.abs()));
        }
    }
    (meter.loudness_global().unwrap(), 20.0 * peak.log10())
}

#[test]
fn walking_has_an_ordinary_loudness_and_a_fight_at_full_volume_has_room_to_spare() {
    for floor in [1, 5, 9] {
        let is_over = |player: &Player| {
            player.screen().session.visible().hunter().is_some() || player.run().turn() > 40
        };
        let (loudness, _) = listen(floor, None, BotKind::Novice, is_over);
        assert!((-26.0..-20.0).contains(&loudness), "floor {floor}: {loudness} LUFS");
    }
    let is_over = |player: &Player| player.run().outcome().is_some() || player.run().turn() > 60;
    let (loudness, peak) = listen(12, Some(100), BotKind::Novice, is_over);
    assert!((-6.0..-3.0).contains(&peak) && loudness < -13.0, "{loudness} LUFS, {peak} dBFS");
}
