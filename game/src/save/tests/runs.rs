use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::to_value;

use super::*;
use crate::bots::{Bot, BotKind};
use crate::rules::{Direction, Refusal, Run};
use crate::save::seed::utc_date;

impl SavedRun {
    pub fn run_mut(&mut self) -> &mut Run {
        Arc::make_mut(&mut self.run)
    }
}

#[test]
fn the_daily_seed_is_the_utc_date_and_turns_over_at_midnight() {
    let at = |seconds| utc_date(Timestamp::from_second(seconds).unwrap());
    let (leap_day, next) = (at(1_835_481_599), at(1_835_481_600));
    assert_eq!([leap_day.to_string(), next.to_string()], ["2028-02-29", "2028-03-01"]);
    assert_eq!(to_value(leap_day).unwrap(), "2028-02-29");
    assert!(serde_json::from_str::<Date>("\"2027-02-29\"").is_err());
    let saved_run = SavedRun::daily(leap_day);
    assert_eq!((saved_run.run().seed(), saved_run.daily), (20_280_229, Some(leap_day)));
}

#[test]
fn rewinding_undoes_the_fatal_turn_and_its_lines_and_marks_the_run() {
    let mut saved_run = SavedRun::new(23, Some(4));
    assert!(!saved_run.can_rewind() && !saved_run.rewind() && !saved_run.is_assisted);
    let mut before = saved_run.clone();
    while saved_run.run().outcome().is_none() {
        before = saved_run.clone();
        saved_run.play(Command::Wait).unwrap();
    }
    let death = saved_run.clone();
    assert!(saved_run.rewind());
    assert_eq!(to_value(saved_run.run()).unwrap(), to_value(before.run()).unwrap());
    assert!(saved_run.log == before.log && saved_run.log != death.log);

    saved_run.play(Command::Wait).unwrap();
    assert_eq!((saved_run.run().outcome(), &saved_run.log), (death.run().outcome(), &death.log));
    assert!(saved_run.is_assisted);
}

#[test]
fn rewinding_goes_back_fifty_turns_and_free_commands_do_not_count() {
    let mut saved_run = SavedRun::new(1, None);
    for turn in 0..60 {
        saved_run.play(Command::Shutter { is_open: turn % 2 == 0 }).unwrap();
        saved_run.play(Command::Shutter { is_open: false }).unwrap();
        saved_run.play(Command::Wait).unwrap();
    }
    assert_eq!((0..60).filter(|_| saved_run.rewind()).count(), 50);
    assert_eq!(saved_run.run().turn(), 10);
}

#[test]
fn rewinding_takes_back_a_kill_but_not_the_meeting() {
    let (mut saved_run, mut bot) = (SavedRun::new(7, None), Bot::new(BotKind::Planner, 7));
    while saved_run.kills.is_empty() {
        saved_run.play(bot.choose(saved_run.run())).unwrap();
    }
    let (&victim, &count) = saved_run.kills.first_key_value().unwrap();
    saved_run.rewind();
    assert_eq!((count, saved_run.kills.len(), saved_run.met.contains(&victim)), (1, 0, true));
}

#[test]
fn a_repeated_refusal_is_one_line() {
    let mut saved_run = SavedRun::new(23, Some(4));
    for _ in 0..3 {
        assert_eq!(saved_run.play(Command::Go(Direction::West)), Err(Refusal::Blocked));
    }
    assert_eq!(saved_run.log.lines().len(), 1);
}

#[test]
fn a_clone_shares_the_run_until_one_of_them_plays() {
    let mut saved_run = SavedRun::new(23, Some(4));
    let saved = saved_run.clone();
    assert!(std::ptr::eq(saved.run(), saved_run.run()));
    saved_run.play(Command::Wait).unwrap();
    assert_eq!([saved.run().turn(), saved_run.run().turn()], [0, 1]);
    saved_run.rewind();
    assert!(std::ptr::eq(saved.run(), saved_run.run()));
}
