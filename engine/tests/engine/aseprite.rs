use sprightly::prelude::*;

use crate::aseprite_file::*;
use crate::files::*;
use crate::support::*;

fn load(assets: &mut Assets, bytes: Vec<u8>) -> Result<Sheet, Error> {
    assets.embed("hero.ASE", bytes);
    assets.sheet("hero.ASE")
}

fn frames(file: &AsepriteFile) -> Vec<Pixels> {
    let mut easel = Easel::clear(1, 1);
    let sheet = load(easel.assets(), file.bytes()).unwrap();
    sheet.frames().iter().map(|&frame| easel.picture_of(frame)).collect()
}

fn spelled(file: &AsepriteFile) -> Vec<String> {
    frames(file).iter().map(letters).collect()
}

#[test]
fn one_call_takes_a_file_to_a_playing_animation() {
    let mut file = AsepriteFile::of_frames(&["R.", ".G", "BB"]);
    let folder = Folder::new();
    let path = folder.write("héros.Aseprite", file.tags(&[("run", [1, 2, 0, 0])]).bytes());
    let mut easel = Easel::clear(2, 1);
    let mut run = easel.assets().animation(&path).unwrap();
    assert_eq!(letters(&easel.picture_of(run.frame())), ".G");
    run.advance(ms(100));
    assert_eq!(letters(&easel.picture_of(run.frame())), "BB");
    let still = easel.assets().image(&path).unwrap();
    assert_eq!(letters(&easel.picture_of(still)), "R.");
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    let inner = LayerChunk { depth: 1, ..LAYER };
    let layers = [
        LayerChunk { flags: 0, ..LAYER },
        LayerChunk { flags: 0, ..GROUP },
        LayerChunk { depth: 1, ..GROUP },
        LayerChunk { depth: 2, ..LAYER },
        GROUP,
        inner,
        LayerChunk { flags: VISIBLE | REFERENCE, ..inner },
        LAYER,
    ];
    let mut file = AsepriteFile::new(5, 1, &layers);
    for (layer, x) in [0, 3, 5, 6, 7].into_iter().zip(0..) {
        file.picture(CelChunk { corner: [x, 0], ..on(layer) }, &lettered("R"));
    }
    assert_eq!(spelled(&file), ["..R.R"]);
}

#[test]
fn layer_and_cel_opacity_multiply_and_a_group_fades_as_one_when_the_file_says_so() {
    let member = LayerChunk { depth: 1, ..LAYER };
    let faded = LayerChunk { opacity: 128, ..LAYER };
    let mut file =
        AsepriteFile::new(2, 1, &[LayerChunk { kind: 1, ..faded }, member, member, faded]);
    file.picture(on(1), &lettered("R.")).picture(on(2), &lettered("G."));
    file.picture(CelChunk { opacity: 128, ..on(3) }, &lettered(".B"));
    let [green, blue] = [Color::rgba(0, 255, 0, 128), Color::rgba(0, 0, 255, 64)];
    assert_eq!(row(&frames(&file)[0], 0), [GREEN, blue]);
    file.flags = 3;
    assert_eq!(row(&frames(&file)[0], 0), [green, blue]);
}

#[test]
fn every_blend_mode_gives_the_colour_of_its_formula() {
    #[rustfmt::skip]
    let expected: [[u8; 3]; 19] = [
        [60, 180, 120], [47, 71, 24], [213, 209, 146], [171, 141, 47], [60, 100, 50],
        [200, 180, 120], [255, 255, 94], [21, 35, 0], [94, 164, 47], [177, 125, 48],
        [140, 80, 70], [166, 139, 123], [28, 178, 103], [185, 105, 65], [47, 167, 107],
        [213, 113, 63], [255, 255, 170], [140, 0, 0], [255, 142, 106],
    ];
    let modes: Vec<_> = (0..19).map(|mode| LayerChunk { mode, ..LAYER }).collect();
    let mut file = AsepriteFile::new(19, 2, &[&[LAYER], &modes[..]].concat());
    file.picture(on(0), &solid(19, 1, Color::rgb(200, 100, 50)));
    let over = Color::rgb(60, 180, 120);
    for x in 0..19 {
        file.picture(CelChunk { corner: [x, 0], ..on(x as u16 + 1) }, &solid(1, 2, over));
    }
    let picture = &frames(&file)[0];
    for (got, [r, g, b]) in row(picture, 0).into_iter().zip(expected) {
        assert_near(got, Color::rgb(r, g, b));
    }
    assert_eq!(row(picture, 1), [over; 19], "over nothing, every mode is normal");
}

