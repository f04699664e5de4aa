use std::fs;

use sprightly::prelude::*;

use crate::files::*;
use crate::support::*;

const SHEET: &str = r#"{
  "frames": {
    "walk 9": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 50},
    "walk 10": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 70},
    "épée": {"frame": {"x": 8, "y": 0, "w": 4, "h": 2}}
  },
  "meta": {
    "image": "art.png",
    "frameTags": [{"name": "walk", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}],
    "slices": [{"name": "feet", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 1, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 3}}]}]
  }
}"#;

fn load(assets: &mut Assets, json: impl AsRef<[u8]>, pixels: &Pixels) -> Result<Sheet, Error> {
    let folder = tempfile::tempdir().unwrap();
    pixels.save(folder.path().join("art.png")).unwrap();
    fs::write(folder.path().join("art.json"), json).unwrap();
    let sheet = assets.sheet(folder.path().join("art.json"))?;
    assert_eq!(assets.sheet(folder.path().join("./art.json"))?, sheet, "a second load is the same");
    assets.free_sheet(&sheet);
    Ok(sheet)
}

#[test]
fn a_grid_gives_named_frames_past_its_margin_and_spacing() {
    let mut easel = Easel::new(4, 3);
    let source = unique(18, 10);
    let image = easel.add(&source);
    let sheet = easel
        .assets()
        .grid(image, Grid::new(4, 3).margin(1).spacing(2).names(&["a", "b", "c", "d", "e"]))
        .unwrap();
    assert_eq!(sheet.frames().len(), 6);
    assert!(sheet.frame_names().eq(["a", "b", "c", "d", "e"]));
    assert_eq!(easel.show(sheet.frame("e").unwrap().at(2.0, 1.5)), source.cropped(7, 6, 4, 3));
    assert_eq!(sheet.frame("f").unwrap_err().to_string(), "test: it has no frame named \"f\"");
}

#[test]
fn a_json_sheet_gives_frames_in_file_order_with_clips_and_pivots() {
    let mut easel = Easel::new(4, 4);
    let source = unique(12, 4);
    let sheet = load(easel.assets(), SHEET, &source).unwrap();
    let frames = ["walk 9", "walk 10", "épée"].map(|name| sheet.frame(name).unwrap());
    assert_eq!(sheet.frames(), frames);
    assert!(sheet.frame_names().eq(["walk 9", "walk 10", "épée"]));
    assert_eq!(easel.show(frames[0].at(2.0, 2.0)), source.cropped(0, 0, 4, 4));
    assert_eq!(easel.show(frames[1].at(2.0, 4.0)), source.cropped(4, 0, 4, 4));
    assert_eq!(
        sheet.clip("walk").unwrap(),
        Clip::new(frames.into_iter().zip([ms(50), ms(70), ms(100)]))
            .reversed()
            .ping_pong()
            .times(2)
    );

    easel.assets().free_sheet(&sheet);
    assert_eq!(extent(&easel.show(frames[0].at(2.0, 2.0))), None);
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let source = unique(12, 4);
    let marked = format!("\u{feff}{}", SHEET.replace('\n', "\r\n"));
    let clean = load(&mut Assets::new(), SHEET, &source).unwrap();
    for saved in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).chain(*b"\n").collect(),
        SHEET.replace("art.png", r"C:\\Users\\artist\\art.png").into_bytes(),
        SHEET.replace(r#""image": "art.png","#, "").into_bytes(),
        SHEET.replace(r#""2""#, "2").into_bytes(),
        SHEET.replace(r#""w": 4"#, r#""w": 4.0"#).into_bytes(),
        SHEET
            .replace("art.png", &format!("data:image/png;base64,{}", base64(&png(&source))))
            .into_bytes(),
    ] {
        let sheet = load(&mut Assets::new(), saved, &source).unwrap();
        assert_eq!(sheet.frame("épée").unwrap(), clean.frames()[2]);
        assert_eq!(sheet.clip("walk").unwrap(), clean.clip("walk").unwrap());
    }
}

#[test]
fn trimmed_and_turned_frames_draw_as_the_whole_one_does() {
    let body = unique(5, 3);
    let source = Pixels::from_fn(30, 10, |x, y| match x {
        0..12 => body.get(x.wrapping_sub(2), y.wrapping_sub(6)),
        12..20 => body.get(x - 12, y),
        _ => body.get(y, 22_u32.wrapping_sub(x)),
    });
    let trim =
        r#""spriteSourceSize": {"x": 2, "y": 6, "w": 5, "h": 3}, "sourceSize": {"w": 12, "h": 10}"#;
    let json = format!(
        r#"{{"frames": [{{"frame": {{"x": 0, "y": 0, "w": 12, "h": 10}}}},
            {{"frame": {{"x": 12, "y": 0, "w": 5, "h": 3}}, {trim}}},
            {{"frame": {{"x": 20, "y": 0, "w": 5, "h": 3}}, "rotated": true, {trim}}}]}}"#
    );
    let mut easel = Easel::new(80, 80);
    let sheet = load(easel.assets(), json, &source).unwrap();
    for (flip, radians, sampling) in [
        (false, 0.0, Sampling::Nearest),
        (true, 0.0, Sampling::Nearest),
        (true, 0.6, Sampling::Linear),
    ] {
        let mut show = |index: usize| {
            easel.show(
                sheet.frames()[index]
                    .at(40.0, 50.0)
                    .pivot(0.5, 1.0)
                    .scaled(3.0)
                    .flip_x(flip)
                    .rotated(radians)
                    .sampling(sampling),
            )
        };
        let whole = show(0);
        assert!(extent(&whole).is_some());
        assert!(
            largest_difference(&show(1), &whole) <= 2 && largest_difference(&show(2), &whole) <= 2
        );
    }
}

