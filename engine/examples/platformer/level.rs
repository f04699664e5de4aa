//! One level in play: its edited map, its keepers, and what heroes do to it.

use std::time::Duration;

use sprightly::NewObject;
use sprightly::prelude::*;

use crate::hero::Hero;

const LIT_BEACON: u32 = 150;

/// Something that happened at a place, which makes a sound and some particles.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    Step,
    Coin,
    Break,
    Hurt,
    Light,
}

pub struct Level {
    pub map: TileMap,
    pub speeches: Vec<(Rect, TextBox)>,
    /// It starts when the beacon is lit.
    pub ending: Option<Timer>,
}

impl Level {
    /// `map` stays as it is, since edits go to a clone.
    pub fn new(assets: &mut Assets, map: &TileMap, style: &BoxStyle) -> Self {
        let speeches = map.objects().filter_map(|object| {
            let text = Text::new(object.properties().text("says")?).size(8.0).wrap(130.0);
            Some((object.bounds(), TextBox::new(assets, *style, text)))
        });
        Self { speeches: speeches.collect(), map: map.clone(), ending: None }
    }

    pub fn solids(&self) -> Solids<'_> {
        let Rect { min, max } = self.map.bounds();
        let wall = |x: f32| Rect::new(x, min.y - 500.0, 16.0, max.y + 1000.0);
        Solids::new().layer(&self.map["ground"]).rect(wall(min.x - 16.0)).rect(wall(max.x))
    }

    /// Lets a hero who has just moved take, break, suffer and light whatever it touches.
    pub fn meet(&mut self, hero: &mut Hero, cues: &mut Vec<(Cue, Vec2)>) -> Result<(), Error> {
        for event in hero.animation.events() {
            match event {
                "step" => cues.push((Cue::Step, hero.body.feet())),
                "hit" => self.take("ground", "crate", hero.reach(), Cue::Break, cues)?,
                _ => {}
            }
        }
        let bounds = hero.body.bounds();
        self.take("items", "coin", bounds, Cue::Coin, cues)?;
        // Spikes are forgiving: only the middle of the hero counts.
        let is_spiked =
            self.map["items"].tiles_in(bounds.grown(-4.0)).any(|it| it.class() == "spikes");
        if is_spiked || bounds.min.y > self.map.bounds().max.y {
            cues.push((Cue::Hurt, hero.body.position));
            hero.body.position += hero.checkpoint - hero.body.feet();
            hero.body.velocity = Vec2::ZERO;
        }
        for post in self.map.objects().filter(|object| object.class() == "checkpoint") {
            if (post.position().x - bounds.min.x).abs() < 8.0 {
                hero.checkpoint = post.position();
            }
        }
        let goal = self.map.object("goal")?.clone();
        if self.ending.is_none() && goal.bounds().overlaps(bounds) {
            let lit =
                NewObject::tile(&self.map.tileset("tiles")?.tile(LIT_BEACON)?, goal.position());
            self.map.layer_mut("things")?.add_object(lit);
            self.map.set_object_visible(goal.id(), false)?;
            self.ending = Some(Timer::new(Duration::from_secs(2)));
            cues.push((Cue::Light, goal.bounds().center()));
        }
        Ok(())
    }

    /// Clears the tiles of one class from an area.
    fn take(
        &mut self,
        layer: &str,
        class: &str,
        area: Rect,
        cue: Cue,
        cues: &mut Vec<(Cue, Vec2)>,
    ) -> Result<(), Error> {
        let found = self.map[layer].tiles_in(area).filter(|tile| tile.class() == class);
        for cell in found.map(|tile| tile.cell()).collect::<Vec<_>>() {
            self.map.layer_mut(layer)?.clear_tile(cell)?;
            cues.push((cue, self.map.cell_bounds(cell).center()));
        }
        Ok(())
    }
}
