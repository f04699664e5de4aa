//! The focus, clicks and scrolling stay with their widget while others come, go and change.

use sprightly::prelude::*;
use sprightly::{Event, Headless, Widget};

use crate::support::*;

/// One pane that is described by a string, whose words are its lines. `a` is a button, `!a` a
/// disabled one, `:a` a label, `=a` a text field and `#a` a list. Commas join several in a row.
#[derive(Default)]
struct Described {
    ui: Ui,
    lines: String,
    /// The line of each button that was activated.
    used: Vec<String>,
    text: String,
}

fn add(form: &mut Form, word: &str, text: &mut String) -> bool {
    match word.split_at(1) {
        (":", label) => form.label(label),
        ("!", label) => return form.enabled(false).button(label),
        ("=", label) => _ = form.text_field(label, text),
        ("#", label) => form.list(label, 30.0, |form| {
            (0..20).for_each(|line| form.label(&format!("Line {line}")));
        }),
        _ => return form.button(word),
    }
    false
}

impl Game for Described {
    fn frame(&mut self, frame: &mut Frame) {
        frame.ui(&mut self.ui, |panes| {
            if self.lines.is_empty() {
                return;
            }
            panes.pane(Pane::new("Pane").anchor(0.0, 0.0), |form| {
                for line in self.lines.split(' ') {
                    let mut fill = |form: &mut Form| {
                        for word in line.split(',') {
                            if add(form, word, &mut self.text) {
                                self.used.push(line.to_owned());
                            }
                        }
                    };
                    if line.contains(',') { form.row(fill) } else { fill(form) }
                }
            });
        });
    }
}

fn start() -> Headless<Described> {
    App::new("UI").logical_size(320, 240).headless(|_| Ok(Described::default())).unwrap()
}

fn show(run: &mut Headless<Described>, lines: &str) {
    run.game_mut().lines = lines.to_owned();
    run.skip_frame(ms(16));
}

/// The index of the focused widget, counting labels too.
fn focus<G: Game>(run: &Headless<G>) -> usize {
    run.widgets().iter().position(|widget| widget.has_focus).unwrap()
}

/// Shows `lines` afresh, and focuses the widget at `index`.
fn focus_on(run: &mut Headless<Described>, lines: &str, index: usize) {
    show(run, "");
    show(run, lines);
    for _ in 0..lines.len() {
        if focus(run) != index {
            run.tap(Key::Tab);
        }
        run.skip_frame(ms(16));
    }
    assert_eq!(focus(run), index);
}

fn failures(cases: &[(&str, usize, &str, usize)]) -> Vec<String> {
    let mut run = start();
    let mut failures = Vec::new();
    for &(before, from, after, to) in cases {
        focus_on(&mut run, before, from);
        show(&mut run, after);
        if focus(&run) != to {
            failures.push(format!("{before} -> {after}: {}, not {to}", focus(&run)));
        }
    }
    failures
}

#[test]
fn the_focus_stays_with_its_widget_as_others_come_and_go() {
    let cases = [
        ("a b c", 1, "x a b c", 2),
        ("a b c", 2, "b c", 1),
        ("a b c", 1, "b c d", 0),
        ("a b c", 1, "a x b", 2),
        ("a b", 1, "=x :y a b", 3),
        (":a buy :b buy :c buy", 3, ":b buy :c buy", 1),
        (":a buy :b buy", 1, ":x buy :a buy :b buy", 3),
        (":a,buy,sell :b,buy,sell", 5, ":b,buy,sell", 2),
        ("buy,:a buy,:b buy,:c", 2, "buy,:b buy,:c", 0),
        ("same same a same", 3, "same a same", 2),
    ];
    assert_eq!(failures(&cases), [""; 0]);
}

#[test]
fn the_focus_stays_in_place_as_labels_change() {
    let cases = [
        ("a on c", 1, "a off c", 1),
        ("a on c", 1, "x a off c", 2),
        ("a b c", 2, "x y z", 2),
        ("on off off", 1, "off on off", 1),
        ("up down", 1, "down up", 1),
        (":1,add :2,add", 3, ":2,add :3,add", 3),
        ("same same same", 1, "same other same", 1),
    ];
    assert_eq!(failures(&cases), [""; 0]);
}

#[test]
fn the_focus_goes_to_the_nearest_widget_when_its_own_is_removed_or_disabled() {
    let cases = [
        ("a b c d", 2, "a b d", 2),
        ("a b c", 2, "a b", 1),
        ("a b c d", 2, "a b !c d", 3),
        ("a b c", 2, "a b !c", 1),
        (":a,buy,sell :b,buy,sell :c,buy,sell", 5, ":a,buy,sell :c,buy,sell", 5),
    ];
    assert_eq!(failures(&cases), [""; 0]);
}

#[test]
fn a_press_in_the_frame_of_a_change_goes_once_to_the_widget_that_the_player_saw() {
    let mut run = start();
    for (before, index, after, expected) in [
        ("a b c", 1, "x a b c", &["b"][..]),
        ("a b c", 1, "a x b c", &["b"]),
        ("a b c", 1, "a renamed c", &["renamed"]),
        ("a b c", 1, "a c", &[]),
        (":a,buy :b,buy :c,buy", 3, ":b,buy :c,buy", &[":b,buy"]),
        (":a,buy :b,buy", 1, ":x,buy :a,buy :b,buy", &[":a,buy"]),
    ] {
        focus_on(&mut run, before, index);
        run.tap(Key::Enter);
        (0..4).for_each(|_| show(&mut run, after));
        assert_eq!(std::mem::take(&mut run.game_mut().used), expected, "{before} -> {after}");
    }
}

