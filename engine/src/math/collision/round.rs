//! Sweeps a circle from the origin against a convex polygon: a ray against the polygon, rounded.

use glam::Vec2;

use super::cast::Contact;
use super::convex::{edges, encloses, outward};

/// `points` run clockwise on screen, and `offset` moves them. One point is a polygon too.
pub(super) fn cast(
    radius: f32,
    motion: Vec2,
    points: &[Vec2],
    offset: Vec2,
    slack: f32,
) -> Option<Contact> {
    let sides = edges(points).map(|(from, to)| (from + offset, to + offset));
    let nearest = sides.clone().map(|(from, to)| nearest_on(from, to));
    let nearest = nearest.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let core = (radius - slack).max(radius / 2.0);
    if encloses(points, -offset) {
        return Some(Contact::inside(nearest.normalize_or(Vec2::NEG_Y)));
    }
    if nearest.length() < core {
        return Some(Contact::inside(-nearest.normalize_or(Vec2::Y)));
    }
    let mut first: Option<Contact> = None;
    let mut consider = |time: f32, normal: Vec2| {
        let approach = -normal.dot(motion);
        let order = time + slack / approach;
        if approach > 0.0 && time < 1.0 && first.is_none_or(|first| order < first.order) {
            first =
                Some(Contact { time: time.max(0.0), order, normal, sunk: 0.0, is_inside: false });
        }
    };
    let (direction, distance) = motion.normalize_and_length();
    for (from, to) in sides {
        let normal = outward(from, to);
        let gap = -normal.dot(from) - radius;
        let time = gap / -normal.dot(motion);
        let along = (motion * time.max(0.0) - from).dot(to - from);
        if gap >= core - radius && (0.0..=from.distance_squared(to)).contains(&along) {
            consider(time, normal);
        }
        let (ahead, aside) = (from.dot(direction), direction.perp_dot(from));
        if distance > 0.0 && ahead > 0.0 && aside.abs() < core {
            let back = (radius * radius - aside * aside).sqrt();
            let normal = -(direction * back + direction.perp() * aside) / radius;
            consider((ahead - back) / distance, normal);
        }
    }
    first
}

/// The point of a line that is nearest to the origin.
fn nearest_on(from: Vec2, to: Vec2) -> Vec2 {
    let length_squared = from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, (from.dot(from - to) / length_squared).clamp(0.0, 1.0))
}