#[test]
fn hue_and_saturation_treat_equal_channels_alike() {
    let (tied, other, grey) = ([200, 200, 50], [40, 80, 140], [90; 3]);
    for (mode, under, over, expected) in [
        (12, other, tied, [84, 84, 0]),
        (12, other, [50, 50, 200], [64, 64, 164]),
        (12, other, grey, [75; 3]),
        (13, tied, other, [194, 194, 94]),
        (13, [200, 50, 50], other, [165, 65, 65]),
        (13, grey, other, grey),
    ] {
        let color = |[r, g, b]: [u8; 3]| Color::rgb(r, g, b);
        let mut file = AsepriteFile::new(1, 1, &[LAYER, LayerChunk { mode, ..LAYER }]);
        file.picture(on(0), &solid(1, 1, color(under))).picture(on(1), &solid(1, 1, color(over)));
        assert_near(frames(&file)[0].get(0, 0), color(expected));
    }
}

#[test]
fn the_background_layer_is_drawn_first_whatever_the_z_indices() {
    let layers = [LayerChunk { flags: VISIBLE | BACKGROUND, ..LAYER }, LAYER];
    for (background, other) in [(0, -5), (5, 0)] {
        let mut file = AsepriteFile::new(2, 1, &layers);
        file.picture(CelChunk { z_index: background, ..on(0) }, &lettered("BB"));
        file.picture(CelChunk { z_index: other, ..on(1) }, &lettered("R."));
        assert_eq!(spelled(&file), ["RB"]);
    }
}

#[test]
fn cels_can_be_linked_reordered_and_partly_off_the_canvas() {
    let mut file = AsepriteFile::new(3, 1, &[LAYER; 3]);
    let left = CelChunk { corner: [-1, -1], ..on(0) };
    file.picture(left, &lettered("WWW WRR")).picture(on(2), &lettered(".GG"));
    for z_index in [1, 2] {
        file.frame(100).cel(CelChunk { z_index, ..left }, 1, &[words(&[0])]);
        file.cel(on(2), 1, &[words(&[0])]);
    }
    file.frame(100);
    assert_eq!(spelled(&file), ["RGG", "RGG", "RRG", "..."]);
}

#[test]
fn a_z_index_counts_hidden_layers_but_not_the_members_of_a_group_that_blends_apart() {
    let member = LayerChunk { depth: 1, ..LAYER };
    for flags in [0, VISIBLE] {
        let layers = [LAYER, LayerChunk { flags, ..GROUP }, member, member, LAYER];
        let mut file = AsepriteFile::new(1, 1, &layers);
        for z_index in 1..=4 {
            file.picture(CelChunk { z_index, ..on(0) }, &lettered("R"));
            file.picture(on(4), &lettered("G")).frame(100);
        }
        assert_eq!(spelled(&file)[..4], ["G", "G", "G", "R"]);
        file.flags = 3;
        assert_eq!(spelled(&file)[..4], ["G", "R", "R", "R"]);
    }
}

#[test]
fn greyscale_pixels_keep_their_value_and_alpha() {
    let mut file = AsepriteFile::new(2, 1, &[LAYER]);
    file.cel(on(0), 0, &[words(&[2, 1]), vec![90, 255, 255, 51]]).bits = 16;
    assert_eq!(row(&frames(&file)[0], 0), [Color::rgb(90, 90, 90), Color::rgba(255, 255, 255, 51)]);
}

#[test]
fn indexed_pixels_use_either_palette_chunk_and_are_opaque_on_a_background() {
    let rgb = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    // The old chunk's count of 0 means 256, and the new one can hold more than that.
    let old = (0..256).flat_map(|index| rgb[index % 3]).collect();
    let new = (0..300).flat_map(|index| [&[0, 0], &rgb[index % 3][..], &[255]].concat()).collect();
    let palettes =
        [(0x0004, [vec![1, 0, 0, 0], old]), (0x2019, [longs(&[300, 0, 299, 0, 0]), new])];
    for (kind, palette) in palettes {
        for (flags, expected) in [(VISIBLE, "R.BR"), (VISIBLE | BACKGROUND, "RGBR")] {
            let mut file = AsepriteFile::new(4, 1, &[LayerChunk { flags, ..LAYER }]);
            (file.bits, file.transparent_index) = (8, 1);
            file.chunk(kind, &palette).cel(on(0), 0, &[words(&[4, 1]), vec![0, 1, 2, 255]]);
            assert_eq!(spelled(&file), [expected]);
        }
    }
}