#[test]
fn a_broken_sheet_is_an_error_that_names_it_and_the_cause() {
    for (from, to, cause) in [
        (SHEET, "", "it is empty"),
        (SHEET, "{", "line 1"),
        ("\"x\": 8", "\"x\": 9", "frame 2 \"épée\": it reaches outside the 12x4 image"),
        ("\"x\": 8", "\"x\": -8", "line 5"),
        ("pingpong_reverse", "sideways", "sideways"),
        ("\"art.png\"", "\"gone.png\", \"size\": {\"w\": 12, \"h\": 5}", "gone.png"),
        ("\"duration\": 50", "\"sourceSize\": {\"w\": 4000000000, \"h\": 4}", "4000000000x4"),
        ("\"w\": 4, \"h\": 2", "\"w\": 20000, \"h\": 20000", "pass the limit"),
    ] {
        let message = load(&mut Assets::new(), SHEET.replace(from, to), &unique(12, 4))
            .unwrap_err()
            .to_string();
        assert!(message.contains("art.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_tag_that_outruns_the_exported_frames_is_cut_or_left_out_with_a_warning() {
    for (from, to, kept) in [(1, 3, 1..3), (-1, 1, 0..2), (0, -1, 0..0), (3, 4, 0..0), (2, 1, 0..0)]
    {
        let json =
            SHEET.replace(r#""from": 0, "to": 2"#, &format!(r#""from": {from}, "to": {to}"#));
        let heard = warnings(|| {
            let sheet = load(&mut Assets::new(), json, &unique(12, 4)).unwrap();
            let frames = kept.clone().map(|at| (sheet.frames()[at], ms([50, 70, 100][at])));
            let clip =
                (!kept.is_empty()).then(|| Clip::new(frames).reversed().ping_pong().times(2));
            assert_eq!(sheet.clip("walk").ok(), clip);
        });
        assert!(heard.contains("art.json") && heard.contains("\"walk\""), "{heard}");
    }
}

#[test]
fn a_json_sheet_has_slices_but_a_frames_borders_are_not_one() {
    let borders = r#""scale9Borders": {"x": 1, "y": 1, "w": 2, "h": 2}"#;
    let json = SHEET.replace("\"duration\": 50", borders);
    let sheet = load(&mut Assets::new(), json, &unique(12, 4)).unwrap();
    assert!(sheet.nine_slice("walk 9").is_ok());
    assert_eq!(sheet.slices(sheet.frames()[0]).count(), 0);
    assert!(sheet.slices(sheet.frames()[2]).eq([("feet", Rect::new(1.0, 1.0, 2.0, 2.0))]));
}

#[test]
fn a_page_of_another_size_or_scale_is_named_in_a_warning() {
    let frames = r#""frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 1}}]"#;
    for (facts, warning) in [
        (r#""size": {"w": 24, "h": 8}"#, "a 24x8 image, but its image is 12x4"),
        (r#""scale": 0.5"#, "scale of 0.5"),
        (r#""size": {"w": 12, "h": 4}, "scale": 1"#, ""),
        (r#""size": "large""#, ""),
    ] {
        for json in [
            format!(r#"{{{frames}, "meta": {{{facts}}}}}"#),
            format!(r#"{{"textures": [{{{frames}, {facts}}}]}}"#),
        ] {
            let heard = warnings(|| _ = load(&mut Assets::new(), json, &unique(12, 4)).unwrap());
            assert!(heard.contains(warning) && heard.is_empty() == warning.is_empty(), "{heard}");
        }
    }
}

#[test]
fn a_slice_that_cannot_be_cut_fails_only_when_it_is_asked_for() {
    let json = SHEET.replace("\"pivot\": {", "\"center\": {\"w\": 9, \"h\": 9, ");
    let sheet = load(&mut Assets::new(), json, &unique(12, 4)).unwrap();
    assert_refused(sheet.nine_slice("feet"), &["art.json", "slice \"feet\"", "centre"]);
}

#[test]
fn a_sheet_spans_pages_in_several_files_or_in_one() {
    let frames = |name| {
        format!(
            r#""frames": [{{"filename": "{name}", "frame": {{"x": 0, "y": 0, "w": 2, "h": 1}}}}]"#
        )
    };
    let (a, b) = (frames("a"), frames("b"));
    let clips = r#""animations": {"both": ["b", "a"]}"#;
    let mut easel = Easel::clear(2, 1);
    let assets = easel.assets();
    assets.embed("art/0.png", png(&lettered("RG")));
    assets.embed("art/more/1.png", png(&lettered("BW")));
    for (path, json) in [
        (
            "art/0.json",
            format!(r#"{{{a}, {clips}, "meta": {{"related_multi_packs": ["more\\1.json"]}}}}"#),
        ),
        (
            "art/more/1.json",
            format!(r#"{{{b}, "meta": {{"related_multi_packs": ["../0.json"]}}}}"#),
        ),
        (
            "art/all.json",
            format!(
                r#"{{"textures": [{{"image": "0.png", {a}}}, {{"image": "more/1.png", {b}}}], {clips}}}"#
            ),
        ),
    ] {
        assets.embed(path, json.into_bytes());
    }
    for path in ["art/0.json", "art/all.json"] {
        let sheet = easel.assets().sheet(path).unwrap();
        assert_eq!(sheet.frames().len(), 2);
        let clip = sheet.clip("both").unwrap();
        let shown = [0, 100].map(|time| letters(&easel.picture_of(clip.frame_at(ms(time)))));
        assert_eq!(shown, ["BW", "RG"]);
    }
}

#[test]
fn what_a_sheet_cannot_show_is_named_in_a_warning() {
    for (from, to, warning) in [
        ("\"image\"", "\"scale\": \"2\", \"image\"", "scale of 2"),
        ("\"meta\"", "\"animations\": {\"run\": [\"gone\"]}, \"meta\"", "no frame \"gone\""),
        ("\"meta\"", "\"animations\": {\"walk\": [\"épée\"]}, \"meta\"", "a second clip named"),
    ] {
        let json = SHEET.replace(from, to);
        let heard = warnings(|| _ = load(&mut Assets::new(), json, &unique(12, 4)).unwrap());
        assert!(heard.contains("art.json") && heard.contains(warning), "{heard}");
    }
}

#[test]
fn no_extreme_number_makes_loading_a_sheet_panic() {
    let more = r#""rotated": true, "spriteSourceSize": {"x": 1, "y": 1, "w": 4, "h": 4},
        "sourceSize": {"w": 6, "h": 6}, "scale9Borders": {"x": 1, "y": 1, "w": 2, "h": 2}, "duration": 50"#;
    let mut assets = Assets::new();
    assets.embed("art.png", png(&unique(12, 4)));
    for text in with_extreme_numbers(&SHEET.replace("\"duration\": 50", more)) {
        assets.embed("art.json", text.into_bytes());
        match assets.sheet("art.json") {
            Ok(sheet) => assets.free_sheet(&sheet),
            refusal => assert_refused(refusal, &["art.json"]),
        }
    }
}
