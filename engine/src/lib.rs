#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "bmfont",
        feature = "hot-reload",
        feature = "ldtk",
        feature = "parallel",
        feature = "recording",
        feature = "saves",
        feature = "sheet-gdx",
        feature = "sheet-json",
        feature = "tiled",
        feature = "window"
    )),
    allow(dead_code, reason = "the features share helpers, and each uses only some")
)]

// These are links to the pages in `docs`, since a package cannot reach above its own folder.
#[cfg(doctest)]
#[doc = include_str!("../manual/guide.md")]
mod guide {}

#[cfg(doctest)]
#[doc = include_str!("../manual/engine.md")]
#[doc = include_str!("../manual/maps.md")]
#[doc = include_str!("../manual/drawing.md")]
#[doc = include_str!("../manual/effects.md")]
#[doc = include_str!("../manual/formats.md")]
mod reference {}

// docs/architecture.md says what each folder holds, and the order in which they may import.
mod animation;
mod assets;
mod draw;
mod error;
mod files;
mod formats;
mod gpu;
mod image;
mod input;
mod math;
mod runner;
#[cfg(feature = "sound")]
mod sound;
mod system;
mod testing;
mod text;
mod tilemap;
mod ui;

pub use glam;

pub use self::animation::{
    Animation, Clip, Cooldown, Ease, Emitter, Interval, Motion, Shake, Sheet, Swarm, SwarmId,
    SwarmSprite, Timer, Track,
};
pub use self::assets::Assets;
#[cfg(feature = "saves")]
pub use self::assets::saves::SaveFolder;
pub use self::draw::{
    Borders, Cap, DrawList, Drawable, Effect, Gradient, Join, Layer, Light, LightMask, Lighting,
    Material, Mesh, NineSlice, Outline, Paint, PlacedSlice, Retained, Sampling, Shader, Shadows,
    Shape, Sprite, Target, Tiling, Uniform, Vertex,
};
pub use self::error::Error;
pub use self::gpu::{Canvas, Stats};
pub use self::image::{Grid, Image, PendingPixels, Pixels};
pub use self::input::{
    Actions, Button, Event, Gamepad, Input, InputDevice, Key, MouseButton, PadButton, PadEvent,
    Players, Stick, Trigger,
};
pub use self::math::collision::{self, Circle};
pub use self::math::{Blend, Camera, Color, Follow, Rect, Scaling, Viewport};
#[cfg(feature = "recording")]
pub use self::runner::Recording;
pub use self::runner::{App, Cursor, Frame, Game, Headless, Step};
#[cfg(feature = "sound")]
pub use self::sound::{Audio, Playing, Sound, SoundGroup};
pub use self::text::{Align, EachGlyph, Font, Glyph, GridFont, Span, Text};
pub use self::tilemap::{
    Body, CellShape, Contacts, Flips, MapEdits, MapLayer, MapLayerMut, MapObject, MapShape,
    MapTile, MapWorld, NewObject, Properties, Property, Solids, Terrain, TerrainLayout, Tile,
    TileMap, Tileset,
};
pub use self::ui::{
    BoxStyle, Edit, Face, Form, Pane, Panes, PlacedBox, Skin, TextBox, Ui, UiAction, Widget,
};

/// Drawing inside another program's wgpu passes. Only this module shows wgpu's types.
pub mod embed {
    pub use wgpu;

    pub use crate::gpu::{Embedded, HostPass};
}

/// The names that most games use: `use sprightly::prelude::*`.
pub mod prelude {
    pub use glam::{Affine2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

    pub use crate::{
        Actions, Align, Animation, App, Assets, Blend, Body, Borders, BoxStyle, Button, Camera,
        Cap, Circle, Clip, Color, Cooldown, DrawList, Drawable, Ease, Effect, Emitter, Error,
        Follow, Font, Form, Frame, Game, Gradient, Grid, Image, Input, Interval, Join, Key, Layer,
        Light, LightMask, Lighting, MapWorld, Material, Mesh, Motion, MouseButton, NineSlice,
        PadButton, Pane, Pixels, Players, Rect, Retained, Sampling, Scaling, Shader, Shadows,
        Shake, Shape, Sheet, Solids, Span, Sprite, Stick, Swarm, SwarmId, SwarmSprite, Target,
        Text, TextBox, TileMap, Timer, Track, Ui, Vertex, Viewport, collision,
    };
    #[cfg(feature = "sound")]
    pub use crate::{Sound, SoundGroup};
}
