//! The widgets, each a method of [`Form`](super::Form). `button` in `basic.rs` is the simplest. "A
//! widget" in `docs/extending.md` lists the steps for adding one.

mod basic;
pub(super) mod scroll;
mod scroll_bar;
mod text_edit;
pub(super) mod text_field;
pub(super) mod virtual_list;
