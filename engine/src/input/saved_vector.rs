//! Saves a vector as two numbers, which spares every game glam's `serde` feature.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) fn serialize<S: Serializer>(vector: &Vec2, serializer: S) -> Result<S::Ok, S::Error> {
    vector.to_array().serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    <[f32; 2]>::deserialize(deserializer).map(Vec2::from)
}
