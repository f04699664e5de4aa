//! Where widgets go, and their pixels.

use sprightly::prelude::*;
use sprightly::{Event, Face, Panes};

use crate::support::*;

fn show(easel: &mut Easel, ui: &mut Ui, input: &Input, build: impl FnOnce(&mut Panes)) -> Pixels {
    easel.list.clear();
    easel.list.set_camera(Camera::centered_on(Vec2::splat(99.0)).zoom(3.0));
    easel.list.set_lighting(Lighting::new(BLACK));
    ui.show(&mut easel.list, easel.canvas.assets(), input, &easel.viewport, build);
    easel.stats = easel.canvas.render(&easel.list, &easel.viewport).unwrap();
    easel.canvas.pixels().unwrap()
}

fn flat(color: Color) -> Face {
    Face::Flat { fill: color, border: color }
}

fn whole(area: Rect) -> [u32; 4] {
    [area.min.x, area.min.y, area.size().x, area.size().y].map(|it| it as u32)
}

#[test]
fn a_pane_is_at_its_anchor_on_its_first_frame_under_any_camera_and_light() {
    let mut easel = Easel::new(200, 100);
    for (anchor, corner) in [((0.0, 0.0), [3, 3]), ((0.5, 0.5), [70, 37]), ((1.0, 1.0), [137, 70])]
    {
        let pane = Pane::new("Pane").width(60.0).anchor(anchor.0, anchor.1);
        let picture = show(&mut easel, &mut Ui::new(), &Input::new(), |ui| {
            _ = ui.pane(pane, |ui| ui.button("Go"))
        });
        assert_eq!(extent(&picture), Some([corner[0], corner[1], 60, 27]));
        assert_eq!(easel.stats.draw_calls, 2);
    }
}

#[test]
fn a_skin_shows_each_state_with_its_own_art() {
    let (mut easel, mut ui, mut input) = (Easel::new(100, 60), Ui::new(), Input::new());
    let framed = Pixels::from_fn(3, 3, |x, y| if (x, y) == (1, 1) { BLACK } else { RED });
    let framed = easel.add(&framed);
    let skin = ui.skin_mut();
    skin.button = easel.assets().nine_slice(framed, Borders::all(1)).unwrap().into();
    (skin.hovered, skin.pressed) = (flat(GREEN), flat(BLUE));
    skin.focus = Face::Flat { fill: Color::TRANSPARENT, border: MAGENTA };
    let mut after = |events: &[Event]| {
        input.forget_events();
        events.iter().cloned().for_each(|event| input.receive(event));
        let picture = show(&mut easel, &mut ui, &input, |ui| {
            ui.pane(Pane::new("").bare(), |ui| [ui.button("A"), ui.button("B")]);
        });
        let areas = ["A", "B"].map(|label| ui.widget(label).unwrap().area);
        let find = |color, margin| {
            let found = extent_of(&picture, |other| other == color)?;
            Some(areas.iter().position(|area| whole(area.grown(margin)) == found).unwrap())
        };
        [find(RED, 0.0), find(GREEN, 0.0), find(BLUE, 0.0), find(MAGENTA, 1.0)]
    };
    assert_eq!(after(&[]), [Some(1), Some(0), None, Some(0)]);
    let moves = [vec2(1.0, 1.0), vec2(50.0, 40.0)].map(Event::MouseMoved);
    assert_eq!(after(&moves), [Some(0), Some(1), None, None]);
    assert_eq!(after(&[Event::Pressed(MouseButton::Left.into())]), [Some(0), None, Some(1), None]);
}

#[test]
fn rows_and_columns_share_the_width_and_long_words_wrap() {
    let (mut easel, mut ui) = (Easel::new(200, 200), Ui::new());
    let long = "A label that is far too long for one line of this pane";
    show(&mut easel, &mut ui, &Input::new(), |ui| {
        ui.pane(Pane::new("").bare().anchor(0.0, 0.0).width(103.0), |ui| {
            ui.columns(2, |ui, column| _ = ui.button(["a", "b"][column]));
            ui.row(|ui| {
                ui.width(20.0).button("c");
                ui.column(|ui| [ui.button("d"), ui.button("e")]);
            });
            ui.button(long);
        });
    });
    let areas = ["a", "b", "c", "d", "e", long].map(|label| whole(ui.widget(label).unwrap().area));
    let expected = [
        [3, 3, 50, 15],
        [56, 3, 50, 15],
        [3, 21, 20, 15],
        [26, 21, 80, 15],
        [26, 39, 80, 15],
        [3, 57, 103, 36],
    ];
    assert_eq!(areas, expected);
}

#[test]
fn nothing_spills_from_a_list_a_field_or_a_pane_that_is_taller_than_the_screen() {
    let (mut easel, mut ui) = (Easel::new(120, 80), Ui::new());
    ui.skin_mut().text = RED;
    let mut long = "W".repeat(50);
    let is_text = |color: Color| color.r > 128 && color.g < 60;
    for label in ["List", "Field", "Pane"] {
        let picture = show(&mut easel, &mut ui, &Input::new(), |ui| {
            let lines = |ui: &mut sprightly::Form| (0..20).for_each(|_| ui.label("WWW"));
            ui.pane(Pane::new(label).width(80.0), |ui| match label {
                "List" => ui.list("", 30.0, lines),
                "Field" => _ = ui.text_field("", &mut long),
                _ => lines(ui),
            });
        });
        let [x, y, width, height] = extent_of(&picture, is_text).unwrap().map(|it| it as f32);
        let (ink, inside) =
            (Rect::new(x, y, width, height), ui.widget("").unwrap().area.grown(1.0));
        assert!(inside.intersection(ink) == ink && inside.size().y <= 64.0, "{label}: {ink:?}");
    }
}
