//! Images as uniforms, margins, chains of passes, and the ready-made effects.

use sprightly::prelude::*;

use crate::aseprite_file::AsepriteFile;
use crate::files::{lettered, letters};
use crate::support::*;

const LOOKUP: &str = "struct Uniforms { unused: f32, table: Image }
fn shade(pixel: Pixel) -> vec4f { return image_at(uniforms.table, pixel.uv); }";

fn material(easel: &mut Easel, wgsl: &str) -> Material {
    easel.assets().shader_from_source("test", wgsl).unwrap().material()
}

fn returning(easel: &mut Easel, expression: &str) -> Material {
    material(easel, &format!("fn shade(pixel: Pixel) -> vec4f {{ return {expression}; }}"))
}

fn shaded(easel: &mut Easel, material: &Material, drawable: impl Drawable) -> Pixels {
    easel.paint(|list| {
        list.set_material(material);
        list.draw(drawable);
    })
}

fn after(easel: &mut Easel, effect: &Effect, drawable: impl Drawable) -> Pixels {
    easel.paint(|list| {
        list.draw(drawable);
        list.apply_effect(effect);
    })
}

#[test]
fn a_shader_reads_any_image_part_or_target_that_is_its_uniform() {
    let (mut easel, area) = (Easel::clear(2, 1), Rect::new(0.0, 0.0, 2.0, 1.0));
    let strip = easel.add(&lettered("WRGB"));
    let part = easel.assets().part(strip, 1, 0, 2, 1).unwrap();
    let target = easel.assets().target(2, 1).unwrap();
    easel.assets().paint(target, |list| list.draw(strip.at(0.0, 0.5)));
    let lookup = material(&mut easel, LOOKUP);
    for (image, want) in [(part, "RG"), (target.image(), "GB")] {
        let lookup = lookup.clone().with("table", image);
        assert_eq!(letters(&shaded(&mut easel, &lookup, area.filled(WHITE))), want);
        assert_eq!(letters(&easel.paint(|list| list.shade_screen(&lookup))), want);
    }
    easel.assets().free_image(strip);
    assert_eq!(letters(&shaded(&mut easel, &lookup.with("table", part), area.filled(WHITE))), "..");
}

#[test]
fn a_smooth_lookup_mixes_neighbours_and_stops_at_the_edge() {
    let mut easel = Easel::new(4, 1);
    let ramp = easel.add(&Pixels::from_fn(2, 1, |x, _| Color::rgb(200 * x as u8, 0, 0)));
    let smooth = material(&mut easel, &LOOKUP.replace("image_at", "smooth_image_at"));
    let picture = easel.paint(|list| list.shade_screen(&smooth.with("table", ramp)));
    assert_eq!(row(&picture, 0), [0, 50, 150, 200].map(|red| Color::rgb(red, 0, 0)));
}

#[test]
fn a_shader_may_use_the_new_names_for_its_own_things() {
    let mut easel = Easel::new(1, 1);
    let wgsl = "struct Image { level: f32 }
        fn image_at(image: Image) -> f32 { return image.level; }
        const original_at = 1.0;
        fn shade(pixel: Pixel) -> vec4f { return vec4f(image_at(Image(original_at)), 0.0, 0.0, 1.0); }";
    let own = material(&mut easel, wgsl);
    assert_eq!(easel.paint(|list| list.shade_screen(&own)).get(0, 0), RED);
}

#[test]
fn a_shader_may_hide_any_built_in_function_that_the_engine_uses() {
    let mut easel = Easel::new(2, 2);
    for name in ["saturate", "mix", "fract", "length", "round", "step", "clamp", "floor", "dpdx"] {
        let wgsl = format!(
            "struct Uniforms {{ {name}: f32 }}
            fn {name}(level: f32) -> vec4f {{ return vec4f(level, 0.0, 0.0, 1.0); }}
            fn shade(pixel: Pixel) -> vec4f {{ return {name}(uniforms.{name}); }}"
        );
        let own = material(&mut easel, &wgsl).with(name, 1.0);
        assert_eq!(shaded(&mut easel, &own, Shape::circle(Vec2::ONE, 9.0)).get(0, 0), RED);
        assert_eq!(easel.paint(|list| list.shade_screen(&own)).get(0, 0), RED);
        let error =
            easel.assets().shader_from_source("bad", &wgsl.replace("(uniforms", "(1, uniforms"));
        let error = error.unwrap_err().to_string();
        assert!(error.starts_with("bad:3") && !error.contains("sprightly"), "{error}");
    }
}

