use sprightly::prelude::*;

use super::terrain::TerrainArt;
use crate::content::{Kind, content};

/// Every sprite, looked up once so that a missing one is an error at the start.
pub struct Art {
    creatures: Vec<CreatureArt>,
    pub(super) terrain: TerrainArt,
    pub(super) player_slash: Clip,
    pub(super) enemy_slash: Clip,
    pub(super) mark: Image,
    pub(super) cursor: Image,
    pub(super) shadow: Image,
    pub(super) stain: Image,
    pub(super) spark: Image,
    /// Empty, then full.
    pub hearts: [Image; 2],
    pips: [Image; 2],
    pub panel: NineSlice,
    pub key: NineSlice,
    pub bubble: BoxStyle,
}

pub struct CreatureArt {
    pub idle: Clip,
    pub windup: Image,
    pub strike: Image,
}

impl Art {
    pub fn load(assets: &mut Assets) -> Result<Self, Error> {
        let json = lampthief_assets::SHEET_JSON;
        let sheet = assets.sheet_from_bytes(
            json.name,
            json.text.as_bytes(),
            lampthief_assets::SHEET_PNG,
        )?;
        let creature = |id| {
            Ok(CreatureArt {
                idle: sheet.clip(&format!("{id}.idle"))?,
                windup: sheet.frame(&format!("{id}.windup"))?,
                strike: sheet.frame(&format!("{id}.strike"))?,
            })
        };
        let player_slash = sheet.clip("slash.player")?.once();
        Ok(Self {
            creatures: content().bestiary.ids().map(creature).collect::<Result<_, Error>>()?,
            terrain: TerrainArt::load(&sheet)?,
            enemy_slash: Clip::even(
                [sheet.frame("slash.enemy")?],
                player_slash.duration().unwrap_or_default(),
            )
            .once(),
            player_slash,
            mark: sheet.frame("mark.fixed")?,
            cursor: sheet.frame("cursor")?,
            shadow: sheet.frame("shadow")?,
            stain: sheet.frame("stain")?,
            spark: sheet.frame("spark")?,
            hearts: [sheet.frame("heart.empty")?, sheet.frame("heart.full")?],
            pips: [sheet.frame("pip.empty")?, sheet.frame("pip.full")?],
            panel: sheet.nine_slice("panel")?,
            key: sheet.nine_slice("key")?,
            bubble: BoxStyle::new(sheet.nine_slice("bubble")?)
                .padding(Borders { left: 6, top: 4, right: 6, bottom: 5 })
                .tail(sheet.frame("bubble.tail")?, 2.0)
                .more(sheet.frame("bubble.more")?),
        })
    }

    pub fn creature(&self, kind: Kind) -> &CreatureArt {
        &self.creatures[kind.index()]
    }

    /// A creature's health as a row of pips, centred on `middle`.
    pub fn draw_pips(&self, list: &mut DrawList, middle: Vec2, health: u8, max_health: u8) {
        // Neighbours share a pixel of outline.
        let pitch = self.pips[0].size().x - 1.0;
        let first = (middle - vec2(pitch * f32::from(max_health - 1) / 2.0, 0.0)).floor();
        for pip in 0..max_health {
            list.draw(
                self.pips[usize::from(pip < health)].at(first.x + pitch * f32::from(pip), first.y),
            );
        }
    }
}
