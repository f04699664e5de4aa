use std::collections::BTreeMap;
use std::fmt::{self, Display};

use lampthief_assets::TextFile;
use serde::Deserialize;

use crate::content::{Bestiary, Biome, ContentError, parse_toml};
use crate::rules::{Cause, Item};

macro_rules! sections {
    ($($section:ident { $($key:ident)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $section { $(pub $key: String,)* }
    )*};
}

sections! {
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
        think insist replace replace_detail keep abandon
    }
    Menus {
        tagline resume new_run seeded daily daily_about seed seed_about play_seed again rewind
        history bestiary help settings controls log kit paused skip_tutorial to_title quit back
    }
    Records { none summary won lost abandoned turns practice met unknown fallen empty_log }
    Options {
        fullscreen scaling whole fit text_size effects music speed shake flicker color_blind assist
        assist_about tutorial unbound reset bind bind_wait fault unsaved bad_value wants_switch
        wants_scaling wants_number wants_names wants_button
    }
    Inspector { title figures empty off }
    Saves { run profile recovered damaged newer unreadable locked unwritable resumed replaced none crashed }
    Entry { name about }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub floor: Entry,
    pub wall: Entry,
    pub prop: Entry,
    pub sign: Entry,
    pub cracked: Entry,
    pub door: Entry,
    pub bars: Entry,
    pub straw: Entry,
    pub shallows: Entry,
    pub moss: Entry,
    pub pit: Entry,
    pub glass: Entry,
    pub shards: Entry,
    pub mirror: Entry,
    pub entrance: Entry,
    pub stair: Entry,
    pub grate: Entry,
    pub arena_beacon: Entry,
    pub pitch: Entry,
    pub gas: Entry,
    pub fire: Entry,
    pub smoke: Entry,
    pub tide: Entry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strings {
    pub title: String,
    pub sign: String,
    pub biomes: BTreeMap<String, String>,
    pub kinds: BTreeMap<String, Entry>,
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
    pub fn parse(
        file: TextFile<'_>,
        bestiary: &Bestiary,
        biomes: &[Biome],
    ) -> Result<Self, ContentError> {
        let strings: Self = parse_toml(file)?;
        let kinds = bestiary.all().map(|(id, _)| ("kinds", id, strings.kinds.contains_key(id)));
        let items = Item::all().map(|it| ("items", it.id(), strings.items.contains_key(it.id())));
        let biomes =
            biomes.iter().map(|it| ("biomes", &*it.id, strings.biomes.contains_key(&it.id)));
        match kinds.chain(items).chain(biomes).find(|(.., is_named)| !is_named) {
            Some((table, id, _)) => {
                Err(ContentError::new(file, format!("{table}: `{id}` has no name")))
            }
            None => Ok(strings),
        }
    }

    pub fn item(&self, item: Item) -> &Entry {
        &self.items[item.id()]
    }

    /// The name of whatever did some harm.
    pub fn cause(&self, cause: Cause) -> &str {
        self.cause_by_id(cause.id())
    }

    /// The same for a [`Cause::id`]. One that is unknown stands for itself.
    pub fn cause_by_id<'a>(&'a self, id: &'a str) -> &'a str {
        match id {
            "fire" => &self.hazards.fire,
            "blast" => &self.hazards.blast,
            "tide" => &self.hazards.tide,
            "fall" => &self.hazards.fall,
            _ => self.kinds.get(id).map_or(id, |kind| &kind.name),
        }
    }
}

/// `template` with `{name}` and `{count}` filled in, without allocating.
pub fn fill<'a>(template: &'a str, name: &'a str, count: impl Display + 'a) -> impl Display + 'a {
    fmt::from_fn(move |formatter| {
        template.split_inclusive('}').try_for_each(|piece| match piece.rsplit_once('{') {
            Some((before, "name}")) => write!(formatter, "{before}{name}"),
            Some((before, "count}")) => write!(formatter, "{before}{count}"),
            _ => formatter.write_str(piece),
        })
    })
}
