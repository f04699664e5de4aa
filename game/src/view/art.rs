use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use sprightly::prelude::*;

use super::lighting::glows::bloom_each;
use super::lighting::night::shade_each;
use super::materials::Materials;
use super::terrain::art::TerrainArt;
use crate::content;
use crate::rules::components::Trait;
use crate::rules::{Biome, Item, Kind, Objective, Way};

pub const PIECES_PER_SIDE: usize = 4;
const OTHER_BADGES: [&str; 2] = ["boss", "prize"];

/// Declares a struct of sprites, each loaded by its name.
macro_rules! sprites {
    ($set:ident: $type:ty = $load:expr; $($field:ident $name:literal)*) => {
        pub struct $set { $(pub $field: $type,)* }

        impl $set {
            fn load(sheet: &Sheet) -> Result<Self, Error> {
                Ok(Self { $($field: $load(sheet, $name)?,)* })
            }
        }
    };
}

sprites! {
    Marks: Image = Sheet::frame;
    fixed "mark.fixed" struck "mark.struck" ring "mark.ring" link "mark.link" blast "mark.blast"
    aim "mark.aim" goal "mark.goal" cursor "cursor" notch "notch" alert "notice.alert"
    search "notice.search" dazed "notice.dazed" shadow "shadow" stain "stain" spark "spark"
    bolt "bolt" glob "glob" path "mark.path" asleep "notice.asleep" key "mark.key"
    dots_across "mark.dots.across" dots_down "mark.dots.down"
    safe "mark.safe" eye "mark.eye" bearer "mark.bearer" thief "mark.thief"
}

sprites! {
    Icons: Image = Sheet::frame;
    lantern_open "icon.lantern.open" lantern_shut "icon.lantern.shut" charge "icon.charge"
    skull "icon.skull" beacon_lit "icon.beacon.lit" beacon_cold "icon.beacon.unlit"
    tide "icon.tide" heart_full "heart.full" heart_empty "heart.empty" pip_full "pip.full"
    pip_empty "pip.empty" wait "icon.wait" travel "icon.explore" rewind "icon.rewind"
    log "icon.log" menu "icon.menu" ember "icon.ember" squib "icon.squib" beam "icon.beam"
    flame "icon.flame" key "icon.key" feat "icon.feat" lock "icon.lock" lamp_lit "icon.lamp.lit"
    lamp_out "icon.lamp.out" map "icon.map" stair "stair.open"
}

sprites! {
    Clips: Clip = clip_or_still;
    fire "fire" gas "gas" smoke "smoke" tide "tide" blast "blast" slash "slash.player"
    enemy_slash "slash.enemy" puff "puff"
}

/// All of the game's sprites. They are looked up once, so that a missing one is an error at start.
pub struct Art {
    pub sheet: Sheet,
    kinds: BTreeMap<Kind, Poses>,
    /// The kinds that a biome draws its own way, such as its braziers, by the biome's index.
    variants: BTreeMap<(usize, Kind), Poses>,
    /// The glow of each burning object, by its picture.
    glows: HashMap<Image, Image>,
    /// How each picture of a creature looks in the dark.
    in_dark: HashMap<Image, Image>,
    items: HashMap<Item, Image>,
    /// The badges of objectives and twists, and those in `OTHER_BADGES`.
    badges: BTreeMap<&'static str, Image>,
    pub terrain: TerrainArt,
    pub materials: Materials,
    pub marks: Marks,
    pub icons: Icons,
    pub clips: Clips,
    pub panel: NineSlice,
    pub key: NineSlice,
}

pub struct Poses {
    pub idle: Clip,
    pub windup: Image,
    pub strike: Image,
    /// The pose as stone, or with its light out.
    pub dormant: Option<Image>,
    /// The fragments that it breaks into, as a square grid with `PIECES_PER_SIDE` rows.
    pub pieces: Vec<Image>,
}

pub fn clip_or_still(sheet: &Sheet, name: &str) -> Result<Clip, Error> {
    let still = |frame| Clip::even([frame], Duration::from_secs(1));
    sheet.clip(name).or_else(|_| sheet.frame(name).map(still))
}

/// Loads a biome's own version of a sprite, such as `sump.door.shut`, or else the common one.
pub fn in_biome<T>(
    sheet: &Sheet,
    biome: &Biome,
    name: &str,
    load: impl Fn(&Sheet, &str) -> Result<T, Error>,
) -> Result<T, Error> {
    let own = format!("{}.{name}", biome.id);
    load(sheet, if has_sprite(sheet, &own) { &own } else { name })
}

/// Asking for a sprite that is missing is slower, since the error looks for a similar name.
fn has_sprite(sheet: &Sheet, name: &str) -> bool {
    sheet.frame_names().chain(sheet.clip_names()).any(|other| other == name)
}

fn sprite_name(kind: &Kind) -> &str {
    content::builtin().templates[kind].sprite.as_deref().unwrap_or(kind.id())
}

