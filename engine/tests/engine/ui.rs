//! What widgets do, by mouse, keyboard and gamepad.

use sprightly::prelude::*;
use sprightly::{Button, Event, Headless, PadEvent};

use crate::support::*;

#[derive(Default)]
struct Menu {
    ui: Ui,
    is_hidden: bool,
    is_asking: bool,
    name: String,
    is_on: bool,
    volume: f32,
    class: usize,
    used: Vec<String>,
}

impl Game for Menu {
    fn frame(&mut self, frame: &mut Frame) {
        if self.is_hidden {
            return;
        }
        frame.ui(&mut self.ui, |ui| {
            ui.pane(Pane::new("Options").anchor(0.0, 0.0), |ui| {
                if ui.text_field("Name", &mut self.name).is_submitted {
                    self.used.push("Name".to_owned());
                }
                ui.checkbox("Music", &mut self.is_on);
                ui.tooltip("Quiet tunes");
                ui.slider("Volume", &mut self.volume, 0.0..=1.0, 0.1);
                ui.choice("Class", &mut self.class, &["Thief", "Knight", "Witch"]);
                ui.columns(3, |ui, column| {
                    let label = ["Yes", "Never", "No"][column];
                    if ui.enabled(column != 1).button(label) {
                        self.used.push(label.to_owned());
                    }
                });
                ui.list("Rows", 50.0, |ui| {
                    self.used
                        .extend((0..20).map(|row| format!("Row {row}")).filter(|it| ui.button(it)));
                });
            });
            ui.pane(Pane::new("Notes").window().anchor(1.0, 0.0).width(100.0), |ui| {
                ui.log("Lines", 40.0, |ui| {
                    (0..30).for_each(|line| ui.label(&format!("Line {line}")))
                });
            });
            if self.is_asking {
                ui.pane(Pane::new("Sure?").modal().anchor(1.0, 1.0).width(60.0), |ui| {
                    self.is_asking = !ui.button("Sure");
                });
            }
        });
    }
}

fn start() -> Headless<Menu> {
    let app = App::new("UI").logical_size(320, 180).window_size(700, 400).redraw_on_demand(true);
    let mut run = app.headless(|_| Ok(Menu::default())).unwrap();
    run.skip_frame(ms(16));
    run
}

/// Taps each button in a frame of its own. A pad's go through a pad.
fn tap(run: &mut Headless<Menu>, names: &str) {
    for name in names.split(' ') {
        match name.parse().unwrap() {
            Button::Pad(it) => [PadEvent::Pressed(it), PadEvent::Released(it)]
                .into_iter()
                .for_each(|it| run.send(Event::Pad(0, it))),
            button => run.tap(button),
        }
        run.skip_frame(ms(16));
    }
}

fn click(run: &mut Headless<Menu>, label: &str) {
    run.click(label).unwrap();
    run.skip_frame(ms(16));
}

fn drag(run: &mut Headless<Menu>, from: Vec2, by: Vec2) {
    run.move_mouse(from);
    run.press(MouseButton::Left);
    for share in [0.5, 1.0] {
        run.skip_frame(ms(16));
        run.move_mouse(from + by * share);
    }
    run.release(MouseButton::Left);
    run.skip_frame(ms(16));
}

fn values(run: &Headless<Menu>) -> [&str; 4] {
    ["Name", "Music", "Volume", "Class"].map(|label| run.widget(label).unwrap().value.as_str())
}

fn focus(run: &Headless<Menu>) -> &str {
    &run.widgets().iter().find(|widget| widget.has_focus).unwrap().label
}

fn area(run: &Headless<Menu>, label: &str) -> Rect {
    run.widget(label).unwrap().area
}

fn is_in_view(run: &Headless<Menu>, label: &str) -> bool {
    run.widget(label).is_ok_and(|widget| widget.visible == widget.area)
}

#[test]
fn the_keyboard_alone_works_every_widget() {
    let mut run = start();
    run.type_text("Wrn");
    tap(&mut run, "Left");
    run.type_text("e");
    tap(
        &mut run,
        "Space Enter Down Space Down Right Right Right Down Left Down Right Enter Down Enter",
    );
    assert_eq!((values(&run), run.game().volume), (["Wren", "on", "0.3", "Witch"], 0.3));
    assert_eq!(run.game().used, ["Name", "No", "Row 0"]);
    run.press(Key::ShiftLeft);
    tap(&mut run, "Tab Tab");
    assert_eq!(focus(&run), "Yes");
}

