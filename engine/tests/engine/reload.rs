use std::time::{Duration, Instant};
use std::{fs, thread};

use sprightly::prelude::*;

use crate::aseprite_file::AsepriteFile;
use crate::files::*;
use crate::maps::*;
use crate::support::*;

fn watching(width: u32, height: u32) -> Easel {
    let mut easel = Easel::clear(width, height);
    easel.assets().watch_files().unwrap();
    easel
}

/// The system reports changes in its own time.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(30), "the change never arrived");
        thread::sleep(ms(10));
    }
}

#[track_caller]
fn wait_to_see(easel: &mut Easel, drawable: impl Drawable + Copy, expected: &str) {
    wait_until(|| {
        easel.assets().reload_changed();
        letters(&easel.show(drawable)) == expected
    });
}

#[test]
fn an_image_and_its_parts_follow_a_file_that_is_renamed_into_place() {
    let folder = Folder::new();
    let path = folder.save("hero.png", &lettered("RG"));
    let mut easel = Easel::clear(2, 1);
    let image = easel.assets().image(&path).unwrap();
    let part = easel.assets().part(image, 1, 0, 1, 1).unwrap();
    easel.assets().watch_files().unwrap();
    for (saved, right) in [("BW", "W."), ("GR", "R.")] {
        fs::rename(folder.save("hero.tmp", &lettered(saved)), &path).unwrap();
        wait_to_see(&mut easel, image.at(1.0, 0.5), saved);
        assert_eq!(letters(&easel.show(part.at(0.5, 0.5))), right);
    }
    assert_eq!(easel.assets().reload_count(), 2);
}

#[test]
fn a_broken_save_keeps_the_old_picture_until_it_is_mended() {
    let (folder, mut easel) = (Folder::new(), watching(1, 1));
    let image = easel.assets().image(folder.save("hero.png", &lettered("R"))).unwrap();
    folder.write("hero.png", &png(&lettered("G"))[..30]);
    let mut error = None;
    wait_until(|| {
        error = easel.assets().reload_changed().pop();
        error.is_some()
    });
    assert_refused(error.map_or(Ok(()), Err), &["hero.png"]);
    assert_eq!(letters(&easel.show(image.at(0.5, 0.5))), "R");
    folder.save("hero.png", &lettered("B"));
    wait_to_see(&mut easel, image.at(0.5, 0.5), "B");
}

#[test]
fn an_image_follows_its_folder_being_removed_or_moved_and_made_again() {
    let (folder, mut easel) = (Folder::new(), watching(1, 1));
    let save = |color| folder.save("art/heroes/a.png", &lettered(color));
    let sprite = easel.assets().image(save("R")).unwrap().at(0.5, 0.5);
    let save_twice = |easel: &mut Easel| {
        for color in ["G", "B"] {
            save(color);
            wait_to_see(easel, sprite, color);
        }
    };
    fs::remove_dir_all(folder.path("art/heroes")).unwrap();
    save_twice(&mut easel);

    fs::remove_dir_all(folder.path("art")).unwrap();
    wait_until(|| !easel.assets().reload_changed().is_empty());
    save_twice(&mut easel);

    fs::rename(folder.path("art"), folder.path("old")).unwrap();
    save_twice(&mut easel);
}

#[test]
fn a_sheet_gains_frames_and_clips_while_its_old_handles_show_the_new_pixels() {
    let (folder, mut easel) = (Folder::new(), watching(2, 1));
    let path = folder.write("hero.ase", AsepriteFile::of_frames(&["R.", "R."]).bytes());
    let sheet = easel.assets().sheet(path).unwrap();
    let [first, second] = [0, 1].map(|index| sheet.frames()[index].at(1.0, 0.5));
    let mut longer = AsepriteFile::of_frames(&["GG", ".B", "WW"]);
    folder.write("hero.ase", longer.tags(&[("new", [2, 2, 0, 0])]).bytes());
    wait_to_see(&mut easel, first, "GG");
    assert_eq!(letters(&easel.show(second)), ".B");
    assert_eq!(letters(&easel.picture_of(sheet.clip("new").unwrap().frame_at(ms(0)))), "WW");
}

