use crate::image::Image;

/// What the mouse looks like over the window, for [`Frame::set_cursor`](crate::Frame::set_cursor).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's usual one.
    #[default]
    Arrow,
    /// Nothing.
    Hidden,
    /// For something that can be clicked.
    Hand,
    /// For text.
    Text,
    /// For aiming.
    Crosshair,
    /// For something that can be dragged.
    Grab,
    /// For something that cannot be done.
    Forbidden,
    /// Your own art, enlarged as the logical screen is, up to 256 pixels. It points with its
    /// [pivot](Image::with_pivot). The system draws it, so it never lags.
    Image(Image),
}
