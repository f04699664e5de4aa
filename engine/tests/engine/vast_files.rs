//! Files that would take far more time, memory or stack than their size suggests.

use std::{fs, thread};

use sprightly::prelude::*;

use crate::aseprite_file::*;
use crate::files::*;

const MANY: usize = 100_000;
const MAP: &str = r#"<map orientation="orthogonal" tilewidth="1" tileheight="1">"#;
const JSON_MAP: &str = r#"{"orientation": "orthogonal", "tilewidth": 1, "tileheight": 1,"#;

type Load = fn(&mut Assets, &str) -> Result<(), Error>;

const IMAGE: Load = |assets, path| assets.image(path).map(drop);
const SHEET: Load = |assets, path| assets.sheet(path).map(drop);
const TILED: Load = |assets, path| assets.map(path).map(drop);
const FONT: Load = |assets, path| assets.font(path).map(drop);
const SHADER: Load = |assets, path| assets.shader(path).map(drop);
const SOUND: Load = |assets, path| assets.sound(path).map(drop);

/// Loads a file called "input" on a stack the size of a main thread's on Windows.
fn load(load: Load, file: impl Into<Vec<u8>>, others: &[(&str, &[u8])]) -> Result<(), Error> {
    let file = file.into();
    let work = move || {
        let mut assets = Assets::new();
        assets.embed("input", file);
        assets.embed("dot.png", png(&lettered("R")));
        others.iter().for_each(|(path, bytes)| assets.embed(path, bytes.to_vec()));
        load(&mut assets, "input")
    };
    let small = thread::Builder::new().stack_size(1 << 20);
    thread::scope(|scope| small.spawn_scoped(scope, work).unwrap().join().unwrap())
}

#[track_caller]
fn refused(kind: Load, file: impl Into<Vec<u8>>, cause: &str) {
    assert_refused(load(kind, file, &[]), &["input", cause]);
}

fn tmx(body: &str) -> String {
    format!("{MAP}{body}</map>")
}

fn shader(declarations: &str, statements: &str, value: &str) -> String {
    let body = format!("var x = pixel.color.x; {statements} return vec4f({value});");
    format!("{declarations} fn shade(pixel: Pixel) -> vec4f {{ {body} }}")
}

#[test]
fn an_empty_or_enormous_file_of_any_kind_is_refused_unread() {
    let folder = Folder::new();
    let path = folder.path("vast");
    let name = path.to_str().unwrap();
    fs::File::create(name).unwrap().set_len(257 << 20).unwrap();
    for kind in [IMAGE, SHEET, TILED, FONT, SHADER, SOUND, |_, path| Pixels::load(path).map(drop)] {
        let load = || assert_refused(kind(&mut Assets::new(), name), &["vast", "256 MiB"]);
        assert!(peak_bytes(load) < 1 << 20);
        refused(kind, "", "");
    }
    for kind in [SHEET, SHADER] {
        refused(kind, vec![b' '; 33 << 20], "32 MiB");
    }
}

