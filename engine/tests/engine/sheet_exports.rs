//! JSON sheets under the export options that change what their numbers mean.

use sprightly::prelude::*;

use crate::files::*;
use crate::support::*;

const ASEPRITE: &str = r#""app": "https://www.aseprite.org/""#;
const TAGS: &str =
    r#""frameTags": [{"name": "blink", "from": 0, "to": 2}, {"name": "die", "from": 3, "to": 5}]"#;

fn load(easel: &mut Easel, page: &str, frames: &str, meta: &str) -> Result<Sheet, Error> {
    easel.assets().embed("hero.png", png(&lettered(page)));
    let json = format!(r#"{{"frames": [{frames}], "meta": {{{meta}}}}}"#);
    easel.assets().embed("hero.json", json.into_bytes());
    easel.assets().sheet("hero.json")
}

/// Frames of one pixel, from left to right.
fn dots(names: &[&str]) -> String {
    let frame = |(name, x)| {
        format!(r#"{{"filename": "{name}", "frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#)
    };
    names.iter().zip(0..).map(frame).collect::<Vec<_>>().join(",")
}

#[test]
fn tags_and_slices_keep_their_frames_when_empty_ones_were_left_out() {
    let slices = r#""slices": [{"name": "hit", "keys": [{"frame": 3, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]"#;
    for names in [
        ["hero 0.aseprite", "hero 2.aseprite", "hero 3.aseprite", "hero 4.aseprite"],
        ["a 1 (ink) 0.ase", "a 1 (ink) 2.ase", "a 1 (ink) 3.ase", "a 1 (ink) 4.ase"],
        ["a #blink 0.ase", "a #blink 2.ase", "a #die 0.ase", "a #die 1.ase"],
        ["blink_000.png", "blink_002.png", "die_003.png", "die_004.png"],
    ] {
        let mut easel = Easel::clear(1, 1);
        let meta = format!("{ASEPRITE}, {TAGS}, {slices}");
        let sheet = load(&mut easel, "RGBW", &dots(&names), &meta).unwrap();
        let played = ["blink", "die"].map(|name| {
            let clip = sheet.clip(name).unwrap();
            [0, 100, 200, 300].map(|at| letters(&easel.picture_of(clip.frame_at(ms(at))))).concat()
        });
        assert_eq!(played, ["R.GR", "BW.B"], "{names:?}");
        let hits = sheet.frames().iter().map(|&frame| sheet.slices(frame).count());
        assert_eq!(Vec::from_iter(hits), [0, 0, 1, 1], "{names:?}");
    }
}

#[test]
fn left_out_frames_are_refused_by_name_where_the_names_cannot_place_them() {
    let meta = format!("{ASEPRITE}, {TAGS}");
    let mut easel = Easel::clear(1, 1);
    for names in [&["blink0", "blink2", "die0", "die1"][..], &["1", "2", "4", "5", "6", "7"]] {
        let outcome = load(&mut easel, "RGBWRG", &dots(names), &meta);
        assert_refused(outcome, &["hero.json", "Ignore Empty"]);
    }
    let sheet = load(&mut easel, "RGBWRG", &dots(&["1", "2", "3", "4", "5", "6"]), &meta).unwrap();
    assert_eq!(sheet.clip("die").unwrap().frame_at(ms(0)), sheet.frames()[3]);
}

#[test]
fn inner_padding_is_no_part_of_a_frame_whether_or_not_it_is_trimmed() {
    for (x, full_width, expected) in [(0, 2, "RG"), (1, 4, ".RG.")] {
        let frame = format!(
            r#"{{"frame": {{"x": 0, "y": 0, "w": 4, "h": 3}}, "sourceSize": {{"w": {full_width}, "h": 1}},
            "spriteSourceSize": {{"x": {x}, "y": 0, "w": 2, "h": 1}}}}"#
        );
        let mut easel = Easel::clear(1, 1);
        let sheet = load(&mut easel, "BBBB BRGB BBBB", &frame, ASEPRITE).unwrap();
        assert_eq!(letters(&easel.picture_of(sheet.frames()[0])), expected);
    }
}

#[test]
fn the_image_named_like_a_sheet_stands_in_for_a_missing_one_only_if_it_fits() {
    let gone = r#""image": "export.png""#;
    let sized = |width| format!(r#"{gone}, "size": {{"w": {width}, "h": 1}}"#);
    for (page, meta, fits) in [
        ("RG", &*sized(2), true),
        ("RGB", gone, true),
        ("RGB", &sized(2), false),
        ("R", gone, false),
    ] {
        let mut easel = Easel::clear(1, 1);
        let outcome = load(&mut easel, page, &dots(&["a", "b"]), meta);
        if fits {
            assert_eq!(letters(&easel.picture_of(outcome.unwrap().frames()[1])), "G");
        } else {
            assert_refused(outcome, &["hero.json", "export.png"]);
        }
    }
    let mut easel = Easel::clear(1, 1);
    easel.assets().embed("export.png", &b"broken"[..]);
    assert_refused(load(&mut easel, "R", &dots(&["a"]), gone), &["export.png"]);
}

#[test]
fn a_polygon_leaves_out_the_neighbours_inside_its_rectangle() {
    let frame = r#"{"frame": {"x": 1, "y": 0, "w": 3, "h": 3},
        "verticesUV": [[1, 0], [4, 0], [1, 3]], "triangles": [[0, 1, 2]]}"#;
    let mut easel = Easel::clear(1, 1);
    let sheet = load(&mut easel, "BRRR BRRB BGBB", frame, "").unwrap();
    assert_eq!(letters(&easel.picture_of(sheet.frames()[0])), "RRR RR. G..");
}

#[test]
fn in_a_sheet_of_several_sprites_each_tag_plays_its_own_sprites_frames() {
    let tag = |name, from, to| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#);
    let default_names = ["key.ase", "bat 0.ase", "rat 0.ase", "rat 1.ase"];
    for (names, tags, expected) in [
        (
            default_names,
            vec![("shine", 0, 0), ("fly", 0, 0), ("run", 0, 1)],
            vec!["RR", "GG", "BW"],
        ),
        (default_names, vec![("bat_fly", 0, 0), ("rat-die", 1, 1)], vec!["GG", "WW"]),
        (
            ["a_go:0", "a_go:1", "b_go:0", "b_go:1"],
            vec![("a_go", 0, 1), ("b_go", 0, 1)],
            vec!["RG", "BW"],
        ),
        // Either of two sprites could have the second tag.
        (default_names, vec![("shine", 0, 0), ("move", 0, 0)], vec!["RR"]),
    ] {
        let mut easel = Easel::clear(1, 1);
        let tags: Vec<_> = tags.into_iter().map(|(name, from, to)| tag(name, from, to)).collect();
        let meta = format!(r#"{ASEPRITE}, "frameTags": [{}]"#, tags.join(","));
        let sheet = load(&mut easel, "RGBW", &dots(&names), &meta).unwrap();
        let played = sheet.clip_names().map(|name| {
            let clip = sheet.clip(name).unwrap();
            [0, 100].map(|at| letters(&easel.picture_of(clip.frame_at(ms(at))))).concat()
        });
        assert_eq!(Vec::from_iter(played), expected, "{meta}");
    }
}
