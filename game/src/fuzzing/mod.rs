//! What the targets in `fuzz/` call. Each function panics if it finds a fault.

use std::time::Duration;

use sprightly::{Assets, DrawList, Key};

use crate::bots::{Bot, Style, any_command};
use crate::cli::state;
use crate::content::content;
use crate::rules::{LAST_FLOOR, Random};
use crate::save::format::{decode, encode};
use crate::save::{Journey, Profile, Store};
use crate::settings::{ACTIONS, Settings, format, give};
use crate::view::{Art, Board, Comfort, Preview};

const COMMANDS: usize = 8;

thread_local!(static ART: Art = Art::load(&mut Assets::new()).expect("the art is built in"));

/// The `data` of saved runs, from the start and the middle of every floor.
pub fn saved_runs() -> Vec<Vec<u8>> {
    let save = |floor: u8, commands: usize| {
        let mut journey = Journey::new(floor.into(), Some(floor));
        let mut bot = Bot::new(Style::Bump, 0);
        for _ in 0..commands {
            journey.play(bot.choose(journey.run())).ok();
        }
        (journey.id, journey.log) = (1, Default::default());
        serde_json::to_vec(&journey).expect("a run can be saved")
    };
    (1..=LAST_FLOOR).flat_map(|floor| [save(floor, 0), save(floor, 25)]).collect()
}

/// Reads `bytes` as a whole file. If they are JSON, it also reads them as the `data` of a run and
/// of a profile, under the right checksum, and uses whichever loads.
pub fn save(bytes: &[u8]) {
    let Ok(data) = serde_json::from_slice::<serde_json::Value>(bytes) else {
        assert!(decode::<Journey>(bytes).is_err() || bytes.starts_with("\u{feff}".as_bytes()));
        return;
    };
    let file = encode(&data).expect("JSON can be written");
    if data.get("history").is_some() {
        decode(&file).into_iter().for_each(browse);
    } else if let Ok(journey) = decode(&file) {
        ART.with(|art| play(journey, crc32fast::hash(bytes).into(), art));
    }
}

fn browse(profile: Profile) {
    let store = Store::in_memory(profile);
    for record in &store.profile().history {
        content().strings.cause_by_id(record.cause.as_deref().unwrap_or(""));
        record.ended.to_string();
        record.kills.keys().for_each(|&kind| _ = store.kills(kind));
    }
}

fn play(mut journey: Journey, seed: u64, art: &Art) {
    let (mut random, mut list) = (Random::new(seed, 0), DrawList::new());
    let mut board = Board::new(journey.run().dungeon(), art);
    state::describe(journey.run());
    content().biome_name(journey.practice.unwrap_or(journey.run().floor()));
    for _ in 0..COMMANDS {
        let (command, floor) = (any_command(&mut random), journey.run().floor());
        let Ok(events) = journey.play(command) else { continue };
        if journey.run().floor() == floor {
            board.replay(&events, journey.run().dungeon(), art);
        } else {
            board = Board::new(journey.run().dungeon(), art);
        }
        board.advance(Duration::from_millis(150));
    }
    let (run, comfort) = (journey.run(), Comfort::of(&Settings::default()));
    let cursor = board.shown.creatures.first().map(|body| body.actor.tile);
    board.draw(&mut list, run.dungeon(), art, Duration::ZERO, cursor, comfort);
    let preview = Preview::new(run, &board.shown, any_command(&mut random));
    preview.draw(&mut list, art, &board.shown, comfort);
    let mut store = Store::default();
    store.save(&journey);
    store.finish();
}

/// Reads a settings file, changes it as the options page would, and reads that back.
pub fn settings(bytes: &[u8]) {
    let text = format::decode(bytes);
    let (old, faults) = format::read(&text);
    let mut new = Settings { fits: !old.fits, color_blind: !old.color_blind, ..old.clone() };
    new.shake = 100 - old.shake;
    give(&mut new.bindings, ACTIONS[bytes.len() % ACTIONS.len()].0, Key::Space.into());
    match format::rewrite(text, &old, &new) {
        Ok(text) => assert_eq!(format::read(&format::decode(text.as_bytes())), (new, Vec::new())),
        Err(fault) => assert_eq!(Some(&fault), faults.first()),
    }
}