#[test]
fn deep_nesting_is_refused_on_a_small_stack() {
    let brackets = "[".repeat(MANY);
    refused(SHEET, brackets.clone(), "");
    refused(SHEET, format!(r#"{{"unknown": {brackets}"#), "EOF");
    refused(SHEET, format!(r#"{{"meta": {{"size": {brackets}"#), "recursion limit");
    refused(TILED, JSON_MAP.to_owned() + &r#""layers": [{"#.repeat(MANY), "recursion limit");
    refused(TILED, format!(r#"{JSON_MAP} "properties": {brackets}"#), "recursion limit");
    refused(TILED, tmx(&("<group>".repeat(MANY) + &"</group>".repeat(MANY))), "nesting");
}

#[test]
fn a_shader_that_nests_or_chains_too_far_is_refused_and_one_within_the_limits_loads() {
    let forms: [fn(usize) -> String; 6] = [
        |count| shader("", "", &format!("{}x{}", "abs(".repeat(count), ")".repeat(count))),
        |count| shader("", "", &format!("x{}", "+x*x".repeat(count))),
        |count| shader("", "", &format!("pixel.color{}", ".xyzw".repeat(count))),
        |count| shader("", &("if x>0 {".repeat(count) + &"}".repeat(count)), "x"),
        |count| shader("", &format!("if x>0 {{}} {}", "else if x>0 {}".repeat(count)), "x"),
        |count| {
            let each = (0..5 * count).map(|at| format!("const c{at} = c{};", at + 1));
            shader(&format!("{} const c{} = 1.0;", String::from_iter(each), 5 * count), "", "c0")
        },
    ];
    for form in forms {
        load(SHADER, form(45), &[]).unwrap();
        refused(SHADER, form(1000), "passes the limit");
        refused(SHADER, form(MANY), "256 KiB");
    }
}

#[test]
fn text_that_swells_or_stalls_its_parser_is_refused() {
    let attributes: String = (0..MANY).map(|at| format!(" a{at}='>'")).collect();
    refused(TILED, tmx(&format!("<a{attributes}/>")), "64 attributes");
    refused(TILED, tmx(&"<a xmlns:b='c'/>".repeat(17)), "16 namespaces");
    refused(
        TILED,
        tmx(&format!("<a points='{}'/>", "0,0 ".repeat(1 << 19))),
        "elements and points",
    );
    for kind in [SHEET, TILED] {
        refused(kind, "[],".repeat(6 * MANY), "objects and arrays");
    }
}

#[test]
fn a_map_cannot_repeat_a_large_thing_without_bound() {
    let value = "x".repeat(1 << 20);
    let large = format!("<properties><property name='a' value='{value}'/></properties>");
    refused(TILED, tmx(&format!("<group>{large}{}</group>", "<layer/>".repeat(300))), "repeats");

    let template = format!("<template><object>{large}</object></template>");
    let objects = format!("<objectgroup>{}</objectgroup>", "<object template='a'/>".repeat(300));
    let outcome = load(TILED, tmx(&objects), &[("a", template.as_bytes())]);
    assert_refused(outcome, &["input", "repeats"]);

    refused(
        TILED,
        tmx("<layer width='2000000' height='2000000'><data/></layer>"),
        "2000000x2000000",
    );
}

#[test]
fn files_that_name_themselves_are_followed_only_once() {
    let set = "<tileset source='set' tilewidth='1' tileheight='1'><image source='dot.png'/>
        <tile id='0'><objectgroup><object template='kit'/></objectgroup></tile></tileset>";
    let kit =
        "<template><tileset firstgid='1' source='set'/><object template='kit' gid='1'/></template>";
    let map = tmx("<objectgroup><object template='kit'/></objectgroup>");
    load(TILED, map, &[("set", set.as_bytes()), ("kit", kit.as_bytes())]).unwrap();
    refused(TILED, tmx("<tileset source='input'/>"), "not a Tiled <tileset>");
    refused(SHEET, r#"{"meta": {"related_multi_packs": ["input"]}}"#, "no frames");
}

#[test]
fn a_sheet_is_charged_for_frames_of_no_width_and_for_each_page() {
    let list = |item: &str, count| vec![item; count].join(",");
    let thin = r#"{"frame": {"x": 0, "y": 0, "w": 0, "h": 32768}}"#;
    refused(SHEET, format!(r#"{{"frames": [{}]}}"#, list(thin, 5000)), "frames pass the limit");

    let dot = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let pages = list(&format!(r#"{{"image": "dot.png", "frames": [{dot}]}}"#), 3000);
    refused(SHEET, format!(r#"{{"textures": [{pages}]}}"#), "pages pass the limit");
}

#[test]
fn an_aseprite_file_is_charged_for_its_groups_its_slices_and_all_that_is_held_at_once() {
    let mut groups = AsepriteFile::new(1, 1, &vec![GROUP; 60_000]);
    groups.flags = 3;
    refused(SHEET, groups.bytes(), "its layers pass the limit");

    let mut large = AsepriteFile::new(11_000, 11_000, &[LAYER]);
    refused(SHEET, large.cel(on(0), 2, &[words(&[11_000; 2])]).bytes(), "flattening it");

    let mut keys = AsepriteFile::new(1, 1, &[]);
    keys.slice("a", 0, &vec![&[0; 5][..]; 20_000]);
    (0..20_000).for_each(|_| _ = keys.frame(1));
    refused(SHEET, keys.bytes(), "slices' keys");
}

#[test]
fn damage_at_the_end_of_a_large_aseprite_file_is_found_before_any_frame_is_flattened() {
    let mut file = AsepriteFile::new(4096, 4096, &[LAYER]);
    file.picture(on(0), &lettered("R")).frame(1).cel(on(0), 1, &[words(&[0])]);
    file.frame(1).cel(on(0), 2, &[words(&[2, 2]), zlib(&[0])]);
    let mut assets = Assets::new();
    assets.embed("input", file.bytes());
    let load = || assert_refused(assets.sheet("input"), &["input", "frame 2", "cut short"]);
    assert!(peak_bytes(load) < 1 << 20);
}

#[test]
fn a_font_collection_that_claims_billions_of_fonts_is_refused() {
    refused(FONT, b"ttcf\0\x01\0\0\xff\xff\xff\xff", "1024 fonts");
}

#[test]
fn a_sound_that_is_too_long_is_refused_before_it_is_decoded() {
    let mut wav = b"RIFF\x24\0\x10\x04WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\0\0\x10\x04".to_vec();
    wav.resize(wav.len() + (65 << 20), 0);
    refused(SOUND, wav, "samples a channel");
}
