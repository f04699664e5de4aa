//! The draw stages.

#[cfg(test)]
mod layout_tests;
pub(super) mod light;
pub(super) mod shading;
pub(super) mod sprite;
pub(super) mod text;