#[test]
fn an_embedded_sheet_follows_its_image_on_disk() {
    let (folder, mut easel) = (Folder::new(), watching(1, 1));
    let json = r#"{"frames": [{"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}]}"#;
    easel.assets().embed(folder.path("art.json"), json.as_bytes());
    easel.assets().embed(folder.path("art.png"), png(&lettered("RG")));
    let sprite = easel.assets().sheet(folder.path("art.json")).unwrap().frames()[0].at(0.5, 0.5);
    assert_eq!(letters(&easel.show(sprite)), "G");
    folder.save("art.png", &lettered("RB"));
    wait_to_see(&mut easel, sprite, "B");
}

#[test]
fn a_file_that_stood_in_for_a_missing_one_gives_way_when_that_is_back() {
    let (folder, mut easel) = (Folder::new(), watching(1, 1));
    folder.save("sky.png", &lettered("R"));
    let body = r#"<imagelayer><image source="art/sky.png"/></imagelayer>"#;
    let map = easel.assets().map(tmx(&folder, SQUARE, body)).unwrap();
    assert_eq!(letters(&easel.show(&map)), "R");
    folder.save("art/sky.png", &lettered("G"));
    wait_to_see(&mut easel, &map, "G");
}

#[test]
fn a_running_game_follows_its_map_its_tileset_and_its_image() {
    let folder = Folder::new();
    let body =
        |gids| r#"<tileset firstgid="1" source="sets/a.tsx"/>"#.to_owned() + &layer("", 2, gids);
    let tileset = TILESET.replace("tiles.png", "art.png");
    folder.write("sets/a.tsx", &tileset);
    folder.save("sets/art.png", &lettered(TILES));
    let path = tmx(&folder, SQUARE, &body(&[1, 2]));
    let start = |assets: &mut Assets| {
        assets.watch_files()?;
        let map = assets.map(&path)?;
        Ok(move |frame: &mut Frame| frame.draw(&map))
    };
    let mut run = App::new("Map").window_size(4, 1).headless(start).unwrap();
    let mut wait_for = |expected: &str| {
        wait_until(|| run.frame(ms(1)).is_ok() && letters(&run.pixels().unwrap()) == expected);
    };
    wait_for("RRGG");
    tmx(&folder, SQUARE, &body(&[3, 1]));
    wait_for("BBRR");
    folder.save("sets/art.png", &lettered("WWRRGGBB WWRRGGBB"));
    wait_for("GGWW");
    folder.write("sets/a.tsx", tileset.replace("art.png", "../tiles.png"));
    wait_for("BBRR");
}

#[test]
fn reloading_again_and_again_does_not_grow_the_atlas() {
    let (folder, mut easel) = (Folder::new(), watching(1, 1));
    let image = easel.assets().image(folder.save("sky.png", &solid(1100, 1100, RED))).unwrap();
    for (color, letter) in [(GREEN, "G"), (BLUE, "B"), (WHITE, "W"), (RED, "R")] {
        folder.save("sky.png", &solid(1100, 1100, color));
        wait_to_see(&mut easel, image.at(0.0, 0.0), letter);
    }
    assert_eq!(easel.assets().page_count(), 1);
}

#[test]
fn a_material_follows_its_shader_and_keeps_the_old_one_past_a_broken_save() {
    let (folder, mut easel) = (Folder::new(), watching(1, 1));
    let save = |fields: &str, color: &str| {
        let wgsl = format!(
            "struct Uniforms {{ {fields} }}\nfn shade(pixel: Pixel) -> vec4f {{ return {color}; }}"
        );
        folder.write("paint.wgsl", wgsl.as_bytes())
    };
    let shader = easel.assets().shader(save("ink: vec4f", "uniforms.ink")).unwrap();
    let material = shader.material().with("ink", RED);
    let shown = |easel: &mut Easel| letters(&easel.paint(|list| list.shade_screen(&material)));
    save("ink: vec4f", "uniforms.");
    let mut error = None;
    wait_until(|| {
        error = easel.assets().reload_changed().pop();
        error.is_some()
    });
    assert!(matches!(error, Some(Error::Shader { line: Some(2), .. })), "{error:?}");
    assert_eq!(shown(&mut easel), "R");
    save("other: f32, ink: vec4f", "uniforms.ink.brga");
    wait_until(|| easel.assets().reload_changed().is_empty() && shown(&mut easel) == "G");
}