#[test]
fn an_outline_goes_all_round_a_trimmed_frame_and_past_its_edge() {
    let mut easel = Easel::clear(9, 5);
    easel.assets().embed("dot.ase", AsepriteFile::of_frames(&["W......"]).bytes());
    let dot = easel.assets().image("dot.ase").unwrap().at(2.0, 2.0).pivot(0.0, 0.0);
    let (outline, want) =
        (Material::outline(RED, 2.0), "..R...... .RRR..... RRWRR.... .RRR..... ..R......");
    assert_eq!(letters(&shaded(&mut easel, &outline, dot)), want);
    assert_eq!(letters(&shaded(&mut easel, &outline, &Retained::from_iter([dot]))), want);
    let mut swarm = Swarm::new();
    swarm.add(SwarmSprite::new(dot));
    assert_eq!(letters(&shaded(&mut easel, &outline, &swarm)), want);
    let flipped = letters(&shaded(&mut easel, &outline, dot.flip_x(true).moved(vec2(-6.0, 0.0))));
    assert_eq!(flipped, want);
}

#[test]
fn an_outline_leaves_plain_fills_and_shapes_as_they_are() {
    let (mut easel, area) = (Easel::new(20, 20), Rect::new(8.0, 8.0, 4.0, 4.0));
    let (outline, want) = (Material::outline(RED, 2.0), easel.show(area.filled(BLUE)));
    assert_eq!(shaded(&mut easel, &outline, area.filled(BLUE)), want);
    assert_eq!(shaded(&mut easel, &outline, Shape::rect(area).filled(BLUE)), want);
}

#[test]
fn a_margin_scales_with_its_sprite_and_shows_none_of_the_atlas() {
    let mut easel = Easel::new(20, 20);
    let whole = easel.add(&solid(8, 8, RED));
    let part = easel.assets().part(whole, 3, 3, 2, 2).unwrap().at(10.0, 10.0).scaled(2.0);
    let backed =
        returning(&mut easel, "pixel.color + vec4f(0.0, 0.0, 1.0, 1.0) * (1.0 - pixel.color.a)");
    let picture = shaded(&mut easel, &backed.margin(3.0), part);
    assert_eq!((count(&picture, RED), count(&picture, BLUE)), (16, 16 * 16 - 16));
}

#[test]
fn each_pass_reads_the_one_before_and_the_original() {
    let mut easel = Easel::new(4, 4);
    let art = easel.add(&checker(4)).at(2.0, 2.0);
    let copy = returning(&mut easel, "pixel.color");
    let swap = returning(&mut easel, "pixel.color.gbra");
    let both = returning(&mut easel, "vec4f(original_at(pixel.uv).rg, pixel.color.r, 1.0)");
    let effect = Effect::new().reduced_pass(copy, 0.25).pass(swap).pass(both);
    let picture = after(&mut easel, &effect, art);
    assert_near(picture.get(0, 0), Color::rgb(255, 0, 128));
    assert_near(picture.get(1, 0), Color::rgb(0, 255, 128));
    assert_eq!(after(&mut easel, &Effect::new(), art), checker(4));
}

#[test]
fn passes_that_change_nothing_blur_nothing_at_a_fractional_scale() {
    let mut easel = Easel::new(1, 1);
    let art = easel.add(&checker(32)).at(16.0, 9.0);
    let copy = returning(&mut easel, "pixel.color");
    let copies = Effect::new().pass(copy.clone()).pass(copy.clone()).pass(copy);
    for size in [uvec2(137, 77), uvec2(87, 60), uvec2(100, 43)] {
        easel.viewport = Viewport::letterboxed(size, uvec2(32, 18), Scaling::Fit);
        let plain = easel.show(art);
        assert!(largest_difference(&after(&mut easel, &copies, art), &plain) <= 1, "{size}");
    }
}

