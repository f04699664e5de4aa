use std::fs;

use sprightly::prelude::*;

use crate::aseprite_file::AsepriteFile;
use crate::files::Folder;
use crate::maps::{SQUARE, TILESET, layer, tmx};
use crate::support::*;

#[test]
fn loading_a_file_twice_gives_one_image() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    solid(2048, 1100, RED).save(folder.path().join("héro one.PNG")).unwrap();
    let mut assets = Assets::new();
    let first = assets.image(folder.path().join("héro one.PNG")).unwrap();
    assert_eq!(assets.image(folder.path().join("art/../héro one.PNG")).unwrap(), first);
    assert_eq!(assets.page_count(), 1);

    (0..2).for_each(|_| assets.free_image(first));
    assert_ne!(assets.image(folder.path().join("héro one.PNG")).unwrap(), first);
    assert_eq!(assets.page_count(), 1, "the freed room is used again");
}

#[test]
fn a_freed_image_and_its_parts_draw_nothing_ever_after() {
    let mut easel = Easel::new(8, 8);
    let old = easel.add(&solid(8, 8, RED));
    let part = easel.assets().part(old, 2, 2, 4, 4).unwrap();
    assert_eq!(count(&easel.show(part.at(4.0, 4.0)), RED), 16);
    let mut newest = old;
    // More turns than a slot has generations.
    for _ in 0..600 {
        easel.assets().free_image(newest);
        easel.assets().free_image(old);
        newest = easel.add(&solid(8, 8, GREEN));
        let picture = easel.paint(|list| {
            list.draw(newest.at(0.0, 0.0));
            list.draw(old.at(4.0, 4.0));
            list.draw(part.at(4.0, 4.0));
        });
        assert_eq!([GREEN, BLACK].map(|color| count(&picture, color)), [16, 48]);
    }
}

#[test]
fn every_page_keeps_its_images_as_the_atlas_grows() {
    let mut easel = Easel::new(13, 1);
    let (mut images, mut colors) = (Vec::new(), Vec::new());
    for pages in 1..=13 {
        colors.push(Color::rgb(pages as u8 * 19, 200, 7));
        images.push(easel.add(&solid(1025, 1025, colors[pages - 1])));
        assert_eq!(easel.assets().page_count(), pages);
        let picture = easel.paint(|list| {
            for (x, image) in images.iter().enumerate() {
                list.draw(image.filling(Rect::new(x as f32, 0.0, 1.0, 1.0)));
            }
        });
        assert_eq!(row(&picture, 0)[..pages], colors);
        assert_eq!(easel.stats.draw_calls, 1);
    }
}

#[test]
fn thousands_of_images_each_keep_their_pixels() {
    let mut easel = Easel::new(3000, 1);
    let expected = Pixels::from_fn(3000, 1, |x, _| Color::hex(x * 5003));
    let mut images = Vec::new();
    for batch in expected.colors().collect::<Vec<_>>().chunks(1000) {
        images.extend(batch.iter().map(|&color| easel.add(&solid(1, 1, color))));
        easel.paint(|_| {});
    }
    let picture = easel.paint(|list| {
        images.iter().enumerate().for_each(|(x, image)| list.draw(image.at(x as f32 + 0.5, 0.5)))
    });
    assert_eq!(picture, expected);
}

#[test]
fn replacing_the_assets_replaces_what_is_drawn() {
    let mut easel = Easel::new(40, 20);
    let mut paint = |color, words| {
        *easel.assets() = Assets::new();
        let image = easel.add(&solid(1, 1, color));
        easel.paint(|list| {
            list.draw(image.at(0.5, 0.5));
            list.draw(Text::new(words).at(4.0, 0.0));
        })
    };
    let (first, second) = (paint(RED, "i"), paint(GREEN, "WW"));
    assert_eq!((first.get(0, 0), second.get(0, 0)), (RED, GREEN));
    assert!(extent(&second).unwrap()[2] > extent(&first).unwrap()[2] + 10);
}