impl Poses {
    /// `prefix` goes before the name of each sprite.
    fn load(assets: &mut Assets, sheet: &Sheet, kind: Kind, prefix: &str) -> Result<Self, Error> {
        let template = &content::builtin().templates[&kind];
        let name = &format!("{prefix}{}", sprite_name(&kind));
        let pose = |pose| sheet.frame(&format!("{name}.{pose}"));
        let (idle, windup, strike) = if template.health.is_some() {
            (sheet.clip(&format!("{name}.idle"))?, pose("windup")?, pose("strike")?)
        } else {
            let idle = clip_or_still(sheet, name)?;
            let still = idle.frame_at(Duration::ZERO);
            (idle, still, still)
        };
        let dormant = match &template.cold_sprite {
            Some(cold) => Some(sheet.frame(&format!("{prefix}{cold}"))?),
            None if template.has(Trait::Petrifies) => Some(pose("stone")?),
            // Any creature can gain the trait in play, so a stone pose is used if there is one.
            None => pose("stone").ok(),
        };
        let whole = idle.frame_at(Duration::ZERO);
        let piece = whole.size().as_uvec2() / PIECES_PER_SIDE as u32;
        let pieces = assets.grid(whole, Grid::new(piece.x, piece.y))?.frames().to_vec();
        Ok(Self { idle, windup, strike, dormant, pieces })
    }

    fn pictures(&self) -> impl Iterator<Item = Image> {
        self.idle.frames().chain([self.windup, self.strike]).chain(self.dormant)
    }

    pub fn portrait(&self) -> Image {
        self.idle.frame_at(Duration::ZERO)
    }
}

impl Art {
    pub fn load(assets: &mut Assets) -> Result<Self, Error> {
        let (json, png) = (lampthief_assets::SHEET_JSON, lampthief_assets::SHEET_PNG);
        let sheet = assets.sheet_from_bytes(json.name, json.text.as_bytes(), png)?;
        for name in sheet.frame_names() {
            if let Some(shaped) = name.strip_prefix("normals.") {
                assets.set_normal_map(sheet.frame(shaped)?, sheet.frame(name)?)?;
            }
        }
        let (mut kinds, mut variants) = (BTreeMap::new(), BTreeMap::new());
        for &kind in content::builtin().templates.keys() {
            kinds.insert(kind, Poses::load(assets, &sheet, kind, "")?);
            for (index, biome) in content::builtin().biomes.iter().enumerate() {
                let prefix = format!("{}.", biome.id);
                if has_sprite(&sheet, &format!("{prefix}{}", sprite_name(&kind))) {
                    variants.insert((index, kind), Poses::load(assets, &sheet, kind, &prefix)?);
                }
            }
        }
        let is_flame = |kind: &Kind| {
            let template = &content::builtin().templates[kind];
            template.has(Trait::Flame) && template.health.is_none()
        };
        let all = kinds.iter().chain(variants.iter().map(|((_, kind), poses)| (kind, poses)));
        let flames = Vec::from_iter(
            all.filter(|(kind, _)| is_flame(kind)).map(|(_, poses)| poses.portrait()),
        );
        let glows = flames.iter().copied().zip(bloom_each(assets, &flames)?).collect();
        let materials = Materials::load(assets)?;
        let all = kinds.iter().chain(variants.iter().map(|((_, kind), poses)| (kind, poses)));
        let bodies = all.filter(|(kind, _)| content::builtin().templates[kind].health.is_some());
        let pictures = bodies.flat_map(|(_, poses)| poses.pictures()).collect();
        let in_dark = shade_each(assets, pictures, &materials.night)?;
        let items = Item::all().map(|it| Ok((it, sheet.frame(&format!("icon.{}", it.id()))?)));
        let twists = content::builtin().twists.keys().map(String::as_str);
        let badges = twists.chain(Objective::ALL.map(Objective::id)).chain(OTHER_BADGES);
        let badges = badges.map(|id| Ok((id, sheet.frame(&format!("badge.{id}"))?)));
        Ok(Self {
            badges: badges.collect::<Result<_, Error>>()?,
            kinds,
            variants,
            glows,
            in_dark,
            items: items.collect::<Result<_, Error>>()?,
            terrain: TerrainArt::load(&sheet)?,
            materials,
            marks: Marks::load(&sheet)?,
            icons: Icons::load(&sheet)?,
            clips: Clips::load(&sheet)?,
            panel: sheet.nine_slice("panel")?,
            key: sheet.nine_slice("key")?,
            sheet,
        })
    }

    pub fn poses(&self, kind: Kind) -> &Poses {
        &self.kinds[&kind]
    }

    pub fn poses_in(&self, biome: usize, kind: Kind) -> &Poses {
        self.variants.get(&(biome, kind)).unwrap_or_else(|| self.poses(kind))
    }

    pub fn glow_of(&self, biome: usize, kind: Kind) -> Option<Image> {
        self.glows.get(&self.poses_in(biome, kind).portrait()).copied()
    }

    /// Returns a creature's picture as it looks in the dark. Any other is returned as it is.
    pub fn in_dark(&self, image: Image) -> Image {
        self.in_dark.get(&image).copied().unwrap_or(image)
    }

    pub fn item(&self, item: Item) -> Image {
        self.items[&item]
    }

    pub fn badge(&self, id: &str) -> Image {
        self.badges[id]
    }

    /// Returns the badge of the objective or the boss that lies down a way.
    pub fn way_badge(&self, way: &Way) -> Image {
        self.badge(way.objective.map_or("boss", Objective::id))
    }

    /// Draws health as a row of pips. `pivot` is 0.5 to centre it on `position`, 1 to end there.
    pub fn draw_pips(&self, list: &mut DrawList, position: Vec2, pivot: f32, health: u8, max: u8) {
        // Neighbouring pips overlap by one pixel, to share their outline.
        let pitch = self.icons.pip_full.size().x - 1.0;
        let first = (position - vec2(pitch * f32::from(max - 1) * pivot, 0.0)).floor();
        for pip in 0..max {
            let image = if pip < health { self.icons.pip_full } else { self.icons.pip_empty };
            list.draw(image.at(first.x + pitch * f32::from(pip), first.y));
        }
    }
}
