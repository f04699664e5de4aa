#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "hot-reload",
        feature = "sheet-json",
        feature = "tiled",
        feature = "window"
    )),
    allow(dead_code, reason = "the features share helpers, and each uses only some")
)]

#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
mod guide {}

mod basics;
mod draw;
mod error;
mod gpu;
mod runner;
#[cfg(feature = "sound")]
mod sound;
mod text;
mod toolkit;

pub use glam;

pub use basics::actions::Actions;
pub use basics::camera::Camera;
pub use basics::color::Color;
pub use basics::gamepad::{Gamepad, PadEvent, Stick};
pub use basics::image::Image;
pub use basics::input::{Event, Input};
pub use basics::key::{Button, InputDevice, Key, MouseButton, PadButton};
pub use basics::pixels::Pixels;
pub use basics::rect::Rect;
pub use basics::viewport::{Scaling, Viewport};
pub use draw::light::{Light, LightMask, Lighting};
pub use draw::list::{DrawList, Drawable, Layer};
pub use draw::material::{Material, Shader, Uniform};
pub use draw::nine_slice::{Borders, NineSlice, PlacedSlice};
pub use draw::retained::Retained;
pub use draw::shadows::Shadows;
pub use draw::shapes::Outline;
pub use draw::sprite::{Blend, Sampling, Sprite};
pub use draw::text::{Span, Text};
pub use error::Error;
pub use gpu::canvas::Canvas;
pub use gpu::stats::Stats;
pub use runner::app::{App, Game};
pub use runner::frame::{Frame, Step};
pub use runner::headless::Headless;
#[cfg(feature = "sound")]
pub use sound::audio::{Audio, Playing};
#[cfg(feature = "sound")]
pub use sound::{Sound, SoundGroup};
pub use text::Align;
pub use text::fonts::Font;
pub use toolkit::assets::Assets;
pub use toolkit::clip::{Animation, Clip};
pub use toolkit::ease::Ease;
pub use toolkit::grid::Grid;
pub use toolkit::motion::Motion;
pub use toolkit::particles::Emitter;
pub use toolkit::shake::Shake;
pub use toolkit::sheet::Sheet;
pub use toolkit::target::Target;
pub use toolkit::text_box::{BoxStyle, PlacedBox, TextBox};
#[cfg(feature = "tiled")]
pub use toolkit::tiled::{
    Flips, MapLayer, MapObject, MapShape, MapTile, Properties, Property, TileMap,
};
pub use toolkit::timer::{Cooldown, Interval, Timer};
pub use toolkit::track::Track;
pub use toolkit::ui::form::Form;
pub use toolkit::ui::pane::{Pane, Panes};
pub use toolkit::ui::skin::{Face, Skin};
pub use toolkit::ui::{Edit, Ui, UiAction, Widget};

/// Drawing inside another program's wgpu passes. Only this module shows wgpu's types.
pub mod embed {
    pub use wgpu;

    pub use crate::gpu::embedded::{Embedded, HostPass};
}

/// The names that most games use: `use sprightly::prelude::*`.
pub mod prelude {
    pub use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

    #[cfg(feature = "tiled")]
    pub use crate::TileMap;
    pub use crate::{
        Actions, Align, Animation, App, Assets, Blend, Borders, BoxStyle, Button, Camera, Clip,
        Color, Cooldown, DrawList, Drawable, Ease, Emitter, Error, Font, Form, Frame, Game, Grid,
        Image, Input, Interval, Key, Layer, Light, LightMask, Lighting, Material, Motion,
        MouseButton, NineSlice, PadButton, Pane, Pixels, Rect, Retained, Sampling, Scaling, Shader,
        Shadows, Shake, Sheet, Span, Sprite, Stick, Target, Text, TextBox, Timer, Track, Ui,
        Viewport,
    };
    #[cfg(feature = "sound")]
    pub use crate::{Sound, SoundGroup};
}
