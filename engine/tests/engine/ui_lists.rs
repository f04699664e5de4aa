//! What lists cost, and the long list.

use sprightly::prelude::*;
use sprightly::{Event, Headless, PadEvent, Widget};

use crate::support::*;

const MANY: usize = 100_000;
const LONG: &str = "is far too long for one line of this list, and so it wraps";

/// A list of `count` rows, with a button above and below it if `has_buttons`.
struct Page {
    ui: Ui,
    is_long: bool,
    has_buttons: bool,
    is_away: bool,
    count: usize,
    shown_row: Option<usize>,
    row: fn(&mut Form, usize) -> bool,
    /// The rows that the latest frame asked for.
    asked: Vec<usize>,
    used: Vec<usize>,
}

impl Game for Page {
    fn frame(&mut self, frame: &mut Frame) {
        self.asked.clear();
        frame.ui(&mut self.ui, |panes| {
            if self.is_away {
                return panes.pane(Pane::new("Other"), |form| _ = form.button("Other"));
            }
            panes.pane(Pane::new("Page"), |form| {
                let mut row = |form: &mut Form, index| {
                    self.asked.push(index);
                    if (self.row)(form, index) {
                        self.used.push(index);
                    }
                };
                if self.has_buttons {
                    form.button("Top");
                }
                if let Some(index) = self.shown_row.take() {
                    form.scroll_to_row(index);
                }
                if self.is_long {
                    form.virtual_list("Rows", 100.0, self.count, row);
                } else {
                    form.list("Rows", 100.0, |form| (0..self.count).for_each(|it| row(form, it)));
                }
                if self.has_buttons {
                    form.button("Back");
                }
            })
        });
    }
}

fn button(form: &mut Form, index: usize) -> bool {
    form.button(&format!("Row {index}"))
}

/// Every third row wraps.
fn uneven(form: &mut Form, index: usize) -> bool {
    if index % 3 == 1 { form.button(&format!("Row {index} {LONG}")) } else { button(form, index) }
}

fn unstarted(is_long: bool, count: usize, row: fn(&mut Form, usize) -> bool) -> Headless<Page> {
    let (ui, asked, used) = Default::default();
    let page = Page {
        ui,
        is_long,
        has_buttons: false,
        is_away: false,
        count,
        shown_row: None,
        row,
        asked,
        used,
    };
    App::new("UI").logical_size(320, 180).window_size(320, 180).headless(|_| Ok(page)).unwrap()
}

fn start(count: usize, row: fn(&mut Form, usize) -> bool) -> Headless<Page> {
    let mut run = unstarted(true, count, row);
    (0..2).for_each(|_| run.skip_frame(ms(16)));
    run
}

fn focus(run: &Headless<Page>) -> &Widget {
    run.widgets().iter().find(|widget| widget.has_focus).unwrap()
}

/// Taps each button in a frame of its own. Returns the focused label, which must be in view.
#[track_caller]
fn after(run: &mut Headless<Page>, names: &str) -> String {
    for name in names.split(' ') {
        match name.parse().unwrap() {
            Button::Pad(it) => {
                run.send(Event::Pad(0, PadEvent::Pressed(it)));
                run.send(Event::Pad(0, PadEvent::Released(it)));
            }
            button => run.tap(button),
        }
        run.skip_frame(ms(16));
        let Page { is_long, asked, .. } = run.game();
        assert!(!is_long || asked.len() <= 20, "{name} asked for {asked:?}");
    }
    let Widget { label, area, visible, .. } = focus(run);
    assert_eq!(area, visible, "{label} is not in view");
    label.replace(LONG, "").trim().to_owned()
}

fn wheel(run: &mut Headless<Page>, notches: f32) {
    run.move_mouse(run.widget("Rows").unwrap().area.min + 1.0);
    run.send(Event::Wheel(vec2(0.0, notches)));
    run.skip_frame(ms(16));
}

fn in_view(run: &Headless<Page>) -> Vec<(String, Rect)> {
    let rows = run.widgets().iter().filter(|it| it.label.starts_with("Row "));
    rows.filter(|it| !it.visible.is_empty()).map(|it| (it.label.clone(), it.area)).collect()
}

