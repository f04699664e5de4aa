//! The menus. Each page is a method that shows itself and returns the player's `Choice`.
//!
//! Start at `Page::show` below. `stack.rs` holds the pages that are open.

mod dialogs;
mod double_click;
mod history;
pub mod inspector;
mod main_menus;
mod options;
mod records;
mod review;
mod setup;
pub mod stack;
pub mod summary;

use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Form, Panes};

use super::layout::Layout;
use super::review::{Review, ReviewAction};
use super::{RunScreen, Theme};
use crate::locale::{Languages, strings};
use crate::rules::{Command, Setup};
use crate::save::{SavedRun, Store};
use crate::settings::{Action, Settings};
use crate::view::Art;

/// Under many banners a list keeps this height, and its page scrolls.
const MIN_LIST_HEIGHT: f32 = 80.0;
/// These dialogs lie at the right of the screen, and the camera keeps the fight beside them.
const OFFER_WIDTH: f32 = 230.0;
const LETHAL_WIDTH: f32 = 150.0;
const GAME_OVER_WIDTH: f32 = 270.0;

pub enum Page {
    Title,
    /// The page that starts a run, with the choices made so far.
    Setup(Setup),
    /// The page for daily and chosen seeds, with the text typed so far.
    Seeds(String),
    /// Asks whether this run should replace the saved one.
    Replace(Box<SavedRun>),
    Pause,
    Settings,
    Controls,
    /// Waits for a button to bind to the action, and holds the time waited so far.
    Bind(Action, Duration),
    History,
    /// Exports and imports a browser's saves. Holds whether deleting has been asked for once.
    Saves(bool),
    /// The runs that can be brought back. Holds the index of the page of them that is shown.
    SetAside(usize),
    /// Holds the index of the selected creature.
    Bestiary(usize),
    Feats,
    Help,
    Log,
    Kit,
    /// Asks to confirm a fatal command, and holds the time since any button was down.
    Lethal(Command, Duration),
    GameOver,
    Review,
}

pub enum Choice {
    Open(Page),
    Back,
    /// Continues the saved run.
    Resume,
    /// Starts a run with a random seed.
    NewRun(Setup),
    /// Starts the run in play again.
    Retry,
    /// Puts text on the clipboard.
    Copy(String),
    Start(Box<SavedRun>),
    Replace(Box<SavedRun>),
    /// Continues the run with this id, which was set aside.
    BringBack(u64),
    Play(Command),
    Rewind,
    Tutorial,
    SkipTutorial,
    OpenReview,
    Review(ReviewAction),
    SaveGif,
    Export,
    Import,
    ClearSetAside,
    Title,
    Quit,
}

/// Everything that a page can read or change.
pub struct Context<'a> {
    pub art: &'a Art,
    pub input: &'a Input,
    pub delta: Duration,
    /// This is false in the frame when a menu opens, so that it ignores the press that opened it.
    pub was_open: bool,
    /// Whether this frame's click is the rest of the double click that opened the page.
    pub is_click_stray: bool,
    /// Banners take the screen above this y.
    pub top: f32,
    pub screen: Option<&'a RunScreen>,
    pub review: Option<&'a Review>,
    pub layout: Layout,
    pub settings: &'a mut Settings,
    pub languages: &'a Languages,
    pub store: &'a Store,
}

impl Page {
    pub fn dims_background(&self) -> bool {
        !matches!(self, Self::Title | Self::GameOver | Self::Review | Self::Lethal(..))
    }

    pub fn show(&mut self, ui: &mut Panes<'_>, context: &mut Context<'_>) -> Option<Choice> {
        match self {
            Self::Title => context.title(ui),
            Self::Setup(setup) => context.setup(ui, setup),
            Self::Feats => context.feats(ui),
            Self::Seeds(typed) => context.seeds(ui, typed),
            Self::Replace(saved_run) => context.replace(ui, saved_run),
            Self::Pause => context.pause(ui),
            Self::Settings => context.options(ui),
            Self::Controls => context.controls(ui),
            Self::Bind(action, waited) => context.bind(ui, *action, waited),
            Self::History => context.history(ui),
            Self::Saves(is_asked) => context.saves(ui, is_asked),
            Self::SetAside(page) => context.set_aside(ui, page),
            Self::Bestiary(chosen) => context.bestiary(ui, chosen),
            Self::Help => context.help(ui),
            Self::Log => context.log(ui),
            Self::Kit => context.kit(ui),
            Self::Lethal(command, calm) => context.lethal(ui, *command, calm),
            Self::GameOver => context.game_over(ui),
            Self::Review => context.review(ui),
        }
    }
}

impl Context<'_> {
    fn is_pressed(&self, action: Action) -> bool {
        self.was_open && self.settings.bindings.pressed(self.input, action)
    }

    fn theme(&self) -> Theme<'_> {
        Theme { art: self.art, settings: self.settings }
    }

    /// Says what becomes of the saved run if another takes its place.
    fn fate_of(&self, saved: &SavedRun) -> String {
        let words = &strings().dialogs;
        let is_saving = self.store.problem().is_none();
        let floor = saved.run().floor();
        if is_saving { words.replace_detail(floor) } else { words.replace_unsaved(floor) }
    }

    /// Makes a titled pane whose width grows with the text size.
    fn pane<'t>(&self, title: &'t str, width: f32) -> Pane<'t> {
        let below_banners = Rect { min: vec2(0.0, self.top), max: self.layout.bottom_bar.max };
        Pane::new(title).titled().width(width * self.theme().scale()).within(below_banners)
    }

    /// The height of a list that takes `wanted` when there are no banners.
    fn list_height(&self, wanted: f32) -> f32 {
        (wanted - self.top).max(MIN_LIST_HEIGHT)
    }
}

fn page_with_back(
    ui: &mut Panes<'_>,
    pane: Pane<'_>,
    fill: impl FnOnce(&mut Form<'_>) -> Option<Choice>,
) -> Option<Choice> {
    ui.pane(pane, |ui| {
        let choice = fill(ui);
        if ui.button(&strings().menus.back) { Some(Choice::Back) } else { choice }
    })
}

/// Shows every button, and returns the choice of the one that was pressed.
fn buttons<'a>(
    ui: &mut Form<'_>,
    all: impl IntoIterator<Item = (&'a String, Choice)>,
) -> Option<Choice> {
    let mut chosen = None;
    for (label, choice) in all {
        if ui.button(label) {
            chosen = Some(choice);
        }
    }
    chosen
}
