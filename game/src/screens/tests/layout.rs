//! Checks that no text is clipped, overlapped or too small, in any language and at any text size.

use std::cell::RefCell;
use std::env;
use std::path::Path;

use sprightly::Widget;

use super::*;
use crate::bots::{Bot, BotKind};
use crate::locale::tests::missing_glyphs;
use crate::rules::{Command, Item, Thief};
use crate::save::Tone;
use crate::screens::menus::Page;
use crate::screens::play::lesson::Lesson;
use crate::screens::review::ReviewAction;

/// The smallest readable font size, in logical pixels. It is 10 real pixels at 720p.
const MIN_SIZE: f32 = 5.0;
const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
/// A line is taller than its letters by about this fraction of the font size, above and below.
const LINE_MARGIN: f32 = 0.15;

/// A text that the HUD has drawn. The engine lists only widgets, so the painter reports these.
pub struct HudText {
    pub words: String,
    font_size: f32,
    /// The box that it was asked to fit.
    room: Rect,
    /// The lines that it takes up, each as wide as `room` or as the text if that is wider.
    lines: Rect,
}

impl HudText {
    fn letters(&self) -> Rect {
        let margin = Vec2::Y * self.font_size * LINE_MARGIN;
        Rect { min: self.lines.min + margin, max: self.lines.max - margin }
    }
}

thread_local! {
    /// This is `Some` only while `hud_texts` runs a frame.
    static RECORDED: RefCell<Option<Vec<HudText>>> = const { RefCell::new(None) };
}

pub fn record_text(text: Text<'_>, room: Rect, top: f32, size: Vec2) {
    RECORDED.with_borrow_mut(|recorded| {
        if let Some(texts) = recorded
            && size.x > 0.0
        {
            let lines = Rect::new(room.min.x, top, size.x.max(room.size().x), size.y);
            // `Text` hides its words, but they are the strings in its `Debug` output.
            let debug = format!("{text:?}")
                .replace("\\\"", "'")
                .replace("\\n", " ")
                .replace("\\u{3000}", " ");
            let words = debug.split('"').skip(1).step_by(2).collect();
            texts.push(HudText { words, font_size: text.font_size(), room, lines });
        }
    });
}

/// Runs a frame, and returns the texts that the HUD drew in it.
pub(super) fn hud_texts(player: &mut Player) -> Vec<HudText> {
    RECORDED.set(Some(Vec::new()));
    player.tick();
    RECORDED.take().unwrap()
}

fn is_inside(inner: Rect, outer: Rect) -> bool {
    let outer = outer.grown(0.01);
    inner.min.cmpge(outer.min).all() && inner.max.cmple(outer.max).all()
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    (0..items.len()).flat_map(move |index| items[..index].iter().map(move |it| (it, &items[index])))
}

fn hud_problems(texts: &[HudText], problems: &mut Vec<String>) {
    for HudText { words, font_size, room, lines } in texts {
        if !is_inside(*lines, *room) || !is_inside(*lines, SCREEN) {
            problems.push(format!("{words:?} takes {lines:?}, and has only {room:?}"));
        }
        if *font_size < MIN_SIZE {
            problems.push(format!("{words:?} is too small to read"));
        }
    }
    for (first, second) in pairs(texts) {
        if first.letters().overlaps(second.letters()) {
            problems.push(format!("{:?} overlaps {:?}", first.words, second.words));
        }
    }
}

fn menu_problems(widgets: &[Widget], theme: Theme<'_>, problems: &mut Vec<String>) {
    thread_local!(static FONTS: RefCell<Assets> = RefCell::new(Assets::new()));
    // A scrolling list has the label of the page's title, and is listed after its contents.
    let list = widgets.iter().rposition(|widget| widget.label == widgets[0].label).unwrap_or(0);
    for (index, Widget { label, area, visible, .. }) in widgets.iter().enumerate() {
        let is_clipped = if (1..list).contains(&index) {
            !visible.is_empty() && visible.size().x < area.size().x - 0.01
        } else {
            !is_inside(*area, *visible)
        };
        if is_clipped || !visible.is_empty() && !is_inside(*visible, SCREEN) {
            problems.push(format!("{label:?} takes {area:?}, and only {visible:?} shows"));
        }
        // The UI wraps text, so a widget that is too narrow shows as a word broken in two.
        // Japanese may break anywhere.
        for word in label.split(|it: char| it.is_whitespace() || it >= '\u{3000}') {
            let width = FONTS.with_borrow_mut(|fonts| fonts.measure(theme.small(word)).x);
            if width > area.size().x {
                problems.push(format!("{word:?} is wider than its widget, {area:?}"));
            }
        }
    }
    for (first, second) in pairs(widgets) {
        // A card is listed after the labels that it holds.
        let is_in_card = is_inside(first.area, second.area.grown(-1.0));
        let is_in_list =
            list > 0 && *second == widgets[list] && is_inside(first.visible, second.area);
        let shared = first.visible.intersection(second.visible).size();
        if shared.min_element() > 0.01 && !is_in_card && !is_in_list {
            problems.push(format!("{:?} overlaps {:?}", first.label, second.label));
        }
    }
}

