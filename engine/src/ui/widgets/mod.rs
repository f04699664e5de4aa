//! The widgets, each a method of [`Form`](super::Form).

mod basic;
pub(super) mod scroll;
mod text_edit;
pub(super) mod text_field;
