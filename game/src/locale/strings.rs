//! The tables of `assets/strings.toml`, and lookups from the rules' types to their words.

use std::collections::BTreeMap;

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::fill;
use crate::content;
use crate::content::parse_file;
use crate::rules::{Biome, Content, Item, Kind, Refusal};

/// Declares a struct for each table of the file. Every key is required, and has the type `$value`.
macro_rules! sections {
    ($value:ty; $($section:ident { $($key:ident)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $section { $(pub $key: $value,)* }
    )*};
}

sections! {
    String;
    Bars {
        place turn seed tide_in tide_risen threats no_threats more lit dark lantern_open
        lantern_shut spent empty choose charges watching daily assisted health health_of turns_left
        lit_tile dark_tile range
    }
    Intents {
        calm searching hunting lost dazed stone blade_follows shot_follows on_you elsewhere lob cry
        blade_then_shot shot_then_blade both mindless dazzling
    }
    Events {
        you_hit hits_you is_hurt hazard_hurts unharmed spattered misses dies notices snuffed enters cries
        used took kindling kindled stair tide descended
    }
    Hazards { fire blast tide fall }
    Refusals {
        blocked corner over must_choose not_offered no_beacon no_charges wet no_lantern not_carried
        spent out_of_reach not_in_line no_target
    }
    Prompts { keys mouse pad looking aim aim_mouse dismiss dismiss_mouse }
    Stops { hurt seen fuse sighted hunted blocked no_way no_goal no_assist no_past }
    Lessons {
        step_keys step_mouse step_pad shutter goal kindle sneak mark blade shot tools stair tide
    }
    Dialogs {
        offer later won won_detail lost lost_detail lost_to_hazard last_turns lethal lethal_detail
        think insist replace replace_detail replace_unsaved keep abandon
    }
    Menus {
        tagline resume new_run seeded daily daily_about seed seed_about play_seed again rewind
        history bestiary help settings controls log kit paused skip_tutorial to_title quit back
    }
    Records {
        none summary won lost abandoned turns one_turn practice bring_back set_aside choose page
        page_of met unknown fallen empty_log
    }
    Options {
        fullscreen scaling whole fit text_size effects music speed shake flicker color_blind assist
        assist_about tutorial unbound reset bind bind_wait fault unsaved bad_value wants_switch
        wants_scaling wants_number wants_names wants_button unknown_key heading set_twice unreadable
    }
    Inspector { title figures empty off }
    Saves {
        run profile recovered damaged newer unreadable locked unwritable resumed replaced
        brought_back not_brought_back none crashed
    }
    Entry { name about }
}

sections! {
    Entry;
    Ground {
        floor wall prop sign cracked door bars straw shallows moss pit glass shards mirror entrance
        stair grate arena_beacon pitch gas fire smoke tide
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strings {
    pub title: String,
    pub sign: String,
    biomes: BTreeMap<String, String>,
    kinds: BTreeMap<String, Entry>,
    items: BTreeMap<String, Entry>,
    pub ground: Ground,
    pub bars: Bars,
    pub intents: Intents,
    pub events: Events,
    pub hazards: Hazards,
    pub refusals: Refusals,
    pub prompts: Prompts,
    pub stops: Stops,
    pub lessons: Lessons,
    pub dialogs: Dialogs,
    pub menus: Menus,
    pub records: Records,
    pub options: Options,
    pub inspector: Inspector,
    pub actions: BTreeMap<String, String>,
    pub buttons: BTreeMap<String, String>,
    pub help: Vec<Entry>,
    pub saves: Saves,
}

impl Strings {
    /// Also checks that every kind, item and biome has a name.
    pub(super) fn parse(file: TextFile<'_>) -> Result<Self, String> {
        parse_file(file, |strings: Self| {
            let Content { templates, biomes, .. } = content::builtin();
            let unnamed = |table, id: &str| Err(format!("{table}: `{id}` has no name"));
            if let Some(kind) = templates.keys().find(|it| !strings.kinds.contains_key(it.id())) {
                unnamed("kinds", kind.id())
            } else if let Some(item) = Item::all().find(|it| !strings.items.contains_key(it.id())) {
                unnamed("items", item.id())
            } else if let Some(it) = biomes.iter().find(|it| !strings.biomes.contains_key(&it.id)) {
                unnamed("biomes", &it.id)
            } else {
                Ok(strings)
            }
        })
    }

    pub fn kind(&self, kind: Kind) -> &Entry {
        &self.kinds[kind.id()]
    }

    pub fn item(&self, item: Item) -> &Entry {
        &self.items[item.id()]
    }

    pub fn biome(&self, biome: &Biome) -> &str {
        &self.biomes[&biome.id]
    }

    /// Returns the name for a `Cause::id`. An unknown id is returned as it is.
    pub fn cause<'a>(&'a self, id: &'a str) -> &'a str {
        match id {
            "fire" => &self.hazards.fire,
            "blast" => &self.hazards.blast,
            "tide" => &self.hazards.tide,
            "fall" => &self.hazards.fall,
            _ => self.kinds.get(id).map_or(id, |kind| &kind.name),
        }
    }

    pub fn turns(&self, count: u64) -> String {
        let template = if count == 1 { &self.records.one_turn } else { &self.records.turns };
        fill(template, "", count).to_string()
    }

    pub fn refusal(&self, refusal: Refusal) -> &str {
        let words = &self.refusals;
        match refusal {
            Refusal::Blocked => &words.blocked,
            Refusal::Corner => &words.corner,
            Refusal::Over => &words.over,
            Refusal::MustChoose => &words.must_choose,
            Refusal::NotOffered => &words.not_offered,
            Refusal::NoBeacon => &words.no_beacon,
            Refusal::NoCharges => &words.no_charges,
            Refusal::Wet => &words.wet,
            Refusal::NoLantern => &words.no_lantern,
            Refusal::NotCarried => &words.not_carried,
            Refusal::Spent => &words.spent,
            Refusal::OutOfReach => &words.out_of_reach,
            Refusal::NotInLine => &words.not_in_line,
            Refusal::NoTarget => &words.no_target,
        }
    }
}
