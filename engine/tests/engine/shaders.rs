use sprightly::glam::{uvec2, vec3};
use sprightly::prelude::*;

use crate::files::Folder;
use crate::support::*;

const PAINT: &str = "struct Uniforms { color: vec4f }
fn shade(pixel: Pixel) -> vec4f { return uniforms.color * pixel.color.a; }";

fn returning(easel: &mut Easel, expression: &str) -> Material {
    let wgsl = format!("fn shade(pixel: Pixel) -> vec4f {{ return {expression}; }}");
    easel.assets().shader_from_source("test", &wgsl).unwrap().material()
}

fn shaded(easel: &mut Easel, material: &Material, sprite: Sprite) -> Pixels {
    easel.paint(|list| {
        list.set_material(material);
        list.draw(sprite);
    })
}

fn dot(x: f32) -> Sprite {
    Rect::new(x, 0.0, 1.0, 1.0).filled(WHITE)
}

#[test]
fn a_shader_that_changes_nothing_draws_the_plain_picture() {
    let mut easel = Easel::new(40, 40);
    let art = easel.add(&unique(8, 8)).at(20.0, 20.0).scaled(3.0).flip_x(true);
    let sprite = art.tint(Color::rgb(255, 200, 90)).opacity(0.7).flash(0.3);
    for expression in ["pixel.color", "color_at(pixel.uv)"] {
        let material = returning(&mut easel, expression);
        assert!(
            largest_difference(&shaded(&mut easel, &material, sprite), &easel.show(sprite)) <= 1
        );
    }
}

#[test]
fn a_sprite_shader_sees_its_own_image_and_nothing_beside_it() {
    let mut easel = Easel::new(2, 1);
    let strip = easel.add(&Pixels::from_fn(4, 1, |x, _| [BLUE, RED, GREEN, BLUE][x as usize]));
    let middle = easel.assets().part(strip, 1, 0, 2, 1).unwrap().at(1.0, 0.5);
    let shifted = returning(&mut easel, "color_at(pixel.uv + vec2f(1.0, 0.0) / pixel.size)");
    assert_eq!(row(&shaded(&mut easel, &shifted, middle), 0), [GREEN, BLACK]);
}

#[test]
fn a_shader_is_told_its_place_in_logical_pixels_and_the_time() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(30, 20), uvec2(10, 10), Scaling::Whole);
    easel.list.set_time(ms(200));
    let material =
        returning(&mut easel, "vec4f(floor(pixel.position) / 255.0, pixel.seconds, 1.0)");
    let sprite = shaded(&mut easel, &material, Rect::new(0.0, 0.0, 10.0, 10.0).filled(WHITE));
    assert_eq!([sprite.get(4, 0), sprite.get(12, 15)], [BLACK, Color::rgb(3, 7, 51)]);
    assert_eq!(easel.paint(|list| list.shade_screen(&material)), sprite);
}

#[test]
fn each_draw_has_its_own_uniforms_and_equal_ones_share_a_call() {
    let mut easel = Easel::new(5, 1);
    let mut paint = easel.assets().shader_from_source("paint", PAINT).unwrap().material();
    let picture = easel.paint(|list| {
        for (x, color) in [(0.0, RED), (1.0, RED), (2.0, GREEN), (4.0, BLUE)] {
            paint.set("color", color);
            list.set_material(&paint);
            list.draw(dot(x));
            list.clear_material();
            if color == GREEN {
                list.draw(dot(3.0));
            }
        }
    });
    assert_eq!((row(&picture, 0), easel.stats.draw_calls), (vec![RED, RED, GREEN, WHITE, BLUE], 4));
}

#[test]
fn uniforms_are_found_by_name_whatever_their_padding() {
    let wgsl = "struct Uniforms { pick: u32, palette: array<vec3f, 3>, turn: mat3x3f, unset: f32 }
        fn shade(pixel: Pixel) -> vec4f {
            return vec4f(uniforms.turn * uniforms.palette[uniforms.pick] + uniforms.unset, 1.0);
        }";
    let mut easel = Easel::new(1, 1);
    let material = easel.assets().shader_from_source("palette", wgsl).unwrap().material();
    let material = material
        .with("turn", [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]])
        .with("pick", 0)
        .with("palette", [vec3(0.0, 0.0, 0.0), vec3(1.0, 1.0, 1.0), vec3(0.2, 0.4, 0.6)])
        .with("absent", 9.0)
        .with("pick", 2);
    assert_eq!(shaded(&mut easel, &material, dot(0.0)).get(0, 0), Color::rgb(153, 51, 102));
}

#[test]
fn light_falls_on_what_a_shader_returns() {
    let mut easel = Easel::new(1, 1);
    let yellow = returning(&mut easel, "vec4f(1.0, 1.0, 0.0, 1.0)");
    let picture = easel.paint(|list| {
        list.set_lighting(Lighting::new(MAGENTA));
        list.set_material(&yellow);
        list.draw(dot(0.0));
    });
    assert_eq!(picture.get(0, 0), RED);
}

