#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "hot-reload",
        feature = "sheet-json",
        feature = "tiled"
    )),
    allow(dead_code, reason = "the formats share helpers, and each uses only some")
)]

mod basics;
mod draw;
mod error;
mod gpu;
mod runner;
mod text;
mod toolkit;

pub use glam;

pub use basics::camera::Camera;
pub use basics::color::Color;
pub use basics::image::Image;
pub use basics::input::{Event, Input};
pub use basics::key::{Button, Key, MouseButton};
pub use basics::pixels::Pixels;
pub use basics::rect::Rect;
pub use basics::viewport::{Scaling, Viewport};
pub use draw::list::{DrawList, Drawable, Layer};
pub use draw::nine_slice::{Borders, NineSlice, Panel};
pub use draw::retained::Retained;
pub use draw::shapes::Outline;
pub use draw::sprite::{Blend, Sampling, Sprite};
pub use draw::text::{Span, Text};
pub use error::Error;
pub use gpu::canvas::Canvas;
pub use gpu::stats::Stats;
pub use runner::app::{App, Game};
pub use runner::frame::{Frame, Step};
pub use runner::headless::Headless;
pub use text::Align;
pub use text::fonts::Font;
pub use toolkit::assets::Assets;
pub use toolkit::clip::{Animation, Clip};
pub use toolkit::ease::Ease;
pub use toolkit::grid::Grid;
pub use toolkit::motion::Motion;
pub use toolkit::sheet::Sheet;
pub use toolkit::text_box::{BoxStyle, PlacedBox, TextBox};
#[cfg(feature = "tiled")]
pub use toolkit::tiled::{
    Flips, MapLayer, MapObject, MapTile, Properties, Property, Shape, TileMap,
};
pub use toolkit::timer::{Cooldown, Interval, Timer};
pub use toolkit::track::Track;

/// The names that most games use: `use sprightly::prelude::*`.
pub mod prelude {
    pub use glam::{Vec2, vec2};

    #[cfg(feature = "tiled")]
    pub use crate::TileMap;
    pub use crate::{
        Align, Animation, App, Assets, Blend, Borders, BoxStyle, Camera, Clip, Color, Cooldown,
        DrawList, Drawable, Ease, Error, Font, Frame, Game, Grid, Image, Interval, Key, Layer,
        Motion, MouseButton, NineSlice, Pixels, Rect, Retained, Sampling, Scaling, Sheet, Span,
        Sprite, Text, TextBox, Timer, Track, Viewport,
    };
}
