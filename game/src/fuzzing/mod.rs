//! The functions that the targets in `fuzz/` call. Each one panics if it finds a bug.

use std::time::Duration;

use sprightly::{Assets, DrawList, Key};

use crate::bots::{Bot, BotKind, any_command};
use crate::cli::state;
use crate::content;
use crate::locale::strings;
use crate::rules::{LAST_FLOOR, Random};
use crate::save::format::{decode, encode};
use crate::save::{Profile, SavedRun, Store, import};
use crate::settings::{ACTIONS, Settings, format, rebind};
use crate::view::{Art, Board, DrawContext, Preview};

const COMMANDS: usize = 8;

thread_local!(static ART: Art = Art::load(&mut Assets::new()).expect("the art is built in"));

/// Returns fuzzing seeds: the `data` of a run on each floor, saved after 0 and after 25 commands.
pub fn saved_runs() -> Vec<Vec<u8>> {
    let save = |floor: u8, commands: usize| {
        let mut saved_run = SavedRun::new(floor.into(), Some(floor));
        let mut bot = Bot::new(BotKind::Bump, 0);
        for _ in 0..commands {
            saved_run.play(bot.choose(saved_run.run())).ok();
        }
        (saved_run.id, saved_run.log) = (1, Default::default());
        serde_json::to_vec(&saved_run).expect("a run can be saved")
    };
    (1..=LAST_FLOOR).flat_map(|floor| [save(floor, 0), save(floor, 25)]).collect()
}

/// Loads `bytes` as a save. If they are JSON, it wraps them in a file with the right checksum, so
/// that the fuzzer gets past that check, and then plays or browses what loads.
pub fn save(bytes: &[u8]) {
    let Ok(data) = serde_json::from_slice::<serde_json::Value>(bytes) else {
        assert!(decode::<SavedRun>(bytes).is_err() || bytes.starts_with("\u{feff}".as_bytes()));
        return;
    };
    let file = encode(&data).expect("JSON can be written");
    let mut store = Store::default();
    for bytes in [bytes, &file, &file] {
        import(&mut store, bytes).ok();
    }
    if data.get("history").is_some() {
        if let Ok(profile) = decode(&file) {
            browse(profile);
        }
    } else if let Ok(saved_run) = decode(&file) {
        ART.with(|art| play(saved_run, crc32fast::hash(bytes).into(), art));
    }
}

fn browse(profile: Profile) {
    let store = Store::in_memory(profile);
    for record in &store.profile().history {
        strings().cause(record.cause.as_deref().unwrap_or(""));
        record.ended.to_string();
        record.kills.keys().for_each(|&kind| _ = store.kills(kind));
    }
}

fn play(mut saved_run: SavedRun, seed: u64, art: &Art) {
    let (mut random, mut list) = (Random::new(seed, 0), DrawList::new());
    let mut board = Board::new(saved_run.run().dungeon(), art);
    state::describe(saved_run.run());
    let floor = saved_run.practice.unwrap_or(saved_run.run().floor());
    strings().biome(content::builtin().biome_of(floor));
    for _ in 0..COMMANDS {
        let (command, floor) = (any_command(&mut random), saved_run.run().floor());
        let Ok(events) = saved_run.play(command) else { continue };
        if saved_run.run().floor() == floor {
            board.replay(&events, saved_run.run().dungeon(), art);
        } else {
            board = Board::new(saved_run.run().dungeon(), art);
        }
        board.advance(Duration::from_millis(150));
    }
    let (run, settings) = (saved_run.run(), &Settings::default());
    let cursor = board.visible.creatures.first().map(|body| body.actor.tile);
    let context = DrawContext {
        art,
        settings,
        clock: Duration::ZERO,
        cursor,
        shown: crate::view::BOARD_AREA,
    };
    saved_run.log.lines().for_each(|line| _ = line.said.text());
    board.draw(&mut list, run.dungeon(), context);
    let preview = Preview::new(run, &board.visible, any_command(&mut random));
    preview.draw(&mut list, &board.visible, context);
    let mut store = Store::default();
    store.save(&saved_run);
    store.finish();
}

/// Reads a settings file, changes it as the options page would, and reads that back.
pub fn settings(bytes: &[u8]) {
    let text = format::decode_text(bytes);
    let (old, errors) = format::read(&text);
    format::doubtful_lines(&text);
    let mut new = Settings {
        scales_to_fit: !old.scales_to_fit,
        color_blind: !old.color_blind,
        ..old.clone()
    };
    new.shake = 100 - old.shake;
    rebind(&mut new.bindings, ACTIONS[bytes.len() % ACTIONS.len()].0, Key::Space.into());
    match format::rewrite(&text, &old, &new) {
        Ok(text) => {
            assert_eq!(format::read(&format::decode_text(text.as_bytes())), (new, Vec::new()))
        }
        Err(error) => assert!(errors.first().is_none_or(|first| *first == error)),
    }
}
