//! Works out a swarm's sprite at some time on the CPU, with the same sums as `swarm.wgsl`.

use std::f64::consts::TAU;
use std::time::Duration;

use glam::Vec2;

use super::kinds::{Kind, Repeat};
use crate::draw::instance::Instance;
use crate::draw::swarm_data::Record;
use crate::math::Color;

/// A record's spin for one radian a second.
pub(super) const SPIN_UNITS: f64 = (1_u64 << 44) as f64 / 1e6 / TAU;
/// The longest period that the shader can divide a time by.
pub(crate) const MAX_PERIOD_US: f32 = (1 << 30) as f32;
/// With less drag than this over its time, a series is more accurate than the exponential.
pub(crate) const SERIES_BELOW: f32 = 0.3;

fn time_since(now_us: u64, low: u32, high: u16) -> u64 {
    now_us.wrapping_sub(u64::from(high) << 32 | u64::from(low)) % (1 << 48)
}

pub(super) fn age_us(record: &Record, now_us: u64) -> u64 {
    time_since(now_us, record.born_us, record.high_us[1])
}

/// The time at which the record was set.
pub(super) fn set_us(record: &Record, now_us: u64) -> u64 {
    now_us.wrapping_sub(time_since(now_us, record.set_us, record.high_us[0]))
}

/// The sprite as it is drawn.
pub(super) fn instance(record: &Record, kind: &Kind, now_us: u64) -> Instance {
    let (mut instance, _) = moved(record, kind, now_us);
    let age_us = age_us(record, now_us);
    let fraction = kind.ease.apply(progress(age_us, record.tween_us, kind.repeat));
    instance.size *= kind.scales[0] + (kind.scales[1] - kind.scales[0]) * fraction;
    let [first, last] = [instance.color, record.end_color].map(|bits| {
        let [r, g, b, a] = bits.to_le_bytes();
        Color::rgba(r, g, b, a)
    });
    instance.color = first.mixed(last, fraction).to_bits();
    if let Some(clip) = &kind.clip {
        let (first, frame) =
            (Kind::first_frame(clip), clip.frame_at(Duration::from_micros(age_us)));
        instance.image = frame.id.0;
        if frame.size() != first.size() {
            instance.size = instance.size * frame.size() / first.size();
        }
        if instance.pivot == first.pivot {
            instance.pivot = frame.pivot;
        }
    }
    instance
}

/// The sprite moved and turned, with no tween or clip, and its velocity.
pub(super) fn moved(record: &Record, kind: &Kind, now_us: u64) -> (Instance, Vec2) {
    let time_us = time_since(now_us, record.set_us, record.high_us[0]);
    let (coasted, fallen) = travel(time_us as f32 * 1e-6, kind.drag);
    let part = (record.spin as f32 * ((time_us % (1 << 20)) as f32 / (1 << 20) as f32)) as i32;
    let spun = record.spin.wrapping_mul((time_us >> 20) as i32).wrapping_add(part).wrapping_add(8);
    let instance = Instance {
        position: record.start.position + record.velocity * coasted + kind.gravity * fallen,
        style: record.start.style.wrapping_add(spun.cast_unsigned() >> 4 << Instance::ANGLE_SHIFT),
        image: kind.image,
        ..record.start
    };
    (instance, record.velocity + (kind.gravity - record.velocity * kind.drag) * coasted)
}

/// The exact solution for motion under drag: how far a velocity and an acceleration of 1 move it.
fn travel(seconds: f32, drag: f32) -> (f32, f32) {
    let x = drag * seconds;
    if x < SERIES_BELOW {
        let terms = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
        let fallen = seconds * seconds * terms;
        (seconds - drag * fallen, fallen)
    } else {
        let coasted = (1.0 - (-x).exp()) / drag;
        (coasted, (seconds - coasted) / drag)
    }
}

fn progress(age_us: u64, length_us: f32, repeat: Repeat) -> f32 {
    let period = length_us.clamp(1.0, MAX_PERIOD_US / 2.0) as u64;
    let within = match repeat {
        Repeat::Once if age_us as f32 >= length_us => return 1.0,
        Repeat::Once => return age_us as f32 / length_us,
        Repeat::Loop => age_us % period,
        Repeat::PingPong => age_us % (2 * period),
    };
    within.min(2 * period - within) as f32 / period as f32
}
