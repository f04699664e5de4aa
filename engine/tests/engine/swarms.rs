use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;

use crate::support::*;

const DAY: Duration = Duration::from_secs(86_400);

fn one_by_one(list: &mut DrawList, swarm: &Swarm) {
    swarm.iter().for_each(|(_, sprite)| list.draw(sprite.sprite()));
}

/// The GPU and the CPU can round a position differently, which moves an edge by a pixel.
#[track_caller]
fn assert_same_picture(got: &Pixels, want: &Pixels) {
    let drawn = want.colors().filter(|color| *color != BLACK).count();
    let is_far = |(a, b): &(Color, Color)| {
        a.to_array().iter().zip(b.to_array()).any(|(a, b)| a.abs_diff(b) > 1)
    };
    let differing = got.colors().zip(want.colors()).filter(is_far).count();
    assert!(drawn > 500 && differing <= drawn / 1000, "{differing} of {drawn} pixels differ");
}

/// Sprites that use everything that a swarm can do, from several images.
fn varied(easel: &mut Easel, count: usize) -> Swarm {
    let images = [unique(8, 8), checker(6), unique(5, 9)].map(|pixels| easel.add(&pixels));
    let frames = [images[0], images[1].with_pivot(0.5, 1.0), images[2]];
    let clip = Clip::new(frames.into_iter().zip([ms(100), ms(250), ms(70)]));
    let clips = [
        clip.clone(),
        clip.clone().ping_pong().times(4),
        clip.clone().reversed().once(),
        clip.ping_pong(),
    ];
    let eases = [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot, Ease::Step];
    let (mut swarm, mut dice) = (Swarm::new(), Dice(3));
    for index in 0..count {
        let sprite = images[index % 3].at(dice.between(0.0, 128.0), dice.between(0.0, 128.0));
        let sprite = sprite.tint(dice.color()).flip_x(index % 2 == 0).self_lit(index % 7 == 0);
        let mut sprite = SwarmSprite::new(sprite.flash(dice.between(-1.0, 0.5)))
            .moving(vec2(dice.between(-9.0, 9.0), dice.between(-9.0, 9.0)))
            .gravity(vec2(0.0, dice.below(3) as f32 * 4.0))
            .drag([0.0, 0.1, 3.0][dice.below(3) as usize])
            .spinning(dice.below(2) as f32 * dice.between(-9.0, 9.0))
            .fading_to(dice.between(0.3, 1.0))
            .tinting_to(dice.color())
            .scaling(1.0, [1.0, 0.5, 2.0][dice.below(3) as usize])
            .tween(ms(300 + u64::from(dice.below(2000))), eases[dice.below(6) as usize])
            .aged(ms(dice.below(500).into()));
        if let Some(clip) = clips.get(dice.below(6) as usize) {
            sprite = sprite.playing(clip);
        }
        swarm.add(
            [sprite.clone(), sprite.clone().looping(), sprite.ping_pong()][index / 3 % 3].clone(),
        );
    }
    swarm
}

#[test]
fn a_swarm_is_its_sprites_drawn_one_by_one_under_any_camera_light_material_and_clip() {
    let mut easel = Easel::new(256, 256);
    easel.viewport = Viewport::letterboxed(uvec2(256, 256), uvec2(128, 128), Scaling::Whole);
    let mut swarm = varied(&mut easel, 300);
    let swap = "fn shade(pixel: Pixel) -> vec4f { return pixel.color.bgra; }";
    let swap = easel.assets().shader_from_source("swap", swap).unwrap().material();
    let lamp = [Light::new(vec2(64.0, 64.0), 90.0)];
    let setups: [&dyn Fn(&mut DrawList); 8] = [
        &|_| {},
        &|list| list.set_camera(UNSNAPPED),
        &|list| list.set_camera(Camera::centered_on(vec2(60.0, 70.0)).zoom(1.3)),
        &|list| list.set_camera(Camera::SCREEN.zoom(0.35)),
        &|list| list.set_camera(Camera::SCREEN.art_resolution(true)),
        &|list| list.set_lighting(Lighting::new(Color::hex(0x202040)).lights(&lamp)),
        &|list| {
            list.set_material(&swap);
            list.push_clip(Rect::new(10.0, 20.0, 90.0, 70.0));
        },
        &|list| list.set_layer(Layer::y_sorted(0)),
    ];
    for setup in setups {
        swarm.advance(ms(317));
        let [got, want] = [true, false].map(|is_swarm| {
            easel.paint(|list| {
                setup(list);
                list.draw(Rect::new(0.0, 30.0, 128.0, 9.0).filled(RED));
                list.draw(Text::new("Under the swarm").at(9.0, 50.0));
                if is_swarm {
                    list.draw(&swarm)
                } else {
                    one_by_one(list, &swarm)
                }
                list.draw(Rect::new(0.0, 80.0, 128.0, 9.0).filled(GREEN));
            })
        });
        assert_same_picture(&got, &want);
    }
}