#[test]
fn a_gamepad_alone_works_every_widget() {
    let mut run = start();
    tap(&mut run, "PadSouth PadUp PadUp PadRight PadDown PadRight PadWest PadSouth");
    tap(&mut run, "PadDown PadSouth PadDown PadRight PadDown PadSouth PadDown PadSouth");
    assert_eq!(values(&run), ["1.", "on", "0.1", "Knight"]);
    assert_eq!(run.game().used, ["Name", "Yes"]);
}

#[test]
fn the_mouse_alone_works_every_widget() {
    let mut run = start();
    click(&mut run, "Name");
    run.send(Event::Wheel(Vec2::Y));
    ["Music", "Never", "No", "Row 1"].into_iter().for_each(|label| click(&mut run, label));
    let [volume, class] = ["Volume", "Class"].map(|label| area(&run, label));
    run.click_at(class.center() + vec2(4.0, 0.0));
    drag(&mut run, volume.center() + vec2(4.0, 0.0), vec2(400.0, 50.0));
    assert_eq!(values(&run), ["0", "on", "1.0", "Witch"]);
    let yes = area(&run, "Yes");
    drag(&mut run, yes.center(), vec2(100.0, 0.0));
    assert_eq!(run.game().used, ["No", "Row 1"], "a press that is dragged away is no click");
}

#[test]
fn a_list_scrolls_by_focus_wheel_and_bar_and_hides_its_rows_from_the_mouse() {
    let mut run = start();
    assert!(run.click("Row 9").unwrap_err().to_string().contains("in view"));
    tap(&mut run, &["Down"; 15].join(" "));
    assert!(focus(&run) == "Row 10" && is_in_view(&run, "Row 10") && !is_in_view(&run, "Row 0"));
    click(&mut run, "Music");
    assert_eq!((values(&run)[1], run.game().used.len()), ("on", 0));
    let rows = area(&run, "Rows");
    run.move_mouse(rows.center());
    run.send(Event::Wheel(vec2(0.0, 99.0)));
    run.skip_frame(ms(16));
    assert!(is_in_view(&run, "Row 0"));
    drag(&mut run, vec2(rows.max.x - 3.0, rows.min.y + 4.0), vec2(0.0, 60.0));
    assert!(is_in_view(&run, "Row 19"));
}

#[test]
fn a_held_direction_repeats() {
    let mut run = start();
    run.press(Key::ArrowDown);
    (0..100).for_each(|_| run.skip_frame(ms(10)));
    assert_eq!(focus(&run), "Row 5");
}

#[test]
fn a_log_starts_at_its_end_and_takes_the_focus_to_scroll() {
    let mut run = start();
    assert!(is_in_view(&run, "Line 29"));
    click(&mut run, "Notes");
    tap(&mut run, "Down Up Up");
    assert!(focus(&run) == "Lines" && !is_in_view(&run, "Line 29"));
    tap(&mut run, &["PageUp"; 13].join(" "));
    assert!(is_in_view(&run, "Line 0"));
}

#[test]
fn a_window_moves_by_mouse_and_by_pad_stays_on_screen_and_covers_what_is_under_it() {
    let mut run = start();
    let first = area(&run, "Notes");
    drag(&mut run, first.center(), vec2(-30.0, 20.0));
    tap(&mut run, "PadSouth PadLeft PadDown PadDown PadEast");
    assert_eq!(area(&run, "Notes"), first.moved(vec2(-38.0, 36.0)));
    assert!(!run.game().ui.cancelled());
    drag(&mut run, first.center() + vec2(-38.0, 36.0), vec2(-900.0, -900.0));
    assert_eq!(area(&run, "Notes").min, Vec2::splat(6.0));
    run.click_at(area(&run, "Music").min + 4.0);
    run.skip_frame(ms(16));
    assert_eq!(values(&run)[1], "off");
}

#[test]
fn a_modal_pane_takes_all_input_and_gives_the_focus_back() {
    let mut run = start();
    tap(&mut run, "Down");
    run.game_mut().is_asking = true;
    run.skip_frame(ms(16));
    run.click_at(area(&run, "Yes").center());
    run.skip_frame(ms(16));
    assert!(run.game().used.is_empty() && run.game().ui.consumed(MouseButton::Left));
    tap(&mut run, "Up Enter X");
    assert_eq!((run.game().is_asking, focus(&run)), (false, "Music"));
}