#[test]
fn a_button_whose_label_changes_in_every_frame_answers_at_once() {
    let mut run = start();
    (0..3).for_each(|count| show(&mut run, &format!("wait{count}")));
    run.tap(Key::Enter);
    show(&mut run, "wait3");
    assert_eq!(run.game().used, ["wait3"]);
}

#[test]
fn a_list_keeps_its_scrolling_and_a_field_its_caret_as_widgets_appear_above() {
    let mut run = start();
    show(&mut run, "=name #list");
    run.type_text("ac");
    run.tap(Key::ArrowLeft);
    run.move_mouse(run.widget("list").unwrap().area.center());
    run.send(Event::Wheel(vec2(0.0, -99.0)));
    for lines in ["=name #list", "a =name #list", "a =name #renamed", "#new a =name #renamed"] {
        show(&mut run, lines);
        assert!(!run.widget("Line 19").unwrap().visible.is_empty(), "{lines}");
    }
    run.type_text("b");
    run.skip_frame(ms(16));
    assert_eq!(run.game().text, "abc");
}

#[test]
fn a_pane_that_was_away_comes_back_to_the_same_widget() {
    let mut run = start();
    focus_on(&mut run, "new options quit", 1);
    show(&mut run, "");
    show(&mut run, "continue new options quit");
    assert_eq!(focus(&run), 2);
}

/// Two panes that overlap by `overlap`, and a modal one over both while `is_asking`.
#[derive(Default)]
struct Desk {
    ui: Ui,
    overlap: f32,
    is_asking: bool,
    is_hidden: bool,
    clicks: u32,
}

impl Game for Desk {
    fn frame(&mut self, frame: &mut Frame) {
        if self.is_hidden {
            return;
        }
        frame.ui(&mut self.ui, |panes| {
            let pane = |name| Pane::new(name).anchor(0.0, 0.0).width(100.0);
            self.clicks += u32::from(panes.pane(pane("Left"), |form| form.button("Under")));
            panes.pane(pane("Right").offset(100.0 - self.overlap, 0.0), |form| form.button("Over"));
            if self.is_asking {
                panes.pane(Pane::new("Sure?").modal(), |form| {
                    form.button("No");
                    form.button("Yes");
                });
            }
        });
    }
}

fn desk() -> Headless<Desk> {
    let mut run = App::new("UI").logical_size(320, 180).headless(|_| Ok(Desk::default())).unwrap();
    run.skip_frame(ms(16));
    run
}

#[test]
fn a_modal_pane_always_opens_on_its_first_widget_and_gives_the_focus_back_to_any_pane() {
    let mut run = desk();
    let mut after = |key: Key, is_asking, is_hidden| {
        run.tap(key);
        run.skip_frame(ms(16));
        (run.game_mut().is_asking, run.game_mut().is_hidden) = (is_asking, is_hidden);
        run.skip_frame(ms(16));
        let focused = run.widgets().iter().find(|widget| widget.has_focus);
        focused.map_or(String::new(), |Widget { label, .. }| label.clone())
    };
    assert_eq!(after(Key::Tab, true, false), "No");
    assert_eq!(after(Key::Tab, false, false), "Over");
    assert_eq!(after(Key::F1, true, false), "No");
    assert_eq!(after(Key::Tab, true, true), "");
    assert_eq!(after(Key::F1, true, false), "No");
}

#[test]
fn a_test_clicks_the_part_of_a_widget_that_shows_and_is_told_if_none_does() {
    let mut run = desk();
    let mut click = |overlap, is_asking| {
        (run.game_mut().overlap, run.game_mut().is_asking) = (overlap, is_asking);
        run.skip_frame(ms(16));
        let result = run.click("Under").map_err(|error| error.to_string());
        run.skip_frame(ms(16));
        result.map(|()| std::mem::take(&mut run.game_mut().clicks))
    };
    let covered = Err("there is no part of \"Under\" that another pane leaves clear".to_owned());
    assert_eq!([click(0.0, false), click(80.0, false)], [Ok(1), Ok(1)]);
    assert_eq!([click(100.0, false), click(0.0, true)], [covered.clone(), covered]);
}

#[test]
fn thousands_of_panes_with_one_name_are_told_apart() {
    let (mut ui, used) = (Ui::new(), std::cell::RefCell::new(Vec::new()));
    let game = |frame: &mut Frame| {
        frame.ui(&mut ui, |panes| {
            for index in 0..5000 {
                if panes.pane(Pane::new("Sign").bare(), |form| form.button("Read")) {
                    used.borrow_mut().push(index);
                }
            }
        })
    };
    let mut run = App::new("UI").logical_size(320, 180).headless(|_| Ok(game)).unwrap();
    run.skip_frame(ms(16));
    [Key::Tab, Key::Tab, Key::Enter].into_iter().for_each(|key| run.tap(key));
    run.click("Read").unwrap();
    run.skip_frame(ms(16));
    assert_eq!(*used.borrow(), [2, 4999]);
}