#[test]
fn a_sprite_moves_turns_fades_grows_and_plays_as_it_was_told() {
    let mut easel = Easel::new(64, 64);
    let frames = [checker(8), unique(8, 8)].map(|pixels| easel.add(&pixels));
    let mut swarm = Swarm::new();
    let sprite = SwarmSprite::new(frames[0].at(10.0, 10.0)).playing(&Clip::even(frames, ms(1500)));
    let sprite = sprite.moving(vec2(10.0, 0.0)).gravity(vec2(0.0, 8.0)).spinning(TAU / 8.0);
    swarm.add(sprite.fading_to(0.0).scaling(1.0, 3.0).tween(ms(4000), Ease::Linear));
    swarm.advance(ms(2000));
    let want = easel.show(frames[1].at(30.0, 26.0).rotated(TAU / 4.0).scaled(2.0).opacity(0.5));
    assert!(
        largest_difference(&easel.show(&swarm), &want) <= 1
            && extent(&want) == Some([22, 18, 16, 16])
    );
}

#[test]
fn time_is_exact_after_a_day_and_after_a_month() {
    let mut easel = Easel::new(64, 32);
    let frames = [RED, GREEN, BLUE].map(|color| easel.add(&solid(4, 4, color)));
    for long in [DAY, 30 * DAY] {
        let mut swarm = Swarm::new();
        swarm.add(SwarmSprite::new(frames[0].at(4.0, 4.0)).playing(&Clip::even(frames, ms(100))));
        swarm.add(
            SwarmSprite::new(Image::WHITE.at(20.5, 4.5))
                .fading_to(0.0)
                .tween(ms(200), Ease::Linear)
                .looping(),
        );
        swarm.advance(long);
        swarm.add(SwarmSprite::new(Image::WHITE.at(0.5, 20.5)).moving(vec2(500.0, 0.0)));
        swarm.advance(ms(100) - Duration::from_micros(1));
        assert_eq!(easel.show(&swarm).get(4, 4), RED);
        swarm.advance(Duration::from_micros(1));
        let picture = easel.show(&swarm);
        assert_eq!([picture.get(4, 4), picture.get(50, 20)], [GREEN, WHITE]);
        assert_near(picture.get(20, 4), Color::rgb(128, 128, 128));
    }
    // A spin keeps its pace: a quarter of a second is still a quarter of a turn.
    let mut swarm = Swarm::new();
    swarm.add(SwarmSprite::new(Image::WHITE.at(32.0, 16.0).size(28.0, 2.0)).spinning(TAU));
    swarm.advance(DAY);
    let before = extent(&easel.show(&swarm)).unwrap();
    swarm.advance(ms(250));
    let after = extent(&easel.show(&swarm)).unwrap();
    assert_eq!([before[2], before[3]], [after[3], after[2]]);
}

#[test]
fn only_changes_are_uploaded_and_a_sprite_takes_64_bytes() {
    let (mut easel, mut swarm) = (Easel::new(8, 8), Swarm::new());
    let dot = |x| SwarmSprite::new(Image::WHITE.at(x, 99.0)).moving(Vec2::X);
    let ids = Vec::from_iter((0..51_200).map(|_| swarm.add(dot(0.0))));
    easel.show(&swarm);
    swarm.advance(ms(16));
    easel.show(&swarm);
    let Easel { stats, .. } = easel;
    assert_eq!((stats.sprites, stats.draw_calls, stats.upload_bytes), (51_200, 1, 64));
    assert_eq!(stats.swarm_bytes, 64 * 51_200 + 32_768);

    // The list still holds the swarm while it is edited.
    ids.iter().step_by(100).for_each(|&id| assert!(swarm.set(id, dot(1.0))));
    swarm.remove(ids[7]);
    swarm.add(dot(2.0));
    easel.show(&swarm);
    assert_eq!((easel.stats.sprites, easel.stats.upload_bytes), (51_200, 514 * 96 + 64));
    drop(swarm);
    easel.paint(|_| {});
    assert_eq!(easel.stats.swarm_bytes, 0);
}

