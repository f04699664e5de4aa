//! Things that change with time: sprite sheets and their clips, eased tracks, timers and swarms.

pub(crate) mod clip;
mod ease;
mod motion;
mod particles;
mod player;
mod shake;
pub(crate) mod sheet;
pub(crate) mod swarm;
mod timer;
mod track;

pub use self::clip::Clip;
pub use self::ease::Ease;
pub use self::motion::Motion;
pub use self::particles::Emitter;
pub use self::player::Animation;
pub use self::shake::Shake;
pub use self::sheet::Sheet;
pub use self::swarm::{Swarm, SwarmId, SwarmSprite};
pub use self::timer::{Cooldown, Interval, Timer};
pub use self::track::Track;