#[test]
fn a_bad_file_gives_one_line_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    unique(30, 30).save(path("good.png")).unwrap();
    let png = fs::read(path("good.png")).unwrap();
    solid(32_769, 1, RED).save(path("wide.png")).unwrap();
    fs::write(path("cut.png"), &png[..png.len() / 2]).unwrap();
    fs::write(path("empty"), "").unwrap();
    fs::write(path("cut.ttf"), &dejavu::sans::regular()[..20_000]).unwrap();

    let mut assets = Assets::new();
    let good = assets.image(path("good.png")).unwrap();
    for (error, name, cause) in [
        (assets.image(path("missing.png")).err(), "missing.png", "cannot read"),
        (assets.image(path("empty")).err(), "empty", "not a PNG"),
        (assets.image(path("cut.png")).err(), "cut.png", "cannot decode"),
        (assets.image(path("wide.png")).err(), "wide.png", "32769x1"),
        (assets.image_from_pixels("flat", &solid(0, 4, RED)).err(), "flat", "0x4"),
        (assets.part(good, 20, 0, 11, 5).err(), "good.png", "11x5 pixels at 20,0"),
        (assets.nine_slice(good, Borders::all(16)).err(), "good.png", "32x32"),
        (assets.grid(good, Grid::new(0, 8)).err(), "good.png", "no cell of 0x8"),
        (assets.font(path("missing.ttf")).err(), "missing.ttf", "cannot read"),
        (assets.font(path("good.png")).err(), "good.png", "a PNG image, not a TrueType"),
        (assets.font(path("cut.ttf")).err(), "cut.ttf", "cut short"),
        (solid(1, 1, RED).save(path("no/folder.png")).err(), "folder.png", "cannot write"),
    ] {
        let message = format!("{:?}", error.expect(name));
        assert!(
            message.contains(name) && message.contains(cause) && !message.contains('\n'),
            "{message}"
        );
    }
}

#[test]
fn a_file_stays_until_it_is_freed_as_often_as_it_was_loaded() {
    let (folder, mut easel) = (Folder::new(), Easel::new(2, 2));
    let map_path = tmx(&folder, SQUARE, &(TILESET.to_owned() + &layer("", 1, &[1])));
    let image_path = folder.save("hero.png", &solid(2, 2, RED));
    let sheet_path = folder.write("hero.ase", AsepriteFile::of_frames(&["RR RR"]).bytes());
    for _ in 0..2 {
        let assets = easel.assets();
        let loads = [(); 2].map(|()| {
            let (image, sheet) = (assets.image(&image_path), assets.sheet(&sheet_path));
            (image.unwrap(), sheet.unwrap(), assets.map(&map_path).unwrap())
        });
        for ((image, sheet, map), left) in loads.iter().zip([4, 0]) {
            easel.assets().free_image(*image);
            easel.assets().free_sheet(sheet);
            easel.assets().free_map(map);
            let (image, sheet, map) = &loads[1];
            let [image, frame] = [*image, sheet.frames()[0]].map(|it| easel.show(it.at(1.0, 1.0)));
            assert_eq!([image, frame, easel.show(map)].map(|it| count(&it, RED)), [left; 3]);
        }
    }
}

#[test]
fn the_atlas_gives_back_the_pages_that_empty_and_keeps_what_is_left() {
    let mut easel = Easel::new(2, 1);
    let (kept, target) = (easel.add(&solid(1, 1, RED)), easel.assets().target(1, 1).unwrap());
    easel.assets().paint(target, |list| list.draw(Image::WHITE.at(0.5, 0.5).tint(GREEN)));
    let large: Vec<_> = (0..5).map(|_| easel.add(&solid(1100, 1100, BLUE))).collect();
    easel.paint(|_| {});
    large.into_iter().for_each(|image| easel.assets().free_image(image));
    assert_eq!(easel.assets().page_count(), 1);
    let both = Retained::from_iter([kept.at(0.5, 0.5), target.at(1.5, 0.5)]);
    let mut refills = 0;
    for _ in 0..400 {
        assert_eq!(row(&easel.show(&both), 0), [RED, GREEN]);
        refills += usize::from(easel.stats.draw_calls == 2);
    }
    assert_eq!(refills, 1, "the target is painted again, on a smaller texture");
}
