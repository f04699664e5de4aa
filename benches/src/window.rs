//! `run --window`: shows a scene in a window, under a status bar with its timings.

use std::time::{Duration, Instant};

use sprightly::Stats;
use sprightly::prelude::*;

use crate::scenes::{EngineScene, sizes};
use crate::shared::job::Job;

const REFRESH: Duration = Duration::from_millis(500);

pub fn show(job: &Job) -> Result<(), Error> {
    let [window, logical] = sizes(job.scene);
    let app = App::new(format!("Sprightly: {}", job.scene))
        .logical_size(logical.x, logical.y)
        .window_size(window.x, window.y)
        .min_window_size(320, 180);
    app.scaling(Scaling::Fit).vsync(false).max_delta(Duration::MAX).run(|assets| {
        let mut scene = EngineScene::new(job.scene, job.count(), assets)?;
        let (mut number, mut status, mut since_refresh) = (0, String::new(), REFRESH);
        Ok(move |frame: &mut Frame<'_>| {
            if frame.input().pressed(Key::Escape) {
                frame.quit();
            }
            scene.simulate(number);
            number += 1;
            let started = Instant::now();
            scene.draw(frame.draw_list());
            since_refresh += frame.delta();
            if since_refresh >= REFRESH && number > 1 {
                (status, since_refresh) =
                    (describe(frame.stats(), started.elapsed(), frame.delta()), Duration::ZERO);
            }
            frame.set_camera(Camera::SCREEN);
            frame.set_layer(Layer::new(1));
            let (width, size) = (logical.x as f32, logical.x as f32 / 80.0);
            frame.draw(Rect::new(0.0, 0.0, width, 2.0 * size).filled(Color::BLACK));
            frame.draw(Text::new(&status).size(size).at(0.75 * size, size / 3.0));
        })
    })
}

fn describe(stats: Stats, drawing: Duration, frame: Duration) -> String {
    let Stats { sprites, draw_calls, upload_bytes, encode_time, .. } = stats;
    let [cpu_ms, frame_ms] = [drawing + encode_time, frame].map(|time| time.as_secs_f64() * 1000.0);
    format!(
        "CPU {cpu_ms:.2} ms  ·  frame {frame_ms:.1} ms  ·  {sprites} sprites, {draw_calls} draw calls and {upload_bytes} bytes uploaded, with this bar"
    )
}
