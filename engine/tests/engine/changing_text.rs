//! Text whose words or size change from frame to frame.

use std::time::Duration;

use sprightly::prelude::*;

use crate::support::*;

fn labels(list: &mut DrawList, count: u32, value: impl Fn(u32) -> u32) {
    for item in 0..count {
        let style = Text::new("").size(10.0).at((item % 10 * 60) as f32, (item / 10 * 12) as f32);
        list.draw(Text::format(format_args!("HP {item}:{}", value(item))).like(style));
    }
}

#[test]
fn one_changing_label_among_a_thousand_uploads_only_its_neighbours() {
    let mut easel = Easel::new(600, 1200);
    easel.paint(|list| labels(list, 1000, |_| 0));
    assert_eq!(easel.stats.draw_calls, 1);
    let draw = |list: &mut DrawList, frame| {
        labels(list, 1000, |item| 10 * u32::from(item % 13 == 0 && item / 13 < frame))
    };
    for frame in 1..70 {
        easel.list.clear();
        draw(&mut easel.list, frame);
        let stats = easel.canvas.render(&easel.list, &easel.viewport).unwrap();
        // The first change splits the batch.
        assert!(frame == 1 || (1..16_000).contains(&stats.upload_bytes), "{frame}: {stats:?}");
    }
    assert!(easel.canvas.pixels().unwrap() == Easel::new(600, 1200).paint(|list| draw(list, 69)));
}

#[test]
fn busy_numbers_look_as_still_ones_do_and_cost_nothing_once_they_rest() {
    let mut easel = Easel::new(600, 120);
    let draw = |list: &mut DrawList, frame: u32| {
        labels(list, 100, |item| (frame * 7 + item * frame) % 90 + 10)
    };
    let pictures = Vec::from_iter((0..12).map(|frame| easel.paint(|list| draw(list, frame))));
    // Copied layouts are drawn as sprites.
    assert!(easel.stats.sprites > 500, "{:?}", easel.stats);
    let still = Easel::new(600, 120).paint(|list| draw(list, 11));
    assert!(largest_difference(&pictures[11], &still) <= 1);
    for _ in 0..40 {
        easel.paint(|list| draw(list, 11));
        assert_eq!(easel.stats.texts_shaped, 0);
    }
    assert_eq!((easel.stats.upload_bytes, easel.stats.sprites), (0, 0));
}

#[test]
fn labels_share_one_draw_call_again_once_none_has_changed_for_a_while() {
    let mut easel = Easel::new(600, 120);
    let mut calls = |first: u32| {
        easel.paint(|list| labels(list, 100, |item| if item == 0 { first } else { 0 }));
        easel.stats.draw_calls
    };
    assert_eq!([calls(0), calls(1), calls(1)], [1, 4, 4]);
    assert_eq!((0..300).map(|_| calls(1)).last(), Some(1));
}

const OUTLINED: Text<'_> = Text::new("").bold().outline(BLUE, 1.0).pivot(0.5, 0.5);

fn numbers(list: &mut DrawList, frame: u32, style: Text<'_>) {
    list.set_time(ms(16) * frame);
    for item in 0..24 {
        let at = vec2((item % 6) as f32 * 50.0, (item / 6) as f32 * 30.0) + 30.0;
        list.draw(Text::format(format_args!("{}", 100 + item * 37)).like(style).at(at.x, at.y));
    }
}

fn doubled() -> Easel {
    Easel { viewport: Viewport::filling(uvec2(640, 320), 2.0), ..Easel::new(1, 1) }
}