#[test]
fn it_says_which_inputs_it_has_consumed() {
    let mut run = start();
    let mut takes = |name: &str| {
        tap(&mut run, name);
        run.game().ui.consumed(name.parse::<Button>().unwrap())
    };
    assert_eq!(
        ["X", "Down", "X", "Enter", "PadNorth", "Escape"].map(&mut takes),
        [true, true, false, true, false, true]
    );
    assert!(run.game().ui.cancelled() && !run.game().ui.is_typing());
    for (place, is_over) in [(vec2(5.0, 5.0), true), (vec2(250.0, 150.0), false)] {
        assert_eq!(run.game().ui.covers(place), is_over);
        run.click_at(place);
        run.skip_frame(ms(16));
        assert_eq!(
            [run.game().ui.consumed(MouseButton::Left), run.game().ui.has_mouse()],
            [is_over; 2]
        );
    }
}

#[test]
fn the_press_that_opens_a_menu_does_nothing_in_it() {
    let mut run = start();
    tap(&mut run, "Down");
    run.game_mut().is_hidden = true;
    run.skip_frame(ms(16));
    run.game_mut().is_hidden = false;
    run.tap(Key::Escape);
    tap(&mut run, "Enter");
    assert!(!run.game().ui.cancelled() && !run.game().is_on);
}

#[test]
fn a_field_edits_whole_characters_and_keeps_a_composition_out_of_its_text() {
    let mut run = start();
    run.type_text("ae\u{301}👨‍👩‍👧b");
    tap(&mut run, "Left Backspace Home Right Delete End");
    assert_eq!(run.game().name, "ab");
    let caret = |run: &Headless<Menu>| run.game().ui.caret_area().unwrap().min.x;
    let before = caret(&run);
    run.send(Event::Composing("n".into()));
    tap(&mut run, "Enter");
    assert!(caret(&run) > before && run.game().name == "ab" && run.game().used.is_empty());
    run.send(Event::Composing(String::new()));
    run.type_text(&"ñ".repeat(60));
    run.skip_frame(ms(16));
    assert!(caret(&run) < area(&run, "Name").max.x);
    run.game_mut().name = "é".to_owned();
    tap(&mut run, "Backspace");
    assert_eq!(run.game().name, "");
}

#[test]
fn a_selection_is_replaced_by_typing_and_collapsed_by_an_arrow() {
    let mut run = start();
    let mut after = |shifted: &str, plain: &str, typed: &str| {
        run.game_mut().name = "abe\u{301}d".to_owned();
        tap(&mut run, "End Left");
        run.press(Key::ShiftRight);
        tap(&mut run, shifted);
        run.release(Key::ShiftRight);
        tap(&mut run, plain);
        run.type_text(typed);
        run.skip_frame(ms(16));
        run.game().name.replace("e\u{301}", "c")
    };
    assert_eq!(after("Left Left", "F1", "X"), "aXd");
    assert_eq!(after("Left Left Right", "Delete", ""), "abd");
    assert_eq!(after("Home", "Backspace", ""), "d");
    assert_eq!(after("Left End", "F1", "XY"), "abcXY");
    assert_eq!(after("Left Left", "Left", "X"), "aXbcd");
    assert_eq!(after("Left Left", "Right", "X"), "abcXd");
}

#[test]
fn dragging_selects_and_the_clipboard_cuts_copies_and_pastes() {
    let mut run = start();
    run.type_text("left");
    run.skip_frame(ms(16));
    let middle = run.game().ui.caret_area().unwrap().center();
    run.type_text("right");
    let plain = run.frame(ms(16)).unwrap().sprites;
    drag(&mut run, middle, vec2(200.0, 0.0));
    run.tap(Key::F1);
    assert_eq!(run.frame(ms(16)).unwrap().sprites, plain + 1, "the selection shows");
    let names = ['x', 'c', 'v', 'a', 'c', 'v', 'v'].map(|letter| {
        run.send(Event::Shortcut(letter));
        run.skip_frame(ms(16));
        run.game().name.replace("leftright", "=")
    });
    assert_eq!(names, ["left", "left", "=", "=", "=", "=", "=="]);
}

