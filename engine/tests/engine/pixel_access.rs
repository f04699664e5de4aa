//! Changing images in place, and reading pictures back.

use sprightly::PendingPixels;
use sprightly::prelude::*;

use crate::aseprite_file::AsepriteFile;
use crate::files::{lettered, letters};
use crate::support::*;
use crate::target_history::{add_to, change_device};

/// Renders frames until the pixels come, which must be soon.
fn arrival(easel: &mut Easel, pending: &PendingPixels) -> Pixels {
    for _ in 0..4 {
        easel.paint(|_| {});
        if let Some(pixels) = pending.try_take() {
            return pixels;
        }
    }
    panic!("the pixels never came");
}

#[test]
fn an_update_shows_through_every_part_and_uploads_only_itself() {
    let mut easel = Easel::new(1, 1);
    let image = easel.add(&solid(512, 512, RED));
    let part = easel.assets().part(image, 100, 50, 3, 2).unwrap();
    easel.show(part.at(0.0, 0.0));
    easel.assets().update_image(part, 1, 0, &lettered("G B")).unwrap();
    easel.assets().update_image(image, 102, 51, &lettered("W")).unwrap();
    assert_eq!(letters(&easel.picture_of(part)), "RGR RBW");
    assert!(easel.stats.upload_bytes < 2048, "{}", easel.stats.upload_bytes);
    change_device(&mut easel);
    assert_eq!(letters(&easel.picture_of(part)), "RGR RBW");
}

#[test]
fn an_update_reaches_across_pieces_and_into_what_was_trimmed_away() {
    let mut easel = Easel::clear(1, 1);
    let wide = easel.add(&solid(4100, 1, RED));
    let stripes = Pixels::from_fn(4000, 1, |x, _| [GREEN, BLUE][x as usize % 2]);
    easel.assets().update_image(wide, 50, 0, &stripes).unwrap();
    assert!(easel.picture_of(wide).cropped(50, 0, 4000, 1) == stripes);

    easel.assets().embed("dot.ase", AsepriteFile::of_frames(&["R.......", "R......."]).bytes());
    let frames = easel.assets().sheet("dot.ase").unwrap().frames().to_vec();
    easel.assets().update_image(frames[0], 7, 0, &lettered("G")).unwrap();
    assert_eq!(letters(&easel.picture_of(frames[0])), "R......G");
}

