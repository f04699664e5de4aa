/// An easing curve: how a change is spread over its duration.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Ease {
    /// At a steady rate.
    #[default]
    Linear,
    /// Slowly at first (quadratic).
    In,
    /// Slowly at the end (quadratic).
    Out,
    /// Slowly at both ends (smoothstep).
    InOut,
    /// Overshoots by about a tenth, and then settles back.
    Overshoot,
    /// All at once, at the end.
    Step,
}

impl Ease {
    /// The fraction of the change that is made at `progress`, which is clamped to 0..=1.
    pub fn apply(self, progress: f32) -> f32 {
        let done = progress.clamp(0.0, 1.0);
        let left = 1.0 - done;
        match self {
            Self::Linear => done,
            Self::In => done * done,
            Self::Out => 1.0 - left * left,
            Self::InOut => done * done * (3.0 - 2.0 * done),
            Self::Overshoot => 1.0 - left * left * (left - 1.7 * done),
            Self::Step => done.floor(),
        }
    }
}