#[test]
fn any_edits_leave_the_picture_of_a_plain_list() {
    let (mut easel, mut other) = (Easel::new(64, 64), Easel::new(64, 64));
    let (mut swarm, mut model, mut dice) = (Swarm::new(), Vec::<(SwarmId, Sprite)>::new(), Dice(9));
    let mut gone = Vec::new();
    for round in 0..60 {
        for _ in 0..dice.below([400, 30][round % 2]) {
            let area = Rect::new(dice.below(60) as f32, dice.below(60) as f32, 4.0, 4.0);
            let sprite = area.filled(dice.color()).opacity(0.8);
            // Time stands still, so gravity only makes each sprite a kind of its own.
            let own_kind = SwarmSprite::new(sprite).gravity(Vec2::splat(dice.between(0.0, 9.0)));
            let index = dice.below(model.len().max(1) as u32) as usize;
            match dice.below(8) + if round > 35 { 4 } else { 0 } {
                choice if choice < 5 || model.is_empty() => {
                    model.push((swarm.add(own_kind), sprite))
                }
                5 | 6 => {
                    assert!(swarm.set(model[index].0, own_kind));
                    model[index].1 = sprite;
                }
                _ => {
                    gone.push(model.remove(index).0);
                    assert!(swarm.remove(gone[gone.len() - 1]));
                }
            }
        }
        if round == 55 {
            gone.extend(model.drain(..).map(|(id, _)| id));
            swarm.clear();
        }
        let want = easel.paint(|list| model.iter().for_each(|(_, sprite)| list.draw(*sprite)));
        assert!(easel.show(&swarm) == want, "round {round}");
        assert_eq!((easel.stats.sprites, swarm.len()), (model.len(), model.len()));
        // A second renderer that skips frames catches up too.
        assert!(round % 3 != 0 || other.show(&swarm) == want, "round {round}");
        other.list.clear();
    }
    assert!(swarm.iter().map(|(id, _)| id).eq(model.iter().map(|(id, _)| *id)));
    let white = Image::WHITE.at(0.0, 0.0);
    assert!(
        gone.iter()
            .all(|&id| swarm.get(id).is_none() && !swarm.set(id, white) && !swarm.remove(id))
    );
}

#[test]
fn a_list_keeps_the_swarm_as_it_was_drawn() {
    let (mut easel, mut swarm) = (Easel::new(8, 1), Swarm::new());
    let dot = |x, color| Rect::new(x, 0.0, 1.0, 1.0).filled(color);
    let id = swarm.add(dot(0.0, RED));
    let target = easel.assets().target(8, 1).unwrap();
    easel.assets().paint(target, |list| list.draw(&swarm));
    let picture = easel.paint(|list| {
        list.draw(target.at(4.0, 0.5));
        swarm.set(id, SwarmSprite::new(dot(2.0, GREEN)).moving(Vec2::X));
        list.draw(&swarm);
        swarm.advance(ms(1000));
        list.draw(&swarm);
        swarm.set(id, dot(5.0, BLUE));
        list.draw(&swarm);
        swarm.clear();
    });
    assert_eq!(row(&picture, 0), [RED, BLACK, GREEN, GREEN, BLACK, BLUE, BLACK, BLACK]);
}

#[test]
fn a_swarm_that_is_painted_on_a_target_in_every_frame_uploads_only_its_changes() {
    let (mut easel, mut swarm) = (Easel::new(8, 1), Swarm::new());
    let dot = |x, color| Rect::new(x as f32, 0.0, 1.0, 1.0).filled(color);
    let ids = Vec::from_iter((0..5000).map(|x| swarm.add(dot(x, RED))));
    let target = easel.assets().target(8, 1).unwrap();
    for (x, &id) in ids[..8].iter().enumerate() {
        swarm.set(id, dot(x, GREEN));
        easel.assets().paint(target, |list| list.draw(&swarm));
        let picture = easel.show(target.at(4.0, 0.5));
        let want = Vec::from_iter((0..8).map(|at| if at <= x { GREEN } else { RED }));
        assert_eq!(row(&picture, 0), want);
        assert!(x < 2 || easel.stats.upload_bytes < 1000, "{x}: {:?}", easel.stats);
    }
}

#[test]
fn a_handle_finds_nothing_in_another_swarm() {
    let (dot, mut first, mut second) = (Image::WHITE.at(0.0, 0.0), Swarm::new(), Swarm::new());
    let [shared, _] = [first.add(dot), second.add(dot)];
    let mut clone = first.clone();
    let [later, _] = [first.add(dot), clone.add(dot)];
    assert!(!second.remove(shared) && clone.remove(shared) && !clone.remove(later));
}