#[test]
fn an_update_that_cannot_be_made_names_the_cause_and_changes_nothing() {
    let mut easel = Easel::clear(1, 1);
    let [image, freed] = [0, 1].map(|_| easel.add(&lettered("RG")));
    let target = easel.assets().target(4, 4).unwrap().image();
    easel.assets().free_image(freed);
    for (image, x, cause) in
        [(image, 1, "2x1"), (image, u32::MAX, "2x1"), (freed, 0, "freed"), (target, 0, "target")]
    {
        let error = easel.assets().update_image(image, x, 0, &lettered("BB")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(easel.assets().update_image(Image::WHITE, 0, 0, &lettered("B")).is_err());
    assert_eq!(letters(&easel.picture_of(image)), "RG");
}

#[test]
fn a_target_keeps_the_pixels_that_an_image_had_when_it_was_painted() {
    let mut easel = Easel::clear(1, 1);
    let (stamp, target) = (easel.add(&lettered("W")), easel.assets().target(3, 1).unwrap());
    for (x, color) in [(0.5, "R"), (1.5, "G"), (2.5, "B")] {
        easel.assets().update_image(stamp, 0, 0, &lettered(color)).unwrap();
        easel.assets().paint(target, |list| {
            list.draw(target.at(1.5, 0.5));
            list.draw(stamp.at(x, 0.5));
        });
    }
    easel.assets().update_image(stamp, 0, 0, &lettered("W")).unwrap();
    assert_eq!(letters(&easel.picture_of(target.image())), "RGB");
    change_device(&mut easel);
    assert_eq!(letters(&easel.picture_of(target.image())), "RGB");
    assert_eq!(letters(&easel.picture_of(stamp)), "W");
}

#[test]
fn updating_and_painting_in_every_frame_takes_no_more_pages() {
    let mut easel = Easel::new(1, 1);
    let (video, target) = (easel.add(&solid(400, 400, RED)), easel.assets().target(1, 1).unwrap());
    for frame in 0..300 {
        let color = Color::rgb(frame as u8, 9, 9);
        easel.assets().update_image(video, 0, 0, &solid(1, 1, color)).unwrap();
        easel.assets().paint(target, |list| {
            list.draw(target.at(0.5, 0.5));
            list.draw(video.at(200.0, 200.0));
        });
        assert_eq!(easel.show(target.at(0.5, 0.5)).get(0, 0), color);
    }
    assert_eq!(easel.assets().page_count(), 1);
}

#[test]
fn a_target_is_read_as_it_was_when_asked_for_whatever_happens_next() {
    let mut easel = Easel::new(1, 1);
    let (art, target) = (easel.add(&lettered("RG.B")), easel.assets().target(4, 1).unwrap());
    let part = easel.assets().part(target.image(), 1, 0, 2, 1).unwrap();
    easel.assets().paint(target, |list| list.draw(art.at(2.0, 0.5)));
    let [whole, middle] = [target.image(), part].map(|it| easel.assets().read_image(it).unwrap());
    easel.assets().paint(target, |list| list.set_background(WHITE));
    let later = easel.assets().read_image(target.image()).unwrap();
    easel.assets().free_image(target.image());
    change_device(&mut easel);
    assert_eq!(letters(&arrival(&mut easel, &whole)), "RG.B");
    assert_eq!(letters(&arrival(&mut easel, &middle)), "G.");
    assert_eq!(letters(&arrival(&mut easel, &later)), "WWWW");
    assert_eq!(whole.try_take(), None);
    assert_eq!(easel.assets().read_image(art).unwrap().try_take(), Some(lettered("RG.B")));
}

#[test]
fn additive_paint_on_a_blank_target_is_read_back() {
    let mut easel = Easel::new(1, 1);
    let target = easel.assets().target(1, 1).unwrap();
    let glow = Rect::new(0.0, 0.0, 1.0, 1.0).filled(RED.faded(0.4)).blend(Blend::Add);
    easel.assets().paint(target, |list| list.draw(glow));
    let pending = easel.assets().read_image(target.image()).unwrap();
    assert_eq!(arrival(&mut easel, &pending).get(0, 0), RED.faded(0.4));
}

#[test]
fn the_screen_is_read_without_its_bars_and_still_shown() {
    let mut easel = Easel::new(1, 1);
    easel.viewport = Viewport::letterboxed(uvec2(30, 16), uvec2(8, 8), Scaling::Whole);
    let art = easel.add(&unique(8, 8)).at(4.0, 4.0);
    let plain = easel.show(art);
    let pending = easel.assets().read_screen();
    assert_eq!(easel.show(art), plain);
    assert_eq!(arrival(&mut easel, &pending), plain.cropped(7, 0, 16, 16));
}

#[test]
fn a_game_that_redraws_on_demand_gets_frames_until_its_pixels_come() {
    #[derive(Default)]
    struct Photographer(Option<PendingPixels>, Option<Pixels>);
    impl Game for Photographer {
        fn frame(&mut self, frame: &mut Frame) {
            frame.set_background(BLUE);
            let pending = self.0.get_or_insert_with(|| frame.read_screen());
            self.1 = pending.try_take().or(self.1.take());
        }
    }
    let app = App::new("Test").logical_size(8, 8).redraw_on_demand(true);
    let mut run = app.headless(|_| Ok(Photographer::default())).unwrap();
    run.run_for(ms(2000)).unwrap();
    assert_eq!(run.game().1.as_ref().map(|it| it.get(0, 0)), Some(BLUE));
    assert_eq!(run.next_frame_in(), None);
}

#[test]
fn hundreds_of_scattered_updates_upload_only_themselves() {
    let (mut easel, mut dice) = (Easel::new(512, 512), Dice(4));
    let mut want = solid(512, 512, RED);
    let image = easel.add(&want);
    easel.show(image.at(256.0, 256.0));
    for _ in 0..12 {
        for _ in 0..300 {
            let (x, y, color) = (dice.below(512), dice.below(512), dice.color());
            want.set(x, y, color);
            easel.assets().update_image(image, x, y, &solid(1, 1, color)).unwrap();
        }
        assert!(easel.show(image.at(256.0, 256.0)) == want);
        assert!(easel.stats.upload_bytes < 2048, "{}", easel.stats.upload_bytes);
    }
}

#[test]
fn a_target_keeps_few_old_copies_of_an_image_that_changes_in_every_frame() {
    let mut easel = Easel::new(1, 1);
    let (video, target) =
        (easel.add(&solid(1024, 1024, RED)), easel.assets().target(1, 1).unwrap());
    for _ in 0..40 {
        easel.assets().update_image(video, 0, 0, &solid(1, 1, GREEN)).unwrap();
        for stamp in [video, Image::WHITE] {
            add_to(&mut easel, target, stamp.at(0.0, 0.0));
        }
        easel.show(target.at(0.5, 0.5));
    }
    // A new device is given each copy that is still kept, and then the image as it is now.
    change_device(&mut easel);
    easel.show(target.at(0.5, 0.5));
    assert!(easel.stats.upload_bytes < 16 * (4 << 20), "{}", easel.stats.upload_bytes);
}

#[test]
fn requests_for_the_screen_share_one_copy_of_it() {
    let mut easel = Easel::new(256, 256);
    easel.assets().read_screen().try_take();
    easel.paint(|_| {});
    let all: Vec<_> = (0..100).map(|_| easel.assets().read_screen()).collect();
    let allocated = allocation_counter::measure(|| _ = easel.show(Text::new("A")));
    assert!(allocated.bytes_max < 20 * 256 * 256 * 4, "{allocated:?}");
    assert!(all.iter().all(|it| it.try_take().is_some()));
}
