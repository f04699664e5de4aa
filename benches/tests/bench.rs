//! Runs the benchmark's binary. These tests check counts and pictures, never times.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use sprightly::{Color, Pixels};

fn bench(folder: &tempfile::TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprightly-bench"));
    command
        .current_dir(folder)
        .env("XDG_RUNTIME_DIR", folder.path())
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn row(flags: &str) -> (Value, Pixels) {
    let folder = tempfile::tempdir().unwrap();
    let output = bench(&folder, &format!("run --json --frames 1 --screenshot out.png {flags}"));
    assert!(output.status.success(), "{output:?}");
    (
        serde_json::from_slice(&output.stdout).unwrap(),
        Pixels::load(folder.path().join("out.png")).unwrap(),
    )
}

#[test]
fn each_scene_takes_the_draw_calls_and_bytes_that_it_should() {
    let camera = 64;
    for (flags, draw_calls, upload_bytes) in [
        ("sprites --count 500", 1, 500 * 32 + camera),
        ("many-images --count 500", 1, 500 * 32 + camera),
        ("sprites-threaded --count 500", 1, 500 * 32 + camera),
        // A header for each shape, and 4 or 7 points for half of them. Shapes also need a scene.
        // The sprite after the last shape has a call of its own.
        ("shapes --count 500", 2, 625 * 32 + (500 + 125 * 11) * 16 + camera + 176),
        ("tilemap --count 200", 3, camera),
        ("text-static --count 50", 1, 0),
        ("mixed --count 2", 2, 2 * 12 * 32 + camera),
        ("mixed --count 200", 2, 200 * 12 * 32 + camera),
    ] {
        let (row, _) = row(&format!("--scene {flags}"));
        assert_eq!(
            [&row["draw_calls"], &row["upload_bytes"]],
            [draw_calls, upload_bytes],
            "{flags}"
        );
        assert!(
            row["renderer"] == "sprightly"
                && row["adapter"].is_string()
                && row["cpu_ms"].is_f64()
                && row["frame_ms"].is_f64()
        );
    }
}

#[test]
fn a_swarm_uploads_under_a_kilobyte_and_then_only_its_edits() {
    let [still, edited] = ["swarm", "swarm-edited"].map(|scene| {
        row(&format!("--scene {scene} --count 2000")).0["upload_bytes"].as_u64().unwrap()
    });
    assert!(still < 1000 && edited - still == 20 * 96, "{still} {edited}");
}

#[test]
fn a_hundred_edits_upload_under_a_mebibyte_even_with_the_whole_map_in_view() {
    let [near, whole] = ["tilemap-edited", "tilemap-edited-whole"].map(|scene| {
        row(&format!("--scene {scene} --count 256")).0["upload_bytes"].as_u64().unwrap()
    });
    assert!(near < 200_000 && (500_000..1 << 20).contains(&whole), "{near} {whole}");
}

#[test]
fn report_prints_one_table_with_a_row_for_every_scene_and_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let output = bench(&folder, "report --seconds 0 --shrink 1000");
    let report = String::from_utf8(output.stdout).unwrap();
    for start in
        ["- Adapter: ", "- Driver: ", "- CPU: ", "- Commit: ", "| `sprites` | 1000 | floor |"]
    {
        assert!(report.lines().any(|line| line.starts_with(start)), "{start}: {report}");
    }
    let rows = report.lines().filter(|line| line.starts_with("| `"));
    assert!(
        rows.clone().count() == 25 && rows.into_iter().all(|row| row.split('|').count() == 11),
        "{report}"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn any_number_of_lights_takes_a_few_draw_calls() {
    let [few, many] = [4, 256].map(|count| row(&format!("--scene lights --count {count}")));
    let bright = |picture: &Pixels| picture.colors().filter(|color| color.r > 100).count();
    assert!(many.0["draw_calls"].as_u64().unwrap() <= 7 && bright(&many.1) > 10 * bright(&few.1));
}

#[test]
fn a_windowed_program_asked_for_a_screenshot_writes_one_with_no_display() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let status = Command::new(env!("CARGO_BIN_EXE_sprightly-bench"))
        .args(["run", "--window", "--count", "9"])
        .env("SPRIGHTLY_SCREENSHOT", &path)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .status();
    assert!(status.unwrap().success());
    assert_eq!(Pixels::load(path).unwrap().get(0, 719), Color::rgb(32, 32, 48));
}

#[test]
fn the_floor_draws_the_engines_picture() {
    let [engine, floor] = ["sprightly", "floor"]
        .map(|renderer| row(&format!("--count 1000 --renderer {renderer}")).1);
    let drawn = engine.colors().filter(|color| *color != Color::rgb(32, 32, 48)).count();
    let differing =
        engine.colors().zip(floor.colors()).filter(|(a, b)| a.g.abs_diff(b.g) > 3).count();
    assert!(drawn > 150_000 && differing < drawn / 100, "{differing} of {drawn}");
}

#[test]
fn draw_renders_a_table_and_names_a_bad_row() {
    let folder = tempfile::tempdir().unwrap();
    Pixels::from_fn(2, 1, |x, _| Color::rgb(200 * x as u8, 100, 0))
        .save(folder.path().join("atlas.png"))
        .unwrap();
    let draw = |source_x| {
        let header = "x,y,w,h,src_x,src_y,src_w,src_h,degrees,flip_x,flip_y,r,g,b,a,blend";
        fs::write(
            folder.path().join("scene.csv"),
            format!("{header}\n5,5,2,2,{source_x},0,1,1,90,0,0,255,0,0,255,add"),
        )
        .unwrap();
        String::from_utf8(bench(&folder, "draw scene.csv --atlas atlas.png --out out.png").stderr)
            .unwrap()
    };
    assert_eq!(draw(1), "");
    assert_eq!(
        Pixels::load(folder.path().join("out.png")).unwrap().get(5, 5),
        Color::rgb(232, 32, 48)
    );
    assert!(
        draw(2).starts_with("sprightly-bench: scene.csv: line 2: atlas.png: 1x1 pixels at 2,0")
    );
}

#[test]
fn bad_flags_give_one_line() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("run --scene fog", "'fog'"),
        ("run --frames 0", "--frames"),
        ("run --renderer floor --scene mixed", "only the sprites scene"),
    ] {
        let output = bench(&folder, arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && message.lines().count() == 1 && message.contains(cause),
            "{message}"
        );
    }
}

/// Mesa keeps a file for each shader that it compiles.
#[test]
fn a_moving_camera_makes_the_driver_compile_no_more_shaders() {
    for scene in ["tilemap", "shapes", "text-zooming", "world-art"] {
        let [few, many] = [1, 21].map(|frames| {
            let cache = tempfile::tempdir().unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_sprightly-bench"));
            command.env("MESA_SHADER_CACHE_DIR", cache.path());
            command.args(["run", "--count=100", "--scene", scene, &format!("--frames={frames}")]);
            assert!(command.output().unwrap().status.success());
            let folders = fs::read_dir(cache.path()).unwrap().flatten();
            let shelves = folders.flat_map(|it| fs::read_dir(it.path())).flatten().flatten();
            shelves.flat_map(|it| fs::read_dir(it.path())).flatten().count()
        });
        assert!(many < few + 10, "{scene}: {few} shaders, and then {many}");
    }
}
