use sprightly::glam::uvec2;
use sprightly::prelude::*;

use crate::support::*;

#[test]
fn an_outline_lies_inside_its_rectangle_and_never_doubles_up() {
    let mut easel = Easel::new(20, 20);
    for (thickness, pixels) in [(1.0, 28), (2.0, 48), (9.0, 60)] {
        let picture =
            easel.show(Rect::new(3.0, 4.0, 10.0, 6.0).outlined(WHITE.faded(0.2), thickness));
        assert_eq!(extent(&picture), Some([3, 4, 10, 6]));
        assert_eq!(count(&picture, Color::rgb(51, 51, 51)), pixels);
    }
}

#[test]
fn a_line_runs_between_its_ends() {
    let mut easel = Easel::new(20, 20);
    let mut line = |from, to, thickness| easel.show(Sprite::line(from, to, WHITE, thickness));
    assert_eq!(extent(&line(vec2(12.0, 5.0), vec2(2.0, 5.0), 2.0)), Some([2, 4, 10, 2]));
    assert_eq!(extent(&line(vec2(5.0, 2.0), vec2(5.0, 12.0), 4.0)), Some([3, 2, 4, 10]));
    assert_eq!(
        line(Vec2::ZERO, Vec2::splat(20.0), 1.0),
        Pixels::from_fn(20, 20, |x, y| if x == y { WHITE } else { BLACK })
    );
}

#[test]
fn clips_are_cut_to_the_target() {
    let mut easel = Easel::new(100, 100);
    for (clip, lit) in [
        (Rect::new(-10.0, -10.0, 50.0, 50.0), 1600),
        (Rect::new(90.0, 90.0, 50.0, 50.0), 100),
        (Rect::new(100.0, 100.0, 1.0, 1.0), 0),
        (Rect::new(10.0, 10.0, 0.0, 50.0), 0),
        (Rect::new(50.0, 50.0, -20.0, -20.0), 0),
    ] {
        let picture = easel.paint(|list| {
            list.push_clip(clip);
            list.draw(Rect::new(-50.0, -50.0, 200.0, 200.0).filled(WHITE));
        });
        assert_eq!(count(&picture, WHITE), lit, "{clip:?}");
    }
}

#[test]
fn clips_nest_and_apply_to_text() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(100, 100), 2.0);
    let picture = easel.paint(|list| {
        list.push_clip(Rect::new(10.0, 10.0, 20.0, 20.0));
        list.push_clip(Rect::new(20.0, 0.0, 30.0, 15.0));
        list.draw(Rect::new(0.0, 0.0, 50.0, 50.0).filled(RED));
        list.pop_clip();
        list.draw(Text::new("WWWWW\nWWWWW\nWWWWW").size(16.0).line_height(0.7).color(GREEN));
        list.pop_clip();
        list.pop_clip();
    });
    assert_eq!(extent_of(&picture, |color| color.r > 0), Some([40, 20, 20, 10]));
    assert_eq!(extent_of(&picture, |color| color.g > 0), Some([20, 20, 40, 40]));
}

/// An edge on a pixel's centre goes to its left or top, as the rasteriser's own rule has it.
fn nearest_px(edge: f32) -> u32 {
    (edge - 0.5).ceil() as u32
}

/// Whole, trimmed of a transparent surround, and with no middle.
fn panels(easel: &mut Easel, source: &Pixels) -> [NineSlice; 3] {
    let folder = tempfile::tempdir().unwrap();
    source.save(folder.path().join("panel.png")).unwrap();
    let json = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 24, "h": 24},
        "spriteSourceSize": {"x": 3, "y": 5, "w": 24, "h": 24}, "sourceSize": {"w": 32, "h": 32}}],
      "meta": {"slices": [{"name": "panel", "keys": [{"frame": 0,
        "bounds": {"x": 3, "y": 5, "w": 24, "h": 24}, "center": {"x": 8, "y": 8, "w": 8, "h": 8}}]}]}}"#;
    std::fs::write(folder.path().join("panel.json"), json).unwrap();
    let trimmed = easel.assets().sheet(folder.path().join("panel.json")).unwrap();
    let skip_middle = |at: u32| if at < 8 { at } else { at + 8 };
    let whole = easel.add(source);
    let corners =
        easel.add(&Pixels::from_fn(16, 16, |x, y| source.get(skip_middle(x), skip_middle(y))));
    let [whole, corners] =
        [whole, corners].map(|image| easel.assets().nine_slice(image, Borders::all(8)).unwrap());
    [whole, trimmed.nine_slice("panel").unwrap(), corners]
}

/// Panels of every width up to 200 in quarter steps, drawn 50 to a picture and handed over singly.
fn for_each_width(
    easel: &mut Easel,
    slice: &NineSlice,
    scale: f32,
    tint: Color,
    check: impl Fn(f32, Pixels),
) {
    let pitch_px = (32.0 * scale) as u32;
    easel.viewport = Viewport::filling(uvec2(260, 50 * pitch_px), scale);
    let widths: Vec<f32> = (0..=800).map(|quarters| quarters as f32 / 4.0).collect();
    for widths in widths.chunks(50) {
        let picture = easel.paint(|list| {
            for (index, &width) in widths.iter().enumerate() {
                list.draw(
                    slice.filling(Rect::new(4.0, index as f32 * 32.0, width, 28.0)).tint(tint),
                );
            }
        });
        for (&width, index) in widths.iter().zip(0..) {
            check(width, picture.cropped(0, index * pitch_px, 260, pitch_px));
        }
    }
}

#[test]
fn a_nine_slice_covers_its_area_exactly_once_at_any_width() {
    let mut easel = Easel::new(1, 1);
    for slice in panels(&mut easel, &solid(24, 24, WHITE)) {
        for scale in [1.0, 1.25] {
            for_each_width(&mut easel, &slice, scale, WHITE.faded(0.2), |width, picture| {
                let [left, right, bottom] =
                    [4.0, 4.0 + width, 28.0].map(|edge: f32| nearest_px(edge * scale));
                let covered = |x, y| {
                    if (left..right).contains(&x) && y < bottom {
                        Color::rgb(51, 51, 51)
                    } else {
                        BLACK
                    }
                };
                assert_eq!(
                    picture,
                    Pixels::from_fn(260, picture.size().y, covered),
                    "{width} at {scale}"
                );
            });
        }
    }
}

#[test]
fn a_nine_slice_keeps_its_corners_exact() {
    let mut easel = Easel::new(1, 1);
    let source = unique(24, 24);
    for slice in panels(&mut easel, &source) {
        for_each_width(&mut easel, &slice, 1.0, WHITE, |width, picture| {
            if width >= 16.0 {
                let right = nearest_px(4.0 + width) - 8;
                for ((x, y), (from_x, from_y)) in [
                    ((4, 0), (0, 0)),
                    ((right, 0), (16, 0)),
                    ((4, 20), (0, 16)),
                    ((right, 20), (16, 16)),
                ] {
                    assert_eq!(
                        picture.cropped(x, y, 8, 8),
                        source.cropped(from_x, from_y, 8, 8),
                        "{width}"
                    );
                }
            }
        });
    }
}