#[test]
fn screen_passes_chain_over_what_is_under_them_and_spare_what_is_over() {
    let mut easel = Easel::new(40, 20);
    let mirror = returning(&mut easel, "color_at(vec2f(1.0 - pixel.uv.x, pixel.uv.y))");
    let rotate = returning(&mut easel, "pixel.color.brga");
    let label = Text::new("Fj").color(RED);
    let plain = easel.show(label);
    let picture = easel.paint(|list| {
        list.set_layer(Layer::new(1));
        [&rotate, &mirror, &rotate].into_iter().for_each(|pass| list.shade_screen(pass));
        list.draw(dot(0.0).tint(GREEN));
        list.set_layer(Layer::new(0));
        list.draw(label);
    });
    let expected =
        |x, y| if (x, y) == (0, 0) { GREEN } else { Color::rgb(0, 0, plain.get(39 - x, y).r) };
    assert!(largest_difference(&picture, &Pixels::from_fn(40, 20, expected)) <= 1);
    assert_eq!(easel.stats.draw_calls, 5);
}

#[test]
fn a_mistake_is_an_error_with_its_line() {
    let shade = "fn shade(pixel: Pixel) -> vec4f {";
    for (wgsl, start) in [
        (
            format!("{shade}\n\n  return pixel.colour;\n}}"),
            "bad.wgsl:3: invalid field accessor `colour`",
        ),
        (format!("// é\r\n{shade}\r\n  return pixel.color\r\n}}"), "bad.wgsl:4: expected `;`"),
        (format!("{shade}\n  return pixel.uv;\n}}"), "bad.wgsl:2: "),
        (format!("{shade}\n  return pixel.color;"), "bad.wgsl:2: "),
        (
            format!("\nstruct Pixel {{ x: f32 }}\n{shade} return vec4f(); }}"),
            "bad.wgsl:2: redefinition",
        ),
        (
            format!("\n@group(3) @binding(0) var it: sampler;\n{shade} return vec4f(); }}"),
            "bad.wgsl:2: values come",
        ),
        (
            format!("struct Uniforms {{ it: array<vec4f, 65> }} {shade} return vec4f(); }}"),
            "bad.wgsl: its uniforms take 1040",
        ),
        (
            format!("\nstruct Uniforms {{ it: bool }} {shade} return vec4f(); }}"),
            "bad.wgsl: its `Uniforms`",
        ),
        ("fn shade(uv: vec2f) -> vec4f { return vec4f(); }".to_owned(), "bad.wgsl: it must define"),
        (String::new(), "bad.wgsl: it must define"),
    ] {
        let message = Assets::new().shader_from_source("bad.wgsl", &wgsl).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn comments_neither_declare_nor_hide_the_uniforms() {
    let mut easel = Easel::new(1, 1);
    let red = "fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }";
    for wgsl in [
        format!("/* é /* */\nstruct Uniforms {{ it: f32 }} */ {red}"),
        format!("// struct Uniforms /*\n{red}"),
        format!("/* a://b */ struct /* its */ Uniforms {{ it: f32 }} {red}"),
    ] {
        let material = easel.assets().shader_from_source("red", &wgsl).unwrap().material();
        assert_eq!(shaded(&mut easel, &material, dot(0.0)).get(0, 0), RED);
    }
}

#[test]
fn a_file_as_editors_save_it_reads_the_same() {
    let (folder, mut easel) = (Folder::new(), Easel::new(1, 1));
    let saved = format!("\u{feff}// Paints.\n{PAINT}").replace("return ", "return\u{a0}");
    let utf16 = saved.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in
        [("old.wgsl", saved.replace('\n', "\r").into_bytes()), ("wide.wgsl", utf16)]
    {
        let paint = easel.assets().shader(folder.write(name, &bytes)).unwrap().material();
        assert_eq!(shaded(&mut easel, &paint.with("color", RED), dot(0.0)).get(0, 0), RED);
    }
}

#[test]
fn a_material_reads_across_the_pieces_of_a_large_image_and_not_beyond_it() {
    let mut easel = Easel::new(4, 4);
    let color = |x: u32, y: u32| Color::rgb(x as u8, y as u8, 99);
    let large = easel.add(&Pixels::from_fn(2050, 2050, color));
    let corner = easel.assets().part(large, 2046, 2046, 4, 4).unwrap();
    let shift =
        "fn shade(p: Pixel) -> vec4f { return color_at(p.uv + vec2f(1.0, -2.0) / p.size); }";
    let shift = easel.assets().shader_from_source("shift", shift).unwrap().material();
    for (image, top) in [(large, 0), (corner, 2)] {
        let picture = easel.paint(|list| {
            list.set_material(&shift);
            list.draw(image.at(4.0, 4.0).pivot(1.0, 1.0));
        });
        let shifted = |x, y| if x < 3 && y >= top { color(2047 + x, 2044 + y) } else { BLACK };
        assert_eq!(picture, Pixels::from_fn(4, 4, shifted));
    }
}
