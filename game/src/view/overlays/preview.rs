use std::time::Duration;

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::{Actor, Command, Event, Refusal, Run, Tile, Tiles};
use crate::view::palette::FLAME;
use crate::view::{ABOVE, Art, Comfort, FIGURE, Shown, center};

/// What one creature, or the thief, would come to.
struct Fate {
    /// As it stands now.
    who: Actor,
    damage: u8,
    dies: bool,
    notices: bool,
}

/// What a command would do, found by playing it on a copy of all that the player knows.
pub struct Preview {
    pub command: Command,
    pub refusal: Option<Refusal>,
    pub health_lost: u8,
    thief_ends_at: Tile,
    newly_lit: Tiles,
    /// What the fuses that it would start will cover.
    pub newly_doomed: Tiles,
    fates: Vec<Fate>,
}

impl Preview {
    pub fn new(run: &Run, shown: &Shown, command: Command) -> Self {
        let thief = shown.thief.actor;
        let mut preview = Self {
            command,
            refusal: None,
            health_lost: 0,
            thief_ends_at: thief.tile,
            newly_lit: Tiles::NONE,
            newly_doomed: Tiles::NONE,
            fates: Vec::new(),
        };
        let (after, events) = match run.preview(command) {
            Ok(outcome) => outcome,
            Err(refusal) => return Self { refusal: Some(refusal), ..preview },
        };
        for who in shown.creatures.iter().map(|body| body.actor).chain([thief]) {
            let mut fate = Fate { who, damage: 0, dies: false, notices: false };
            for event in &events {
                match *event {
                    Event::Hurt { who, damage, .. } if who.entity == fate.who.entity => {
                        fate.damage += damage
                    }
                    Event::Died { who, .. } => fate.dies |= who.entity == fate.who.entity,
                    Event::Noticed { who } => fate.notices |= who.entity == fate.who.entity,
                    _ => {}
                }
            }
            preview.health_lost = fate.damage;
            preview.fates.push(fate);
        }
        preview.newly_doomed = after.doomed() - run.dungeon().doomed() - after.map().walls;
        preview.thief_ends_at = after.thief().tile;
        if matches!(command, Command::Use(..)) {
            preview.newly_lit = after.lighting().lit - shown.lit;
        }
        preview
    }

    pub fn draw(&self, list: &mut DrawList, art: &Art, shown: &Shown, comfort: Comfort) {
        let (thief, signals) = (shown.thief.actor, comfort.signals());
        list.set_layer(ABOVE);
        draw_dotted(list, self.newly_lit, Tiles::NONE, FLAME);
        art.finishes.with_signals(list, comfort, |list| {
            for tile in self.newly_doomed.iter() {
                list.draw(Sprite::new(art.marks.blast, center(tile)).opacity(0.45));
            }
        });
        if self.thief_ends_at != thief.tile {
            let ghost = art.poses(thief.kind).idle.frame_at(Duration::ZERO);
            list.draw(
                Sprite::new(ghost, center(self.thief_ends_at)).tint(signals.safe).opacity(0.6),
            );
        }
        for Fate { who, damage, dies, notices } in &self.fates {
            let (tile, color) = if *who == thief {
                (self.thief_ends_at, signals.attack)
            } else {
                (who.tile, FLAME)
            };
            let place = center(tile);
            if *dies {
                list.draw(Sprite::new(art.icons.skull, place).opacity(0.9));
            } else if *notices {
                list.draw(art.marks.alert.at(place.x - 4.5, place.y - 11.5));
            }
            if *damage > 0 {
                let style = FIGURE.size(9.0).color(color).at(place.x + 4.0, place.y - 10.0);
                list.draw(Text::format(format_args!("\u{2212}{damage}")).like(style));
            }
        }
    }
}
