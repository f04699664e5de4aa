/// How a colour is combined with what is behind it.
///
/// `Over` and `Add` share a draw call. Each change to or from another mode costs one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Ordinary alpha blending.
    #[default]
    Over,
    /// Additive blending, which brightens, as fire and sparks do.
    Add,
    /// Multiplies what is behind by its colour, which darkens, as shadows and stains do.
    Multiply,
    /// Lightens towards white without passing it, as mist and soft glows do.
    Screen,
    /// Makes what is behind transparent, which cuts holes in a [`Target`](crate::Target). In a
    /// window that shows as black.
    Erase,
}

impl Blend {
    /// The mode of its draw call. Premultiplied colour adds when its alpha is zero.
    #[inline]
    pub(crate) fn of_call(self) -> Self {
        if self == Self::Add { Self::Over } else { self }
    }
}