#[test]
fn steering_in_every_frame_keeps_the_path_the_tween_and_the_life() {
    let mut swarm = Swarm::new();
    let sprite = SwarmSprite::new(Image::WHITE.at(0.0, 0.0)).moving(vec2(30.0, 0.0)).drag(0.7);
    let sprite = sprite.gravity(vec2(0.0, 9.0)).spinning(2.0).fading_to(0.0).lasting(ms(2000));
    let [left, steered] = [(); 2].map(|()| swarm.add(sprite.clone()));
    for _ in 0..199 {
        swarm.advance(ms(10));
        swarm.set(steered, swarm.get(steered).unwrap());
    }
    let [a, b] = [left, steered].map(|id| swarm.get(id).unwrap());
    assert!(a.position().abs_diff_eq(vec2(32.21, 11.78), 0.01), "{a:?}");
    assert!(
        a.position().abs_diff_eq(b.position(), 1e-3)
            && a.velocity().abs_diff_eq(b.velocity(), 1e-3)
    );
    assert_eq!([a.age(), b.age()], [ms(1990); 2]);
    swarm.advance(ms(10));
    assert!(swarm.is_empty());
}

#[test]
fn endless_births_and_deaths_take_bounded_memory() {
    let (mut swarm, mut list, mut dice) = (Swarm::new(), DrawList::new(), Dice(1));
    let mut run = |frames| {
        let frames = || {
            for _ in 0..frames {
                for _ in 0..20 {
                    let spark =
                        SwarmSprite::new(Image::WHITE.at(0.0, 0.0)).drag(dice.between(0.0, 9.0));
                    let id = swarm.add(spark.clone().lasting(DAY));
                    swarm.set(id, spark.lasting(ms(dice.below(900).into())));
                }
                swarm.advance(ms(16));
                list.clear();
                list.draw(&swarm);
            }
        };
        allocation_counter::measure(frames).bytes_current
    };
    let settled = run(500);
    assert!(run(5000) < settled / 2, "{settled}");
}

#[test]
fn freed_huge_and_broken_sprites_are_as_they_are_anywhere_else() {
    let (mut easel, mut swarm) = (Easel::new(64, 64), Swarm::new());
    let (kept, freed) = (easel.add(&unique(30, 30)), easel.add(&checker(30)));
    swarm.add(kept.at(20.0, 20.0));
    swarm.add(freed.at(30.0, 30.0));
    swarm.add(SwarmSprite::new(kept.at(30.0, 30.0)).moving(Vec2::NAN).drag(f32::NAN));
    swarm.add(SwarmSprite::new(kept.at(9.0, 50.0)).moving(Vec2::X).drag(f32::INFINITY));
    swarm.add(
        SwarmSprite::new(kept.at(40.0, 40.0))
            .spinning(f32::NAN)
            .tween(Duration::ZERO, Ease::In)
            .looping(),
    );
    swarm.add(
        SwarmSprite::new(kept.at(50.0, 9.0)).playing(&Clip::even([freed, kept], Duration::ZERO)),
    );
    easel.assets().free_image(freed);
    swarm.advance(ms(100));
    assert!(easel.show(&swarm) == easel.paint(|list| one_by_one(list, &swarm)));
    let large = easel.add(&Pixels::from_fn(2100, 2, |x, _| if x < 2048 { RED } else { GREEN }));
    swarm.add(large.at(-1000.0, 60.0));
    assert_eq!(easel.show(&swarm).get(20, 60), GREEN);
}

#[test]
fn a_large_emitter_moves_on_the_gpu_and_looks_as_a_small_one_does() {
    let mut easel = Easel::new(128, 128);
    let emitter = Emitter::new(Image::WHITE.at(0.0, 0.0).scaled(2.0), 4).life(ms(400)..ms(2000));
    let mut emitter = emitter.drag(0.5).spin(-3.0..3.0).scale(1.0, 2.0).color(RED, BLUE.faded(0.2));
    emitter.burst(vec2(64.0, 64.0), 9000);
    emitter.advance(ms(399));
    easel.show(&emitter);
    emitter.advance(ms(101));
    let got = easel.show(&emitter);
    assert_eq!(
        (easel.stats.sprites, easel.stats.upload_bytes),
        (emitter.len(), 96 * (9000 - emitter.len()) + 64)
    );
    // Small ones are drawn one by one, as is any emitter among sorted sprites.
    let sorted = easel.paint(|list| {
        list.set_layer(Layer::y_sorted(0));
        list.draw(&emitter);
    });
    assert_eq!(
        (easel.stats.upload_bytes, extent(&sorted)),
        (32 * emitter.len() + 64, extent(&got))
    );
}
