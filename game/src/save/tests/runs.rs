use std::time::{Duration, UNIX_EPOCH};

use serde_json::to_value;

use super::*;
use crate::bots::{Bot, Style};
use crate::rules::{Direction, Refusal};
use crate::save::Date;

#[test]
fn the_daily_seed_is_the_utc_date_and_turns_over_at_midnight() {
    let at = |seconds| Date::at(UNIX_EPOCH + Duration::from_secs(seconds));
    let (leap_day, next) = (at(1_835_481_599), at(1_835_481_600));
    assert_eq!([leap_day.to_string(), next.to_string()], ["2028-02-29", "2028-03-01"]);
    assert_eq!("2028-02-29".parse(), Ok(leap_day));
    assert!("2027-02-29".parse::<Date>().is_err());
    let journey = Journey::daily(leap_day);
    assert_eq!((journey.run().seed(), journey.daily), (20_280_229, Some(leap_day)));
}

#[test]
fn rewinding_undoes_the_fatal_turn_and_its_lines_and_marks_the_run() {
    let mut journey = Journey::new(7, Some(4));
    assert!(!journey.can_rewind() && !journey.rewind() && !journey.is_assisted);
    let mut before = journey.clone();
    while journey.run().outcome().is_none() {
        before = journey.clone();
        journey.play(Command::Wait).unwrap();
    }
    let death = journey.clone();
    assert!(journey.rewind());
    assert_eq!(to_value(journey.run()).unwrap(), to_value(before.run()).unwrap());
    assert!(journey.log == before.log && journey.log != death.log);

    journey.play(Command::Wait).unwrap();
    assert_eq!((journey.run().outcome(), &journey.log), (death.run().outcome(), &death.log));
    assert!(journey.is_assisted);
}

#[test]
fn rewinding_goes_back_fifty_turns_and_free_commands_do_not_count() {
    let mut journey = Journey::new(1, None);
    for turn in 0..60 {
        journey.play(Command::Shutter { is_open: turn % 2 == 0 }).unwrap();
        journey.play(Command::Shutter { is_open: false }).unwrap();
        journey.play(Command::Wait).unwrap();
    }
    assert_eq!((0..60).filter(|_| journey.rewind()).count(), 50);
    assert_eq!(journey.run().turn(), 10);
}

#[test]
fn rewinding_takes_back_a_kill_but_not_the_meeting() {
    let (mut journey, mut bot) = (Journey::new(7, None), Bot::new(Style::Planner, 7));
    while journey.kills.is_empty() {
        journey.play(bot.choose(journey.run())).unwrap();
    }
    let (&victim, &count) = journey.kills.first_key_value().unwrap();
    journey.rewind();
    assert_eq!((count, journey.kills.len(), journey.met.contains(&victim)), (1, 0, true));
}

#[test]
fn a_repeated_refusal_is_one_line() {
    let mut journey = Journey::new(7, Some(4));
    for _ in 0..3 {
        assert_eq!(journey.play(Command::Go(Direction::West)), Err(Refusal::Blocked));
    }
    assert_eq!(journey.log.lines().len(), 1);
}

#[test]
fn a_clone_shares_the_run_until_one_of_them_plays() {
    let mut journey = Journey::new(7, Some(4));
    let saved = journey.clone();
    assert!(std::ptr::eq(saved.run(), journey.run()));
    journey.play(Command::Wait).unwrap();
    assert_eq!([saved.run().turn(), journey.run().turn()], [0, 1]);
    journey.rewind();
    assert!(std::ptr::eq(saved.run(), journey.run()));
}