#[test]
fn an_effect_shows_only_within_the_clip_and_the_mask_but_reads_beyond_them() {
    let mut easel = Easel::new(5, 1);
    let art = easel.add(&lettered("RRRRB")).at(2.5, 0.5);
    let effect = Effect::new().pass(returning(&mut easel, "color_at(vec2f(1.0))"));
    let picture = easel.paint(|list| {
        list.draw(art);
        list.push_clip(Rect::new(0.0, 0.0, 3.0, 1.0));
        list.push_inverted_mask(Rect::new(1.0, 0.0, 1.0, 1.0).filled(WHITE));
        list.apply_effect(&effect);
    });
    assert_eq!(letters(&picture), "BRBRB");
}

#[test]
fn an_amount_that_is_not_a_number_counts_as_zero() {
    let mut easel = Easel::new(4, 4);
    let art = easel.add(&checker(4)).at(2.0, 2.0);
    let nan = f32::NAN;
    for effect in [Effect::blur(nan), Effect::bloom(nan, nan, 2.0), Effect::crt(nan, nan)] {
        assert_eq!(after(&mut easel, &effect, art), checker(4));
    }
}

#[test]
fn a_blur_is_a_gaussian_of_half_its_radius_at_any_window_scale() {
    let mut easel = Easel::new(1, 1);
    for (radius, scale) in [(4.0, 1), (4.0, 3), (24.0, 1), (24.0, 2), (60.0, 1)] {
        easel.viewport = Viewport::filling(uvec2(256, 16) * scale, scale as f32);
        let half = Rect::new(0.0, 0.0, 128.0, 16.0).filled(WHITE);
        let picture = after(&mut easel, &Effect::blur(radius), half);
        // The normal distribution, at -3, -1, 0, 1 and 3 standard deviations.
        for (deviations, want) in
            [(-3.0, 255.0), (-1.0, 214.5), (0.0, 127.5), (1.0, 40.5), (3.0, 0.0)]
        {
            let x = ((128.0 + deviations * radius / 2.0) * scale as f32) as u32;
            let got = (f32::from(picture.get(x - 1, 3).r) + f32::from(picture.get(x, 3).r)) / 2.0;
            assert!((got - want).abs() < 7.0, "{got} at {deviations} of {radius}, scale {scale}");
        }
    }
}

#[test]
fn only_what_is_over_the_threshold_blooms() {
    let mut easel = Easel::new(32, 32);
    let (bloom, square) = (Effect::bloom(0.6, 1.0, 6.0), Rect::new(12.0, 12.0, 8.0, 8.0));
    let dim = square.filled(Color::rgb(140, 140, 140));
    assert_eq!(after(&mut easel, &bloom, dim), easel.show(dim));
    let glow = after(&mut easel, &bloom, square.filled(RED));
    assert!(glow.get(21, 16).r > 40 && glow.get(21, 16).g == 0, "{:?}", glow.get(21, 16));
    assert_eq!([glow.get(16, 16), glow.get(0, 0)], [RED, BLACK]);
}

#[test]
fn a_palette_swaps_the_nearest_colours_and_keeps_transparency() {
    let mut easel = Easel::clear(4, 1);
    let palette = easel.add(&lettered("RGB GWR"));
    let colors = [Color::rgb(200, 30, 0), BLUE, Color::TRANSPARENT, GREEN];
    let art = easel.add(&Pixels::from_fn(4, 1, |x, _| colors[x as usize])).at(2.0, 0.5);
    for (row, want) in [(0, "RB.G"), (1, "GR.W")] {
        assert_eq!(letters(&shaded(&mut easel, &Material::palette(palette, row), art)), want);
    }
}

#[test]
fn a_crt_has_scanlines_and_dark_corners_and_at_zero_changes_nothing() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::filling(uvec2(128, 128), 4.0);
    let grey = Rect::new(0.0, 0.0, 32.0, 32.0).filled(Color::rgb(150, 150, 150));
    assert_eq!(after(&mut easel, &Effect::crt(0.0, 0.0), grey), easel.show(grey));
    let picture = after(&mut easel, &Effect::crt(1.0, 1.0), grey);
    assert_eq!(picture.get(1, 1), BLACK);
    assert!(picture.get(64, 65).r > picture.get(64, 67).r + 60);
}