#[test]
fn rows_out_of_view_are_neither_shaped_nor_drawn() {
    let row = |form: &mut Form, index: usize| {
        let label = format!("Row {index}");
        match index % 6 {
            0 => form.label(&label),
            1 => _ = form.checkbox(&label, &mut true),
            2 => _ = form.slider(&label, &mut 1.0, 0.0..=2.0, 1.0),
            3 => _ = form.choice(&label, &mut 0, &["One", "Two"]),
            4 => _ = form.text_field(&label, &mut label.clone()),
            _ => _ = form.button(&label),
        }
        false
    };
    let costs = [300, 3000].map(|count| {
        let mut run = unstarted(false, count, row);
        [0; 2].map(|_| run.frame(ms(16)).map(|stats| (stats.texts_shaped, stats.sprites)).unwrap())
    });
    assert_eq!(costs[0], costs[1]);
    assert!(costs[0][0].0 < 80 && costs[0][1].0 == 0, "{costs:?}");
}

#[test]
fn wrapped_rows_out_of_view_are_shaped_once_and_have_their_true_heights() {
    let mut run = unstarted(false, 3000, uneven);
    assert!(run.frame(ms(16)).unwrap().texts_shaped < 1100);
    assert_eq!([0; 3].map(|_| run.frame(ms(16)).unwrap().texts_shaped), [0; 3]);
    let heights = |first: usize| {
        Vec::from_iter(run.widgets()[first..first + 3].iter().map(|widget| widget.area.size().y))
    };
    assert_eq!([heights(0), heights(2997)], [[15.0, 25.0, 15.0]; 2]);
}