impl Player {
    fn assert_fits(&mut self, name: &str) {
        self.settle();
        self.assert_fits_now(name);
    }

    /// If `LAMPTHIEF_PICTURES` names a folder, this also saves a picture of the screen there.
    fn assert_fits_now(&mut self, name: &str) {
        if let Some(folder) = env::var_os("LAMPTHIEF_PICTURES") {
            self.0.frame(FRAME).unwrap();
            self.0.pixels().unwrap().save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        let (texts, mut problems) = (hud_texts(self), Vec::new());
        hud_problems(&texts, &mut problems);

        let mut widgets = self.0.widgets().to_vec();
        widgets.retain(|widget| !widget.label.is_empty());
        let play = self.play();
        let words = texts.iter().map(|it| &it.words).chain(widgets.iter().map(|it| &it.label));
        let missing = missing_glyphs(words.flat_map(|it| it.chars()));
        problems.extend(missing.iter().map(|letter| format!("no font has {letter:?}")));
        menu_problems(
            &widgets,
            Theme { art: &play.art, settings: &play.settings.file.settings },
            &mut problems,
        );

        for widget in widgets.iter().filter(|widget| !widget.visible.is_empty()) {
            let is_beside = widget.visible.min.x >= SCREEN.max.x - play.notices.covered;
            if widget.visible.min.y < play.menus.banners_bottom && !is_beside {
                problems.push(format!("a banner hides {:?}", widget.label));
            }
        }

        if let Some(screen) = &play.screen
            && !play.menus.is_open(Some(screen))
        {
            assert!(texts.len() > 10, "{name}: the HUD's texts were not recorded");
            // With no menu open, nothing may hide the HUD.
            for widget in &widgets {
                for text in texts.iter().filter(|text| text.letters().overlaps(widget.area)) {
                    problems.push(format!("{:?} hides {:?}", widget.label, text.words));
                }
            }
        }
        assert!(problems.is_empty(), "{name}:\n{}", problems.join("\n"));
    }

    fn assert_page_fits(&mut self, name: &str, page: Page) {
        self.0.game_mut().menus.pages.push(page);
        self.assert_fits(name);
        assert!(self.0.widgets().len() > 2, "{name}");
        self.0.game_mut().menus.pages.pop();
    }
}

fn visit_every_screen(text_size: u16, language: &str) {
    let player_on = |saved_run| {
        let mut settings = SettingsFile::default();
        settings.set_for_now(|it| {
            (it.text_size, it.assist, it.language) = (text_size, true, Some(language.to_owned()))
        });
        Player::newcomer(Start { saved_run, settings, ..Start::default() })
    };
    let mut player = player_on(None);
    let name = |screen: &str| format!("{screen}-{text_size}-{language}");
    player.assert_fits(&name("title"));
    player.press("Down Enter Down");
    player.0.type_text("1");
    player.assert_fits(&name("seeds"));
    player.press("Enter");
    player.press("D");
    player.assert_fits(&name("lesson-mistake"));
    for (lesson, script) in Lesson::ALL.into_iter().zip(tutorial::SOLUTIONS) {
        for (step, command) in tutorial::commands(script).into_iter().enumerate() {
            if step < 4 {
                player.assert_fits(&name(&format!("lesson-{lesson:?}-{step}")));
            }
            player.0.game_mut().play_command(command).unwrap();
        }
    }
    player.assert_fits(&name("offer"));
    let mut bot = Bot::new(BotKind::Bump, 1);
    while player.run().outcome().is_none() {
        let command = bot.choose(player.run());
        player.0.game_mut().play_command(command).ok();
        player.press("Tab");
        if player.screen().session.board.visible.threats.len() > 1 {
            player.assert_fits(&name("fight"));
        }
    }
    player.assert_fits(&name("verdict"));
    player.0.game_mut().notices = Default::default();
    player.click(&strings().review.open);
    player.wait_for_the_planner();
    player.assert_fits(&name("review"));
    let play = player.0.game_mut();
    play.review.as_mut().unwrap().act(ReviewAction::Switch, &play.art);
    player.assert_fits(&name("review-rescue"));
    player.press("Esc");
    player.0.game_mut().store.finish();
    player.0.game_mut().notices = Default::default();
    for (screen, page) in [
        ("pause", Page::Pause),
        ("settings", Page::Settings),
        ("controls", Page::Controls),
        ("bind", Page::Bind(Action::Shutter, Duration::ZERO)),
        ("history", Page::History),
        ("bestiary", Page::Bestiary(0)),
        ("feats", Page::Feats),
        ("saves", Page::Saves(false)),
        ("setup", Page::Setup(Setup::default())),
        ("setup-locked", Page::Setup(Setup { thief: Thief::Sapper, difficulty: 8 })),
        ("help", Page::Help),
        ("log", Page::Log),
        ("kit", Page::Kit),
        ("lethal", Page::Lethal(Command::Wait, Duration::ZERO)),
    ] {
        player.assert_page_fits(&name(screen), page);
    }
    // The seeds are the longest that can be typed, and there is more than a page of them.
    for seed in 0..52 {
        let mut saved_run = SavedRun::new(u64::MAX - seed, Some(4));
        saved_run.is_assisted = seed % 2 == 0;
        player.0.game_mut().store.save(&saved_run);
    }
    player.assert_page_fits(&name("long-history"), Page::History);
    player.assert_page_fits(&name("set-aside"), Page::SetAside(0));
    let warning = "settings.toml: line 1: the settings under [settings] are ignored.";
    for (screen, page) in [
        ("history", Page::History),
        ("set-aside", Page::SetAside(0)),
        ("controls", Page::Controls),
        ("settings", Page::Settings),
    ] {
        player.0.game_mut().notices.push(warning.to_owned(), Tone::Warning);
        player.assert_page_fits(&name(&format!("{screen}-banner")), page);
    }
    player.0.game_mut().notices = Default::default();
    player.assert_page_fits(&name("set-aside-end"), Page::SetAside(1));
    player.assert_page_fits(&name("replace"), Page::Replace(SavedRun::new(1, None).into()));
    for &boss in crate::content::builtin().arenas.keys() {
        let mut runs =
            (0..).flat_map(|seed| [4, 8, 12].map(|floor| SavedRun::new(seed, Some(floor))));
        let mut player =
            player_on(runs.find(|it| it.run().dungeon().level().way.boss == Some(boss)));
        (0..40).for_each(|_| player.tick());
        player.assert_fits_now(&name(&format!("entrance-{boss:?}")));
        player.press("Tab Tab Tab Tab Tab Tab Esc PadRightStick");
        player.assert_fits(&name(&format!("boss-{boss:?}")));
    }
    for (thief, floor) in Thief::ALL.into_iter().zip([2, 3, 10, 7]) {
        let mut saved_run = SavedRun::with_setup(SEED, Some(floor), Setup { thief, difficulty: 8 });
        let relics = Item::all().filter(|item| matches!(item, Item::Relic(_))).skip(10);
        relics.chain([Item::Vessel; 4]).for_each(|item| saved_run.run_mut().grant(item));
        let mut player = player_on(Some(saved_run));
        player.assert_fits(&name(&format!("{}-start", thief.id())));
        player.press("Space");
        player.assert_fits(&name(&format!("{}-light", thief.id())));
        player.press("Esc Tab");
        for card in 0.. {
            player.assert_fits(&name(&format!("{}-card-{card}", thief.id())));
            player.press("Tab");
            if player.screen().selection.examined.is_none() {
                break;
            }
        }
    }
}

#[test]
fn every_screen_fits_in_english() {
    visit_every_screen(100, "en");
    visit_every_screen(150, "en");
}

#[test]
fn every_screen_fits_in_spanish() {
    visit_every_screen(100, "es");
    visit_every_screen(150, "es");
}

#[test]
fn every_screen_fits_in_japanese() {
    visit_every_screen(100, "ja");
    visit_every_screen(150, "ja");
}
