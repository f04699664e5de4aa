//! A stretch of a run, which can be shown one command at a time.

use std::sync::Arc;

use crate::locale::strings;
use crate::rules::{Command, Direction, Run};
use crate::save::SavedRun;
use crate::screens::RunScreen;
use crate::settings::Action;
use crate::view::Art;

/// This is cheap to clone, and can be sent to another thread.
#[derive(Clone)]
pub struct Reel {
    /// The run before each command, and last the run after them all.
    runs: Arc<[SavedRun]>,
    commands: Arc<[Command]>,
    is_rescue: bool,
}

impl Reel {
    pub fn new(start: SavedRun, commands: &[Command]) -> Self {
        let mut runs = vec![start];
        for &command in commands {
            let mut next = runs[runs.len() - 1].clone();
            next.play(command).expect("the rules are deterministic");
            runs.push(next);
        }
        Self { runs: runs.into(), commands: commands.into(), is_rescue: false }
    }

    pub fn as_rescue(&self) -> Self {
        Self { is_rescue: true, ..self.clone() }
    }

    /// Returns the index of the last step, which has no command.
    pub fn last(&self) -> usize {
        self.commands.len()
    }

    pub fn run_at(&self, step: usize) -> &SavedRun {
        &self.runs[step]
    }

    /// Yields the steps at which a turn begins, before anything is done with the light.
    pub fn turn_starts(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.last()).filter(|&step| step == 0 || self.commands[step - 1].takes_a_turn())
    }

    pub fn screen_at(&self, step: usize, art: &Art) -> RunScreen {
        let mut screen = RunScreen::new(self.runs[step].clone(), None, art);
        self.jump_to(step, &mut screen, art);
        screen
    }

    pub fn jump_to(&self, step: usize, screen: &mut RunScreen, art: &Art) {
        screen.session.replace(self.runs[step].clone(), art);
        screen.session.board.skip_arrival();
        self.describe(step, screen);
    }

    /// Animates the command of a step, on a screen that shows that step.
    pub fn play_step(&self, step: usize, screen: &mut RunScreen, art: &Art) {
        screen.play_command(self.commands[step], art).expect("the rules are deterministic");
        self.describe(step + 1, screen);
    }

    /// Previews the next command on the board, and names it under it.
    fn describe(&self, step: usize, screen: &mut RunScreen) {
        let (words, run, command) =
            (&strings().review, self.runs[step].run(), self.commands.get(step));
        let line = match command {
            Some(&command) => words.step(run.turn(), &deed(run, command)),
            None if self.is_rescue => words.lives(run.turn()),
            None => words.end(run.turn()),
        };
        let title = if self.is_rescue { &words.rescue } else { &words.played };
        screen.caption = Some(format!("{title} · {line}"));
        screen.selection.preview = None;
        screen
            .selection
            .set_preview(&screen.session, command.copied().filter(|it| it.takes_a_turn()));
    }
}

fn deed(run: &Run, command: Command) -> String {
    let (strings, words, dungeon) = (strings(), &strings().review, run.dungeon());
    let name = |direction: Direction| strings.action(Action::Go(direction).id());
    match command {
        Command::Go(direction) => match dungeon.body_at(dungeon.thief().tile + direction) {
            Some(body) => words.strike(name(direction), strings.kind(body.kind)),
            None => words.go(name(direction)),
        },
        Command::Wait => words.wait.clone(),
        Command::Kindle => words.kindle.clone(),
        Command::Charge(direction) => words.charge(name(direction)),
        Command::Use(tool, _) => words.tool(strings.item(dungeon.kit().item_of(tool))),
        Command::Shutter { is_open: true } => words.open_light.clone(),
        Command::Shutter { is_open: false } => words.shut_light.clone(),
        Command::Cast(_) => words.cast.clone(),
        Command::Take(index) => {
            let item = dungeon.kit().offer.and_then(|offer| offer.items[usize::from(index)]);
            words.take(strings.item(item.expect("the command was played")))
        }
    }
}
