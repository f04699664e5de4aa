//! An animation's place, speed and events.

use sprightly::prelude::*;

use crate::aseprite_file::*;
use crate::files::*;
use crate::support::*;

fn lettered_clip() -> Clip {
    let clip = Clip::even([Image::WHITE; 3], ms(100));
    clip.with_event(0, "a").with_event(1, "b").with_event(2, "c")
}

fn heard(animation: &mut Animation, steps: u32, total_ms: u64) -> String {
    let mut heard = String::new();
    for _ in 0..steps {
        animation.advance(ms(total_ms) / steps);
        heard.extend(animation.events());
    }
    heard
}

#[test]
fn each_showing_of_a_frame_is_reported_once_at_any_frame_rate_and_speed() {
    for (clip, expected) in [
        (lettered_clip(), "abcabcabc"),
        (lettered_clip().times(2), "abcabc"),
        (lettered_clip().reversed().once(), "cba"),
        (lettered_clip().ping_pong(), "abcbabcba"),
        (lettered_clip().ping_pong().times(2), "abcba"),
    ] {
        for (steps, speed) in [(1, 1.0), (8, 1.0), (1000, 1.0), (5, 2.0), (3125, 0.25)] {
            let mut animation = Animation::new(clip.clone());
            animation.set_speed(speed);
            assert_eq!(
                heard(&mut animation, steps, (800.0 / speed) as u64),
                expected,
                "{steps} at {speed}"
            );
            assert_eq!(heard(&mut animation, 3, 0), "");
        }
    }
}

#[test]
fn a_change_of_clip_can_keep_its_place_and_reports_nothing_twice() {
    let slow = Clip::even([Image::WHITE; 3], ms(200)).with_event(1, "B").with_event(2, "C");
    let mut animation = Animation::new(lettered_clip());
    assert_eq!(heard(&mut animation, 4, 400), "abcab");
    animation.play_synced(&slow);
    assert_eq!((animation.frame_index(), animation.time()), (1, ms(200)));
    assert_eq!(heard(&mut animation, 2, 200), "C");
    animation.set_speed(0.5);
    animation.play(&lettered_clip());
    animation.seek(ms(150));
    assert_eq!((heard(&mut animation, 1, 100), animation.time()), ("c".into(), ms(200)));
    animation.restart();
    animation.set_speed(0.0);
    assert_eq!((heard(&mut animation, 5, 5000), animation.frame_index()), ("a".into(), 0));
}

#[test]
fn aseprites_user_data_becomes_events_from_the_file_and_from_its_json() -> Result<(), Error> {
    let text = |text: &str| [longs(&[1]), words(&[text.len() as u16]), text.into()];
    let mut file = AsepriteFile::new(1, 1, &[LAYER, LayerChunk { flags: 0, ..LAYER }]);
    file.chunk(0x2020, &text("the layer's"));
    file.tags(&[("all", [0, 3, 0, 0]), ("end", [2, 3, 1, 0])]);
    file.chunk(0x2020, &[longs(&[0])]).chunk(0x2020, &text("T"));
    file.picture(on(1), &lettered("R")).chunk(0x2006, &[vec![0; 36]]).chunk(0x2020, &text("2"));
    file.picture(on(0), &lettered("R")).chunk(0x2020, &text("1"));
    // The first link holds the cel over, and the second shows it anew.
    file.frame(100).cel(on(0), 1, &[words(&[0])]);
    file.frame(100).frame(100).cel(on(0), 1, &[words(&[0])]);
    let mut assets = Assets::new();
    assets.embed("hero", file.bytes());
    let frames = [r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 100}"#; 4].join(",");
    let json = format!(
        r#"{{"frames": [{frames}], "meta": {{"image": "dot.png", "frameTags": [{{"name": "all", "from": 0, "to": 3}},
        {{"name": "end", "from": 2, "to": 3, "direction": "reverse", "data": "T"}}], "layers": [
        {{"cels": [{{"frame": 0, "data": "1"}}, {{"frame": 3, "data": "1"}}]}}, {{"cels": [{{"frame": 0, "data": "2"}}]}}]}}}}"#
    );
    assets.embed("hero.json", json.into_bytes());
    assets.embed("dot.png", png(&lettered("R")));
    for name in ["hero", "hero.json"] {
        let sheet = assets.sheet(name)?;
        let clips = [sheet.clip("all")?, sheet.to_clip(), sheet.clip("end")?];
        assert_eq!(
            clips.map(|clip| heard(&mut Animation::new(clip), 7, 350)),
            ["121", "121", "1T1T"],
            "{name}"
        );
    }
    Ok(())
}

#[test]
fn a_last_frame_with_no_duration_is_reported_and_steps_do_not_affect_equality() {
    let clip = Clip::new([(Image::WHITE, ms(100)), (Image::WHITE, ms(0))]);
    let clip = clip.with_event(0, "a").with_event(1, "z");
    for (clip, expected) in [(clip.clone().once(), "az"), (clip, "azaza")] {
        let [mut once, mut often] = [clip.clone(), clip].map(Animation::new);
        assert_eq!([heard(&mut once, 1, 200), heard(&mut often, 4, 200)], [expected; 2]);
        assert_eq!(once, often);
    }
}