#[test]
fn shift_counts_for_the_keys_that_it_was_held_for_within_one_frame() {
    let mut run = start();
    run.tap(Key::Tab);
    run.tap(Key::Tab);
    run.press(Key::ShiftLeft);
    run.tap(Key::Tab);
    run.release(Key::ShiftLeft);
    run.skip_frame(ms(16));
    assert_eq!(focus(&run), "Music");
}

#[test]
fn a_slider_keeps_and_shows_fine_steps() {
    for (step, expected) in [(0.0005, "0.0010"), (0.001, "0.002"), (0.125, "0.250"), (2.0, "4")] {
        let (mut ui, mut value) = (Ui::new(), 0.0);
        let game = move |frame: &mut Frame| {
            frame.ui(&mut ui, |ui| {
                ui.pane(Pane::new(""), |ui| ui.slider("Rate", &mut value, 0.0..=9.0, step))
            });
        };
        let mut run = App::new("UI").logical_size(320, 180).headless(|_| Ok(game)).unwrap();
        run.skip_frame(ms(16));
        (0..2).for_each(|_| run.tap(Key::ArrowRight));
        run.skip_frame(ms(16));
        assert_eq!(run.widget("Rate").unwrap().value, expected);
    }
}

#[test]
fn a_tooltip_comes_after_a_rest_and_wakes_a_sleeping_game_for_it() {
    let mut run = start();
    tap(&mut run, "Down");
    let early = run.frame(ms(100)).unwrap().sprites;
    assert_eq!(run.next_frame_in(), Some(ms(300)));
    assert_eq!(run.frame(ms(300)).unwrap().sprites, early + 5);
    assert_eq!(run.next_frame_in(), None);
}

#[test]
fn a_missing_widget_is_an_error_that_lists_the_others() {
    let message = start().click("Play").unwrap_err().to_string();
    assert!(
        message.starts_with("there is no widget labelled \"Play\" among [\"Name\", \"Music\""),
        "{message}"
    );
}

#[test]
fn a_ui_that_is_no_longer_shown_claims_no_input() {
    let mut run = start();
    let place = area(&run, "Name").center();
    run.move_mouse(place);
    tap(&mut run, "Escape");
    let claims = |run: &Headless<Menu>| {
        let ui = &run.game().ui;
        [ui.cancelled(), ui.consumed(Key::Escape), ui.has_mouse(), ui.covers(place), ui.is_typing()]
    };
    assert_eq!(claims(&run), [true; 5]);
    run.game_mut().is_hidden = true;
    run.skip_frame(ms(16));
    assert_eq!(claims(&run), [false, false, true, true, true]);
    run.skip_frame(ms(16));
    assert_eq!(claims(&run), [false; 5]);
}

#[test]
fn a_touchpad_turns_a_letter_once_a_notch_and_spares_those_that_it_could_not_bring_back() {
    let mut run = start();
    run.move_mouse(area(&run, "Name").center());
    for (typed, turned) in [("a", "b"), ("é", "bé")] {
        run.type_text(typed);
        (0..6).for_each(|_| run.send(Event::Wheel(vec2(0.0, 0.25))));
        run.skip_frame(ms(16));
        assert_eq!(run.game().name, turned);
    }
}

#[test]
fn a_field_that_is_scrolled_out_of_view_is_still_typing() {
    let (mut ui, mut name) = (Ui::new(), String::new());
    let game = move |frame: &mut Frame| {
        frame.ui(&mut ui, |ui| {
            ui.pane(Pane::new("Long"), |ui| {
                ui.text_field("Name", &mut name);
                (0..40).for_each(|line| ui.label(&format!("Line {line}")));
            })
        });
        assert!(ui.is_typing() || frame.elapsed() == ms(16));
    };
    let mut run = App::new("UI").window_size(320, 180).headless(|_| Ok(game)).unwrap();
    (0..2).for_each(|_| run.skip_frame(ms(16)));
    run.move_mouse(run.widget("Line 2").unwrap().area.center());
    run.send(Event::Wheel(vec2(0.0, -99.0)));
    (0..2).for_each(|_| run.skip_frame(ms(16)));
    assert!(run.widget("Name").unwrap().visible.is_empty());
}