#[test]
fn resizing_text_is_seldom_made_anew_stays_true_to_size_and_is_exact_at_rest() {
    let shadowed = Text::new("").shadow(RED, Vec2::ONE).pivot(0.5, 0.5).wrap(40.0);
    for (style, is_zoom) in [
        (OUTLINED.opacity(0.8), false),
        (OUTLINED, false),
        (OUTLINED.opacity(0.8), true),
        (shadowed, true),
    ] {
        let draw = |list: &mut DrawList, frame: u32| {
            let scale = 1.0 - 0.0123 * frame.min(40) as f32;
            list.set_camera(Camera::SCREEN.zoom(if is_zoom { scale } else { 1.0 }));
            numbers(list, frame, style.size(if is_zoom { 18.0 } else { 18.0 * scale }));
        };
        let (mut easel, mut exact, mut shaped) = (doubled(), doubled(), 0);
        for frame in 1..40 {
            let picture = easel.paint(|list| draw(list, frame));
            shaped += easel.stats.texts_shaped;
            assert!(frame < 3 || easel.stats.texts_scaled == 24, "{frame}: {:?}", easel.stats);
            if frame % 13 == 0 {
                // At one time, each picture is a still.
                let want = exact.paint(|list| {
                    draw(list, frame);
                    list.set_time(Duration::ZERO);
                });
                let [got_ink, want_ink] =
                    [&picture, &want].map(|it| it.colors().map(|it| f32::from(it.g)).sum::<f32>());
                let [got_box, want_box] = [&picture, &want].map(|it| extent(it).unwrap());
                assert!((0.85..1.15).contains(&(got_ink / want_ink)), "{got_ink} {want_ink}");
                assert!(
                    got_box.iter().zip(want_box).all(|(a, b)| a.abs_diff(b) <= 3),
                    "{got_box:?} {want_box:?}"
                );
                assert_eq!(exact.stats.texts_scaled, 0);
            }
        }
        assert!(shaped <= 4 * 24, "{shaped}");
        let rested = [40, 41].map(|frame| easel.paint(|list| draw(list, frame)));
        assert!(
            easel.stats.texts_scaled == 0 && rested[1] == doubled().paint(|list| draw(list, 41))
        );
    }
}

#[test]
fn a_game_that_redraws_on_demand_is_left_with_sharp_text() {
    let pictures = [0, 29].map(|first| {
        let mut step = first;
        let game = move |frame: &mut Frame<'_>| {
            step = (step + 1).min(30);
            let elapsed = frame.elapsed();
            numbers(frame.draw_list(), 0, OUTLINED.size(20.0 + step as f32));
            frame.draw_list().set_time(elapsed);
            if step < 30 {
                frame.request_redraw();
            }
        };
        let app =
            App::new("Pop").logical_size(320, 160).window_size(640, 320).redraw_on_demand(true);
        let mut run = app.headless(|_| Ok(game)).unwrap();
        let mut scaled = 0;
        for _ in 0..30 {
            scaled = run.frame(ms(16)).unwrap().texts_scaled;
        }
        assert_eq!(scaled > 0, first == 0);
        for _ in 0..20 {
            if run.next_frame_in().is_some() {
                run.frame(ms(17)).unwrap();
            }
        }
        run.pixels().unwrap()
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn resizing_text_is_the_same_in_every_run_and_exact_after_the_shortest_run_for() {
    let pictures = [(); 2].map(|()| {
        let game = |frame: &mut Frame<'_>| {
            let elapsed = frame.elapsed();
            numbers(frame.draw_list(), 0, OUTLINED.size(20.0 + 30.0 * elapsed.as_secs_f32()));
            frame.draw_list().set_time(elapsed);
        };
        let app = App::new("Pop").logical_size(320, 160).window_size(640, 320);
        let mut run = app.headless(|_| Ok(game)).unwrap();
        let scaled = (0..20).map(|_| run.frame(ms(16)).unwrap().texts_scaled).last();
        let picture = run.pixels().unwrap();
        assert_eq!((scaled, run.run_for(ms(16)).unwrap().texts_scaled), (Some(24), 0));
        picture
    });
    assert!(pictures[0] == pictures[1]);
}

#[test]
fn text_on_a_target_is_always_exact() {
    let mut easels = [doubled(), doubled()];
    let pictures = [(0, 1..9), (1, 8..9)].map(|(index, frames)| {
        let easel = &mut easels[index];
        let target = easel.assets().sharp_target(320, 160).unwrap();
        let paint = |frame: u32| {
            easel.assets().paint(target, |list| {
                numbers(list, frame, OUTLINED.size(18.0 - 0.3 * frame as f32))
            });
            easel.paint(|list| {
                list.set_time(ms(16) * frame);
                list.draw(target.at(160.0, 80.0));
            })
        };
        Vec::from_iter(frames.map(paint)).pop().unwrap()
    });
    assert!(pictures[0] == pictures[1] && extent(&pictures[0]).is_some());
}