fn tilemap() -> AsepriteFile {
    let [x, y, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let mut file = AsepriteFile::new(10, 2, &[LayerChunk { kind: 2, ..LAYER }]);
    let masks = longs(&[diagonal - 1, x, y, diagonal]);
    let tiles = zlib(&longs(&[1, 0, 1 | x, 1 | y, 1 | diagonal]));
    file.tileset(&lettered(".. .. RG BW"));
    file.cel(on(0), 3, &[words(&[5, 1, 32]), masks, vec![0; 10], tiles]);
    file
}

#[test]
fn a_tilemap_layer_draws_its_tiles_with_their_flips() {
    assert_eq!(spelled(&tilemap()), ["RG..GRBWRB BW..WBRGGW"]);
}

#[test]
fn tags_play_in_their_direction_as_often_as_they_repeat() {
    let mut file = AsepriteFile::new(8, 1, &[LAYER]);
    file.tags(&[
        ("forward", [3, 5, 0, 2]),
        ("reverse", [3, 5, 1, 1]),
        ("ping-pong", [3, 7, 2, 0]),
        ("one way", [3, 7, 2, 1]),
        ("pong-ping", [3, 5, 3, 2]),
        ("alone", [4, 4, 3, 2]),
    ]);
    for index in 1..8 {
        file.frame(10 * index)
            .picture(CelChunk { corner: [index as i16, 0], ..on(0) }, &lettered("R"));
    }
    let sheet = load(&mut Assets::new(), file.bytes()).unwrap();
    for (name, order, ends) in [
        ("forward", &[3, 4, 5, 3, 4, 5][..], true),
        ("reverse", &[5, 4, 3], true),
        ("ping-pong", &[3, 4, 5, 6, 7, 6, 5, 4, 3, 4], false),
        ("one way", &[3, 4, 5, 6, 7], true),
        ("pong-ping", &[5, 4, 3, 4, 5], true),
        ("alone", &[4, 4], true),
    ] {
        let (clip, mut start) = (sheet.clip(name).unwrap(), 0);
        for &index in order {
            let end = start + 10 * index as u64;
            let shown = [start, end - 1].map(|time| clip.frame_at(ms(time)));
            assert_eq!(shown, [sheet.frames()[index]; 2], "{name} at {start} ms");
            start = end;
        }
        assert_eq!(clip.duration(), ends.then_some(ms(start)), "{name}");
    }
}

#[test]
fn slices_become_pivots_and_nine_slices() {
    let mut file = AsepriteFile::of_frames(&[".RGR .GBG .RGR", "W... .... ...."]);
    file.slice("panel", 1, &[&[0, 1, 0, 3, 3, 1, 1, 1, 1]]);
    file.slice("feet", 2, &[&[0, 1, 1, 2, 2, 1, 2], &[1, 0, 0, 1, 1, 0, 0]]);
    let mut easel = Easel::clear(5, 3);
    let sheet = load(easel.assets(), file.bytes()).unwrap();
    let panel = sheet.nine_slice("panel").unwrap();
    let area = Rect::new(0.0, 0.0, 5.0, 3.0);
    assert_eq!(letters(&easel.show(panel.filling(area))), "RGGGR GBBBG RGGGR");
    assert_eq!(letters(&easel.show(sheet.frames()[0].at(3.0, 3.0))), "..RGR ..GBG ..RGR");
    assert_eq!(letters(&easel.show(sheet.frames()[1].at(3.0, 1.0))), "..... ...W. .....");
}

#[test]
fn a_slice_gives_its_area_on_each_frame_even_where_frames_look_alike() {
    let mut file = AsepriteFile::of_frames(&["RR"; 4]);
    file.slice("blade", 0, &[&[1, -1_i32 as u32, 0, 3, 1], &[3, 0, 0, 0, 0]]);
    file.slice("body", 0, &[&[0, 0, 0, 2, 1]]);
    let sheet = load(&mut Assets::new(), file.bytes()).unwrap();
    let (blade, body) = (Rect::new(-1.0, 0.0, 3.0, 1.0), Rect::new(0.0, 0.0, 2.0, 1.0));
    let frames = [0, 100, 200, 300].map(|time| sheet.to_clip().frame_at(ms(time)));
    let areas = frames.map(|frame| sheet.slice("blade", frame).unwrap());
    assert_eq!(areas, [None, Some(blade), Some(blade), None]);
    let turned = frames[1].with_pivot(0.0, 1.0);
    assert_eq!(Vec::from_iter(sheet.slices(turned)), [("blade", blade), ("body", body)]);
    assert_eq!(sheet.slices(Image::WHITE).count(), 0);
    assert_refused(sheet.slice("tail", frames[0]), &["hero.ASE", "no slice named \"tail\""]);
}

#[test]
fn a_tag_past_the_last_frame_is_cut_with_a_warning() {
    let bytes = AsepriteFile::of_frames(&["R", "G"]).tags(&[("run", [1, 5, 0, 1])]).bytes();
    let heard = warnings(|| {
        let sheet = load(&mut Assets::new(), bytes).unwrap();
        assert_eq!(sheet.clip("run").unwrap().duration(), Some(ms(100)));
    });
    assert!(heard.contains("hero.ASE: tag \"run\" spans frames 1 to 5"), "{heard}");
}

#[test]
fn a_colour_profile_or_an_unknown_chunk_loads_with_a_warning() {
    let mut file = AsepriteFile::of_frames(&["R"]);
    assert_eq!(warnings(|| assert_eq!(spelled(&file), ["R"])), "");
    file.chunk(0x2007, &[words(&[2, 0]), vec![0; 20]]).chunk(0x2077, &[]);
    let heard = warnings(|| assert_eq!(spelled(&file), ["R"]));
    assert!(heard.contains("hero.ASE: its colour profile") && heard.contains("0x2077"), "{heard}");
}

#[test]
fn a_broken_or_vast_file_is_refused_by_name_before_any_large_allocation() {
    let deep: Vec<_> = (0..100).map(|depth| LayerChunk { depth, ..GROUP }).collect();
    let mut long = AsepriteFile::new(8000, 8000, &[LAYER]);
    long.cel(on(0), 2, &[words(&[8000, 8000])]);
    (0..9).for_each(|_| _ = long.frame(1).cel(on(0), 1, &[words(&[0])]));
    let mut empty = AsepriteFile::new(8000, 8000, &[]);
    (0..99).for_each(|_| _ = empty.frame(1));
    let small = || AsepriteFile::new(4, 4, &[LAYER]);
    for (bytes, cause) in [
        (AsepriteFile::new(60_000, 60_000, &[]).bytes(), "60000x60000"),
        (AsepriteFile::new(1, 1, &deep).bytes(), "nesting more than 64"),
        (AsepriteFile::new(1, 1, &[LayerChunk { mode: 19, ..LAYER }]).bytes(), "blend mode 19"),
        (long.bytes(), "its frames pass the limit"),
        (empty.bytes(), "its layers pass the limit"),
        (small().picture(on(1), &lettered("R")).bytes(), "layer 1, which does not exist"),
        (small().cel(on(0), 1, &[words(&[0])]).bytes(), "linked to frame 0"),
        (small().cel(on(0), 2, &[words(&[9000, 9000]), zlib(&[0])]).bytes(), "cut short"),
    ] {
        let mut assets = Assets::new();
        let load = || assert_refused(load(&mut assets, bytes), &["hero.ASE", cause]);
        assert!(peak_bytes(load) < 1 << 20, "{cause}");
    }
}

#[test]
fn no_cut_or_changed_byte_makes_loading_panic() {
    let mut file = tilemap();
    file.tags(&[("all", [0, 1, 2, 3])]).slice("both", 3, &[&[0, 0, 0, 2, 2, 1, 1, 1, 1, 0, 0]]);
    let bytes = file.frame(5).cel(on(0), 1, &[words(&[0])]).bytes();
    let mut assets = Assets::new();
    for at in 0..bytes.len() {
        assert_refused(load(&mut assets, bytes[..at].to_vec()), &["hero.ASE"]);
        for value in [0, 1, 0x7f, 0xff] {
            let mut changed = bytes.clone();
            changed[at] = value;
            match load(&mut assets, changed) {
                Ok(sheet) => assets.free_sheet(&sheet),
                refusal => assert_refused(refusal, &["hero.ASE"]),
            }
        }
    }
}
