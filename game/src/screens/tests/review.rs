//! The review after a death.

use std::{fs, thread};

use super::*;
use crate::bots::Escape;
use crate::rules::{Command, Direction};
use crate::screens::review::Review;

impl Player {
    fn review(&self) -> &Review {
        self.play().review.as_ref().unwrap()
    }

    fn reviewed(&self) -> &Run {
        self.review().screen.session.run()
    }

    pub(super) fn wait_for_the_planner(&mut self) {
        while self.review().is_searching() {
            thread::sleep(Duration::from_millis(5));
            self.tick();
        }
    }

    /// Plays commands, and then waits until the thief is dead.
    fn dead(mut start: Start, mut saved_run: SavedRun, commands: &[Command]) -> Self {
        commands.iter().for_each(|&command| _ = saved_run.play(command).unwrap());
        while saved_run.play(Command::Wait).is_ok() {}
        start.saved_run = Some(saved_run);
        let mut player = Self::new(start);
        player.settle();
        player
    }
}

fn in_arena() -> SavedRun {
    SavedRun::new(SEED, Some(4))
}

#[test]
fn each_device_steps_through_the_last_twenty_turns_and_leaves_the_run_as_it_ended() {
    let presses: [fn(&mut Player, &str); 3] = [
        |player, label| player.click(label),
        |player, label| [player.focus(label, "Tab"), player.press("Enter")].into_iter().collect(),
        |player, label| {
            [player.focus(label, "PadRightBumper"), player.press("PadSouth")].into_iter().collect()
        },
    ];
    for press in presses {
        let mut player = Player::dead(Start::default(), SavedRun::new(SEED, None), &[]);
        let last = player.run().turn();
        press(&mut player, "Review the last turns");
        assert_eq!(
            player.review().screen.caption,
            Some(format!("What happened · Turn {}: Wait", last - 1))
        );
        (0..25).for_each(|_| press(&mut player, "‹ Back"));
        assert_eq!(player.reviewed().turn(), last - 20);
        (0..25).for_each(|_| press(&mut player, "Next ›"));
        assert!(player.reviewed().turn() == last && player.reviewed().outcome().is_some());
        player.press("Left Left Right");
        assert_eq!(player.reviewed().turn(), last - 1);
        press(&mut player, "Close");
        let saved = player.play().store.saved().unwrap();
        assert!(
            player.shows("Your lamp goes out") && saved.run().turn() == last && !saved.is_assisted
        );
    }
}

#[test]
fn the_way_out_begins_on_the_latest_turn_that_has_one_and_outlives_the_death() {
    let mut player = Player::dead(
        Start::default(),
        in_arena(),
        &[Command::Take(0), Command::Go(Direction::East)],
    );
    let (last, end) = (player.run().turn(), player.run().clone());
    player.click("Review the last turns");
    assert!(
        player.review().is_searching() || player.shows("You could still"),
        "the frame did not wait"
    );
    player.wait_for_the_planner();
    player.click("Show the way out");
    let parting = player.reviewed().turn();
    assert!(player.shows(&format!("You could still have lived on turn {parting}")));
    (0..80).for_each(|_| player.click("Next ›"));
    assert!(player.reviewed().outcome().is_none() && player.reviewed().turn() == last + 10);

    player.click("Show what happened");
    assert_eq!(player.reviewed().turn(), parting);
    while player.reviewed().turn() + 1 < last {
        player.click("Next ›");
        let mut escape = Escape::new(player.reviewed(), &end);
        assert_eq!(std::iter::repeat_with(|| escape.step()).flatten().next(), Some(false));
    }
}

#[test]
fn the_review_says_so_if_there_was_no_way_out() {
    // The only stair is walled off, and the tide fills the cell.
    let mut player = Player::dead(
        Start::default(),
        SavedRun::of(crate::content::tests::drawn_run("@#>"), None),
        &[],
    );
    player.click("Review the last turns");
    player.wait_for_the_planner();
    player.tick();
    assert!(player.shows("The planner found no way out of these 20 turns."));
    player.click("Show the way out");
    assert!(!player.review().shows_rescue);
}

#[test]
fn a_review_is_saved_as_a_gif_and_a_folder_that_refuses_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let save = |place: &str| {
        let start = Start { folder: Some(folder.path().join(place)), ..Start::default() };
        let mut player =
            Player::dead(start, SavedRun::of(crate::content::tests::drawn_run("@x xx"), None), &[]);
        ["Review the last turns", "Save as a GIF"]
            .into_iter()
            .for_each(|label| player.click(label));
        while player.play().film.is_some() {
            thread::sleep(Duration::from_millis(20));
            player.0.skip_frame(Duration::ZERO);
        }
        player.play().notices.lines(None).pop().unwrap()
    };
    let message = save("data");
    let path = message.strip_prefix("Saved as ").unwrap();
    let frames = Assets::new().sheet(path).unwrap().frames().to_vec();
    assert!(frames.len() > 10 && frames[0].size() == vec2(960.0, 540.0), "{}", frames.len());
    assert_eq!(fs::read_dir(folder.path().join("data/reviews")).unwrap().count(), 1);
    assert_eq!(save("data"), message.replace(".gif", "-2.gif"));
    assert_eq!(fs::read_dir(folder.path().join("data/reviews")).unwrap().count(), 2);

    fs::write(folder.path().join("file"), "").unwrap();
    assert!(
        save("file").starts_with(&format!("The GIF was not saved: {}", folder.path().display()))
    );
}
