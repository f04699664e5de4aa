use crate::draw::{DrawList, NineSlice, Sprite};
use crate::math::{Color, Rect};
use crate::text::{Font, ShapingOptions, Text};

/// The look of one kind of box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Face {
    /// A fill, inside a border one pixel wide.
    Flat {
        /// The inside.
        fill: Color,
        /// The edge.
        border: Color,
    },
    /// A nine-slice image.
    Sliced(NineSlice),
}

impl From<NineSlice> for Face {
    fn from(slice: NineSlice) -> Self {
        Self::Sliced(slice)
    }
}

impl Face {
    pub(super) fn draw(&self, list: &mut DrawList, area: Rect) {
        match self {
            Self::Flat { fill, border } => {
                // Skip a transparent fill: even that would overlap text and split its batch.
                if fill.a > 0 && !area.grown(-1.0).is_empty() {
                    list.draw(area.grown(-1.0).filled(*fill));
                }
                list.draw(area.outlined(*border, 1.0));
            }
            Self::Sliced(slice) => list.draw(slice.filling(area)),
        }
    }
}

/// How a [`Ui`](crate::Ui) looks. Lengths are logical pixels, and widgets grow to fit their text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skin {
    /// Behind a pane and a tooltip.
    pub pane: Face,
    /// A button at rest, and a slider's knob.
    pub button: Face,
    /// A button under the mouse or the focus.
    pub hovered: Face,
    /// A button that is held down.
    pub pressed: Face,
    /// A text field, a checkbox, a slider's track and a list.
    pub well: Face,
    /// Drawn around the focused widget while keys or a gamepad are in use.
    pub focus: Face,
    /// A checkbox's tick, positioned relative to the box's centre. The default is an accent square.
    pub tick: Option<Sprite>,
    /// The font of all text.
    pub font: Font,
    /// The size of all text but headings, which are a third larger.
    pub text_size: f32,
    /// The colour of text.
    pub text: Color,
    /// Headings, carets, and the filled part of a slider.
    pub accent: Color,
    /// Disabled widgets' text, and scroll bars.
    pub muted: Color,
    /// Laid over everything under a modal pane.
    pub veil: Color,
    /// Between a widget's edge and its text. A pane's edges and a button's sides get twice this,
    /// and a widget's top and bottom about 0.6 of it.
    pub padding: f32,
    /// Between widgets.
    pub gap: f32,
}

impl Default for Skin {
    fn default() -> Self {
        let flat = |fill, border| Face::Flat { fill: Color::hex(fill), border: Color::hex(border) };
        let accent = Color::hex(0xffc857);
        Self {
            pane: flat(0x1c1f2e, 0x454c6b),
            button: flat(0x323852, 0x454c6b),
            hovered: flat(0x454e74, 0x7783b0),
            pressed: flat(0x262b40, 0x7783b0),
            well: flat(0x11131d, 0x454c6b),
            focus: Face::Flat { fill: Color::TRANSPARENT, border: accent },
            tick: None,
            font: Font::NOTO_SANS,
            text_size: 8.0,
            text: Color::hex(0xf0ece0),
            accent,
            muted: Color::hex(0x858ca8),
            veil: Color::rgba(8, 8, 16, 160),
            padding: 3.0,
            gap: 3.0,
        }
    }
}

impl Skin {
    /// Gives `words` the font, size and colour of a label, to adapt for
    /// [`Form::text`](crate::Form::text).
    pub const fn styled<'a>(&self, words: Text<'a>) -> Text<'a> {
        words.font(self.font).size(self.text_size).color(self.text)
    }

    /// The height of a widget with one line of text.
    pub(super) fn row_height(&self) -> f32 {
        self.line_height() + 2.0 * self.inset()
    }

    pub(super) fn line_height(&self) -> f32 {
        (self.text_size * ShapingOptions::DEFAULT.line_height).ceil()
    }

    /// The padding above and below text. It is smaller, since a line includes some spacing already.
    pub(super) fn inset(&self) -> f32 {
        (self.padding * 0.6).round()
    }
}