#[test]
fn a_list_allocates_nothing_for_its_buttons_and_labels_once_it_is_steady() {
    let (mut assets, mut list, mut ui) = (Assets::new(), DrawList::new(), Ui::new());
    let (input, viewport) = (Input::new(), Viewport::unscaled(320, 180));
    let labels = Vec::from_iter((0..2000).map(|index| format!("Row {index}")));
    let mut frame = || {
        list.clear();
        ui.show(&mut list, &mut assets, &input, &viewport, |panes| {
            panes.pane(Pane::new("Page"), |form| {
                for label in &labels {
                    form.label(label);
                    form.button(label);
                }
            })
        })
    };
    (0..4).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn a_long_list_asks_only_for_the_rows_in_view() {
    for count in [100, MANY, usize::MAX] {
        assert_eq!(start(count, button).game().asked, [0, 1, 2, 3, 4, 5]);
    }
}

#[test]
fn a_long_list_shows_the_same_rows_in_the_same_places_as_a_plain_one() {
    for count in [0, 1, 3, 40] {
        let mut runs = [false, true].map(|is_long| unstarted(is_long, count, uneven));
        runs.iter_mut().for_each(|run| (0..2).for_each(|_| run.skip_frame(ms(16))));
        for notches in [0.0, -1.0, -3.0, 2.0, -99.0, 1.0, 99.0] {
            let [plain, long] = runs.each_mut().map(|run| {
                wheel(run, notches);
                (run.widget("Rows").unwrap().area, in_view(run))
            });
            assert_eq!(plain, long, "{count} rows, after {notches} notches");
        }
    }
}

#[test]
fn keys_and_a_gamepad_walk_every_row_of_a_long_list_and_wrap_at_its_ends() {
    let mut run = start(MANY, uneven);
    for (down, up, accept) in [("Down", "Up", "Enter"), ("PadDown", "PadUp", "PadSouth")] {
        (1..30).for_each(|row| assert_eq!(after(&mut run, down), format!("Row {row}")));
        (0..29).rev().for_each(|row| assert_eq!(after(&mut run, up), format!("Row {row}")));
        assert_eq!(after(&mut run, &format!("{up} {up} {accept}")), "Row 99998");
        assert_eq!(after(&mut run, &format!("{down} {down}")), "Row 0");
    }
    assert_eq!(run.game().used, [99_998; 2]);
}

#[test]
fn arrows_leave_a_long_list_only_at_its_ends_and_tab_from_any_row() {
    let mut run = start(MANY, button);
    run.game_mut().has_buttons = true;
    run.skip_frame(ms(16));
    assert_eq!(after(&mut run, "Up"), "Top");
    assert_eq!(after(&mut run, "Tab Down Tab"), "Back");
    assert_eq!(after(&mut run, "PadRightBumper PadRightBumper"), "Row 0");
    assert_eq!(after(&mut run, &["Down"; 11].join(" ")), "Row 11");
    assert_eq!(after(&mut run, "End Down"), "Back");
    assert_eq!(after(&mut run, "Tab Tab Home"), "Row 0");
    assert_eq!(after(&mut run, "PageDown PageDown"), "Row 8");
    assert_eq!(after(&mut run, "End Home"), "Row 0");
    run.press(Key::ShiftLeft);
    assert_eq!(after(&mut run, "Down Down Tab"), "Top");
}

#[test]
fn tab_walks_a_long_list_that_is_alone_in_its_pane() {
    assert_eq!(after(&mut start(MANY, button), &["Tab"; 12].join(" ")), "Row 12");
}

#[test]
fn both_kinds_of_list_take_the_focus_along_as_they_page() {
    for is_long in [false, true] {
        let mut run = unstarted(is_long, 40, button);
        (0..2).for_each(|_| run.skip_frame(ms(16)));
        for (down, up) in [("PageDown", "PageUp"), ("PadRightTrigger", "PadLeftTrigger")] {
            let mut row = |keys| after(&mut run, keys)[4..].parse::<usize>().unwrap();
            let rows = [down, down, "Down", up, "End", up, "Home"].map(&mut row);
            let [first, second, next, back, end, before_end, home] = rows;
            assert!(first >= 4 && second >= first + 4 && back <= next - 4, "{rows:?}");
            assert!((next, end, home) == (second + 1, 39, 0) && before_end <= 35, "{rows:?}");
        }
    }
}

#[test]
fn home_and_end_scroll_a_list_of_labels() {
    let mut run = unstarted(false, 40, |form, index| {
        form.label(&format!("Row {index}"));
        false
    });
    (0..2).for_each(|_| run.skip_frame(ms(16)));
    after(&mut run, "End");
    assert_eq!(in_view(&run).pop().unwrap().0, "Row 39");
    after(&mut run, "Home");
    assert_eq!(in_view(&run)[0].0, "Row 0");
}

#[test]
fn arrows_go_on_from_the_rows_in_view_once_the_focus_is_scrolled_away() {
    for (is_long, key) in [(false, "Down"), (false, "Up"), (true, "Down"), (true, "Up")] {
        let mut run = unstarted(is_long, 200, button);
        (0..2).for_each(|_| run.skip_frame(ms(16)));
        wheel(&mut run, -50.0);
        let mut whole =
            run.widgets().iter().filter(|it| it.label.starts_with("Row ") && it.visible == it.area);
        let expected = if key == "Down" { whole.next() } else { whole.next_back() };
        let expected = expected.unwrap().label.clone();
        assert_eq!(after(&mut run, key), expected);
    }
}

#[test]
fn a_game_can_scroll_a_long_list_to_a_row() {
    let mut run = start(MANY, uneven);
    for (index, expected) in [(50_000, "Row 50000"), (usize::MAX, "Row 99999"), (3, "Row 3")] {
        run.game_mut().shown_row = Some(index);
        assert_eq!(after(&mut run, "F1"), expected);
    }
    run.game_mut().has_buttons = true;
    after(&mut run, "F1 Tab");
    run.game_mut().shown_row = Some(600);
    assert_eq!(
        (after(&mut run, "F1"), in_view(&run).remove(0).0),
        ("Back".into(), "Row 600".into())
    );
}

#[test]
fn no_press_is_lost_when_many_come_in_one_frame() {
    let mut run = start(MANY, button);
    (0..20).for_each(|_| run.tap(Key::ArrowDown));
    run.tap(Key::Enter);
    (0..20).for_each(|_| run.skip_frame(ms(16)));
    assert_eq!(run.game().used, [20]);
}

#[test]
fn the_focus_outlasts_the_wheel_and_another_page_and_falls_back_when_rows_go() {
    let mut run = start(MANY, button);
    after(&mut run, "Down Down");
    wheel(&mut run, -5000.0);
    assert!(run.game().asked.len() <= 8 && focus(&run).visible.is_empty());
    assert_ne!(after(&mut run, "Enter Down"), "Row 3");
    assert_eq!(run.game().used, [2]);

    after(&mut run, "End Up");
    for is_away in [true, false] {
        run.game_mut().is_away = is_away;
        run.skip_frame(ms(16));
    }
    assert_eq!(after(&mut run, "F1"), "Row 99998");
    run.game_mut().count = 50;
    assert_eq!(after(&mut run, "F1 F1"), "Row 48");
}

#[test]
fn the_bar_of_a_long_list_reaches_its_middle_and_both_ends() {
    let mut run = start(MANY, uneven);
    let area = run.widget("Rows").unwrap().area;
    let thumb = vec2(area.max.x - 3.0, area.min.y + 4.0);
    run.move_mouse(thumb);
    run.press(MouseButton::Left);
    let mut drag = |y| {
        run.move_mouse(thumb + vec2(0.0, y));
        run.skip_frame(ms(16));
        let view = in_view(&run);
        run.skip_frame(ms(16));
        assert!(view == in_view(&run) && run.game().asked.len() <= 8);
        let number = |row: &(String, _)| row.0.split(' ').nth(1).unwrap().parse().unwrap();
        number(&view[0])..=number(&view[view.len() - 1])
    };
    assert!(drag(45.0).contains(&50_000) && drag(500.0).contains(&99_999));
    assert!(drag(-9.0).contains(&0));
}

#[test]
fn keys_keep_their_column_and_scroll_through_rows_that_take_no_focus() {
    let mut run = start(MANY, |form, index| {
        form.columns(2, |form, column| {
            let is_enabled = !(10..40).contains(&index) && index != 7;
            form.enabled(is_enabled).button(&format!("Row {index}{}", ["a", "b"][column]));
        });
        false
    });
    assert_eq!(after(&mut run, "Right Down Down Down Down Down Down Down"), "Row 8b");
    assert_eq!(after(&mut run, "Down Down"), "Rows");
    while focus(&run).label == "Rows" {
        run.tap(Key::ArrowDown);
        run.skip_frame(ms(16));
        assert!(run.game().asked.iter().all(|&row| row < 50));
    }
    assert!(after(&mut run, "F1").starts_with("Row 4"));
}

#[test]
fn rows_that_were_measured_before_a_font_was_loaded_are_measured_again() {
    let (mut assets, mut list) = (Assets::new(), DrawList::new());
    let mut last_row = |ui: &mut Ui, assets: &mut Assets| {
        for _ in 0..2 {
            ui.show(&mut list, assets, &Input::new(), &Viewport::unscaled(320, 180), |panes| {
                panes.pane(Pane::new("Page"), |form| {
                    form.log("Log", 50.0, |form| {
                        (0..50).for_each(|_| _ = form.row(|form| form.button("⇶⇶⇶⇶⇶⇶")))
                    })
                })
            });
        }
        ui.widget("⇶⇶⇶⇶⇶⇶").unwrap().area
    };
    let mut ui = Ui::new();
    let before = last_row(&mut ui, &mut assets);
    assets.font_from_bytes("DejaVu Sans", dejavu::sans::regular()).unwrap();
    let fresh = last_row(&mut Ui::new(), &mut assets);
    assert!(before != fresh && last_row(&mut ui, &mut assets) == fresh);
}

#[test]
fn a_long_list_keeps_one_focus_and_comes_to_rest_under_any_input() {
    let mut run = start(MANY, |form, index| match index / 3 % 9 {
        0 => false,
        1..4 => form.enabled(false).button(&format!("Row {index}")),
        4 => form.card("Card", |form| (0..12).for_each(|_| form.label("Tall"))),
        5 => form.text_field("Field", &mut String::new()).is_submitted,
        _ => uneven(form, index),
    });
    run.game_mut().has_buttons = true;
    let keys = "Up Down Down Tab PageUp PageDown Home End Enter".split(' ');
    let (keys, mut dice) = (Vec::from_iter(keys.map(|it| it.parse::<Button>().unwrap())), Dice(1));
    for _ in 0..1500 {
        for _ in 0..=dice.below(3) {
            match dice.below(12) as usize {
                9 => run.game_mut().count = [0, 1, 7, 40, MANY][dice.below(5) as usize],
                10 => run.send(Event::Wheel(vec2(0.0, dice.between(-9.0, 9.0)))),
                11 => run.click_at(vec2(dice.between(225.0, 235.0), dice.between(30.0, 150.0))),
                key => run.tap(keys[key]),
            }
        }
        (0..6).for_each(|_| run.skip_frame(ms(16)));
        let settled = run.widgets().to_vec();
        run.skip_frame(ms(16));
        assert_eq!(settled, run.widgets());
        assert_eq!(settled.iter().filter(|widget| widget.has_focus).count(), 1);
        assert!(run.game().asked.len() <= 12, "{:?}", run.game().asked);
    }
}
