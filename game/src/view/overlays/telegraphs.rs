//! Draws marked attacks: hatched tiles for a fixed one, and a chain and ring for one that follows.

use std::time::Duration;

use sprightly::prelude::*;

use crate::rules::components::Mark;
use crate::rules::{Actor, Threat, Tiles};
use crate::view::animation::actor_sprite::ActorSprite;
use crate::view::palette::INK;
use crate::view::{ATTACKS, Art, GROUND, center, tile_under};

const POP: Duration = Duration::from_millis(90);
const SWITCH: Duration = Duration::from_millis(180);
const LINK_PX: f32 = 5.0;
const MIN_LINKS: f32 = 2.0;
const RING_RADIUS_PX: f32 = 9.0;
/// The opacity of the tiles that a following or dormant attack would hit if the light changed.
const FALLBACK_OPACITY: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Appearance {
    /// The latest command did not change the attack.
    Unchanged,
    New,
    /// A change of light has turned a fixed attack into a following one, or the reverse.
    Switched,
}

/// The on-screen warning of one marked attack.
pub struct Telegraph {
    threat: Threat,
    appearance: Appearance,
    /// The tiles to hatch. Faint hatches never overlap, or they would look like a fixed attack.
    hatched: Tiles,
}

impl Telegraph {
    /// `before` holds the threats from before the latest command, minus any that were marked again.
    pub fn all(threats: &[Threat], before: &[Threat]) -> Vec<Self> {
        let threats = threats.iter().filter(|threat| !matches!(threat.mark, Mark::Lob(_)));
        let fixed = threats.clone().filter(|threat| is_fixed(threat));
        let mut taken: Tiles = fixed.map(|threat| threat.tiles).collect();
        let telegraph = |&threat: &Threat| {
            let hatched = if is_fixed(&threat) { threat.tiles } else { threat.tiles - taken };
            taken |= hatched;
            let same = |it: &&Threat| it.who.entity == threat.who.entity && it.mark == threat.mark;
            let appearance = match before.iter().find(same) {
                None => Appearance::New,
                Some(before) if before.follows == threat.follows => Appearance::Unchanged,
                Some(_) => Appearance::Switched,
            };
            Self { threat, appearance, hatched }
        };
        let mut all = Vec::from_iter(threats.map(telegraph));
        // Chains are drawn last, so that no fixed attack's frame hides one.
        all.sort_by_key(|it| it.threat.follows);
        all
    }

    pub fn draw(
        &self,
        list: &mut DrawList,
        art: &Art,
        actors: &[ActorSprite],
        blocked: &[Actor],
        now: Duration,
    ) {
        let Some(sprite) = actors.iter().find(|it| it.is(self.threat.who)) else { return };
        let progress = match self.appearance {
            Appearance::Unchanged => 1.0,
            Appearance::New => now.saturating_sub(sprite.marks_at).div_duration_f32(POP).min(1.0),
            Appearance::Switched => now.div_duration_f32(SWITCH).min(1.0),
        };
        let (attacker, thief) = (sprite.position(now), actors[0].position(now));
        list.set_layer(GROUND);
        self.draw_hatching(list, art, thief, progress);
        list.set_layer(ATTACKS);
        let target = tile_under(thief);
        let is_blocked = blocked.contains(&self.threat.who);
        if is_fixed(&self.threat) && self.threat.tiles.contains(target) && !is_blocked {
            // The thief's sprite hides the hatching on its tile, so that tile also gets a frame.
            let frame = Sprite::new(art.marks.struck, center(target));
            list.draw(frame.scaled(2.0 - Ease::Out.apply(progress)).opacity(progress * 4.0));
        }
        let is_switching = self.appearance == Appearance::Switched && progress < 1.0;
        let ring = Sprite::new(art.marks.ring, thief);
        if self.threat.follows && (progress > 0.0 || is_switching) {
            draw_chain(list, art, attacker, thief, Ease::Out.apply(progress));
            let slack = 1.0 - Ease::Out.apply(progress);
            list.draw(ring.scaled(1.0 + 1.5 * slack).flash(slack).opacity(progress * 4.0));
        } else if is_switching {
            let burst = Ease::Out.apply(progress);
            draw_chain(list, art, attacker, thief, 1.0 - burst);
            list.draw(ring.scaled(1.0 + 1.5 * burst).opacity(1.0 - burst));
        }
    }

    fn draw_hatching(&self, list: &mut DrawList, art: &Art, thief: Vec2, progress: f32) {
        let Threat { tiles, follows, .. } = self.threat;
        let opacity = if is_fixed(&self.threat) { 1.0 } else { FALLBACK_OPACITY };
        for tile in tiles.iter() {
            let position = center(tile);
            let opacity = if self.hatched.contains(tile) { opacity } else { 0.0 };
            let hatch = Sprite::new(art.marks.fixed, position).opacity(opacity);
            match self.appearance {
                Appearance::Switched if progress < 1.0 && follows => {
                    // A copy of each hatch flies into the ring, and a faint one stays behind.
                    let flight = Ease::Out.apply(progress);
                    let flying = Sprite::new(art.marks.fixed, position.lerp(thief, flight));
                    list.draw(hatch);
                    list.draw(flying.scaled(1.0 - flight));
                }
                Appearance::Switched if progress < 1.0 => {
                    let height = 1.0 - Ease::Out.apply(progress);
                    list.draw(hatch.scaled(1.0 + 0.5 * height).flash(height));
                }
                _ => list.draw(hatch.scaled(Ease::Overshoot.apply(progress))),
            }
        }
    }
}

fn is_fixed(threat: &Threat) -> bool {
    !threat.follows && !threat.is_dormant
}

/// Draws the first `fraction` of the chain from the attacker to the ring.
fn draw_chain(list: &mut DrawList, art: &Art, from: Vec2, to: Vec2, fraction: f32) {
    let end = to - (to - from).normalize_or_zero() * RING_RADIUS_PX;
    let count = (from.distance(end) / LINK_PX).ceil().max(MIN_LINKS);
    let place = |link: usize| from.lerp(end, link as f32 / count).round() + 0.5;
    // A cord joins the links, so that they read as one chain in a crowd.
    let links = 1..=(count * fraction) as usize;
    for link in links.clone().skip(1) {
        list.draw(Sprite::line(place(link - 1), place(link), INK, 3.0));
    }
    links.for_each(|link| list.draw(Sprite::new(art.marks.link, place(link))));
}
