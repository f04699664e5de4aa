//! The scenes and the report, compiled from the same files as sprightly-bench's.

#[path = "../../../src/shared/mod.rs"]
mod shared;

use clap::Parser;

pub use self::shared::job::Job;
pub use self::shared::report::{Row, Sample};
use self::shared::scene::{HEIGHT, Pose, SHEET_CELLS, SPRITE_SIDE, Scene, WIDTH};
pub use self::shared::{figures, scene};

pub type Failure = Box<dyn std::error::Error>;

/// Parses the command line. Fails if it asks for a scene that is not in `scenes`.
pub fn job(scenes: &[Scene]) -> Result<Job, Failure> {
    let job = Job::parse();
    if scenes.contains(&job.scene) {
        Ok(job)
    } else {
        Err(format!("this peer has no {} scene", job.scene).into())
    }
}

/// Returns the index of the image that holds a sprite, and the sprite's top-left corner in it.
pub fn source(scene: Scene, image: u32) -> (usize, [u32; 2]) {
    match scene {
        Scene::ManyImages => (image as usize, [0, 0]),
        _ => (0, [image % SHEET_CELLS * SPRITE_SIDE, image / SHEET_CELLS * SPRITE_SIDE]),
    }
}

/// Prints the row, and saves the last frame's RGBA bytes if the job asks for that.
pub fn finish(job: &Job, row: &Row, rgba: &[u8]) -> Result<(), Failure> {
    if let Some(path) = &job.screenshot {
        let rgb: Vec<u8> = rgba.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        image::save_buffer(path, &rgb, WIDTH, HEIGHT, image::ColorType::Rgb8)?;
    }
    println!("{}", serde_json::to_string(row)?);
    Ok(())
}

/// Calls `draw` for each pose in the scene's order, for libraries that leave sorting to their user.
pub fn in_order(scene: Scene, poses: &[Pose], keys: &mut Vec<u64>, mut draw: impl FnMut(&Pose)) {
    if scene != Scene::ManyImages {
        return poses.iter().for_each(draw);
    }
    // Sorting keys is quicker than sorting poses. No `y` is negative, so its bits sort as it does.
    keys.clear();
    keys.extend(
        poses.iter().zip(0..).map(|(pose, index)| u64::from(pose.y.to_bits()) << 32 | index),
    );
    keys.sort_unstable();
    keys.iter().for_each(|&key| draw(&poses[key as u32 as usize]));
}
