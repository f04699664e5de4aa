//! The tables of `assets/strings.toml`, and lookups from the rules' types to their words.

use std::collections::BTreeMap;

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::fill;
use crate::content;
use crate::content::{Feat, feats, parse_file};

use crate::rules::{
    Biome, Content, DARK_DAMAGE, Item, Kind, MAX_DIFFICULTY, Objective, Refusal, Setup, Thief,
};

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
        place turn seed tide_in tide_risen threats more lit dark lantern_open
        lantern_shut spent empty choose charges watching daily assisted health health_of turns_left
        lit_tile dark_tile range beam_open beam_shut in_hand throw_flame leads_to boss_goal
        stairs_open choose_stair prize prize_about chest_below
    }
    Intents {
        calm searching hunting lost dazed stone blade_follows shot_follows on_you elsewhere lob cry
        blade_then_shot shot_then_blade both mindless dazzling reeling asleep has_key
    }
    Events {
        you_hit hits_you is_hurt hazard_hurts unharmed spattered misses dies notices snuffed enters cries
        used took kindling kindled stair tide descended warded dazed doused lifted alarm opened
        stole
    }
    Hazards { fire blast tide fall }
    Refusals {
        blocked pit corner over must_choose not_offered no_beacon no_charges wet no_lantern not_carried
        spent out_of_reach not_in_line no_target lanternless hands_full nothing_to_throw
    }
    Prompts {
        keys mouse pad looking aim aim_mouse aim_beam aim_beam_mouse aim_flame aim_flame_mouse
        aim_steal aim_steal_mouse dismiss dismiss_mouse
    }
    SetupPage { title begin thief difficulty step and_before locked_thief locked_difficulty line }
    Summary {
        score best deeds light wounds copy copy_daily copied feat new_feats more_feats opened opens
        feats_earned
    }
    Stops { hurt seen fuse sighted hunted blocked no_way no_goal no_assist no_past }
    Lessons {
        step_keys step_mouse step_pad shutter goal kindle sneak mark blade shot tools stair tide
        chest
    }
    Dialogs {
        offer later won won_detail lost lost_detail lost_to_hazard last_turns lethal lethal_detail
        think insist replace replace_detail replace_unsaved keep abandon
    }
    Menus {
        tagline resume new_run seeded daily daily_about seed seed_about play_seed again rewind
        history bestiary help settings controls log kit paused skip_tutorial to_title quit back
        feats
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
    thieves: BTreeMap<Thief, Entry>,
    objectives: BTreeMap<Objective, Entry>,
    twists: BTreeMap<String, Entry>,
    feats: BTreeMap<String, Entry>,
    difficulties: [Entry; MAX_DIFFICULTY as usize + 1],
    pub setup: SetupPage,
    pub summary: Summary,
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
    /// Also checks that everything in the content has a name.
    pub(super) fn parse(file: TextFile<'_>) -> Result<Self, String> {
        parse_file(file, |strings: Self| {
            let Content { templates, biomes, twists, .. } = content::builtin();
            check_named("kinds", templates.keys().map(Kind::id), strings.kinds.keys())?;
            check_named("items", Item::all().map(Item::id), strings.items.keys())?;
            check_named("biomes", biomes.iter().map(|it| &*it.id), strings.biomes.keys())?;
            check_named("twists", twists.keys().map(String::as_str), strings.twists.keys())?;
            check_named("feats", feats().iter().map(|it| &*it.id), strings.feats.keys())?;
            check_named(
                "thieves",
                Thief::ALL.map(Thief::id),
                strings.thieves.keys().map(|it| it.id()),
            )?;
            let objectives = strings.objectives.keys().map(|it| it.id());
            check_named("objectives", Objective::ALL.map(Objective::id), objectives)?;
            Ok(strings)
        })
    }

    pub fn kind(&self, kind: Kind) -> &Entry {
        &self.kinds[kind.id()]
    }

    pub fn item(&self, item: Item) -> &Entry {
        &self.items[item.id()]
    }

    /// Describes a kind that has no entity, with what its attack deals when it follows.
    pub fn describe(&self, kind: Kind, difficulty: u8) -> String {
        let content = content::builtin();
        let (template, rules) = (&content.templates[&kind], content.difficulty(difficulty));
        let blade = template.blade.map(|blade| blade.damage + DARK_DAMAGE + rules.blade_damage);
        let damage = blade.or(template.shot.map(|shot| shot.damage + rules.shot_damage));
        fill(&self.kind(kind).about, "", damage.unwrap_or(0)).to_string()
    }

    /// Says that a feat has been earned, and what it opens.
    pub fn announce(&self, feat: &Feat) -> String {
        let earned = fill(&self.summary.feat, &self.feat(&feat.id).name, "");
        match feat.opens {
            Some(thief) => {
                format!("{earned} · {}", fill(&self.summary.opened, &self.thief(thief).name, ""))
            }
            None => earned.to_string(),
        }
    }

    pub fn thief(&self, thief: Thief) -> &Entry {
        &self.thieves[&thief]
    }

    pub fn objective(&self, objective: Objective) -> &Entry {
        &self.objectives[&objective]
    }

    pub fn twist(&self, id: &str) -> &Entry {
        &self.twists[id]
    }

    pub fn feat(&self, id: &str) -> &Entry {
        &self.feats[id]
    }

    pub fn difficulty(&self, number: u8) -> &Entry {
        &self.difficulties[usize::from(number)]
    }

    /// Names a thief and a difficulty together.
    pub fn setup_line(&self, setup: Setup) -> String {
        fill(&self.setup.line, &self.thief(setup.thief).name, setup.difficulty).to_string()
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
            Refusal::Pit => &words.pit,
            Refusal::Corner => &words.corner,
            Refusal::Over => &words.over,
            Refusal::MustChoose => &words.must_choose,
            Refusal::NotOffered => &words.not_offered,
            Refusal::NoBeacon => &words.no_beacon,
            Refusal::NoCharges => &words.no_charges,
            Refusal::Wet => &words.wet,
            Refusal::NoLantern => &words.no_lantern,
            Refusal::Lanternless => &words.lanternless,
            Refusal::HandsFull => &words.hands_full,
            Refusal::NothingToThrow => &words.nothing_to_throw,
            Refusal::NotCarried => &words.not_carried,
            Refusal::Spent => &words.spent,
            Refusal::OutOfReach => &words.out_of_reach,
            Refusal::NotInLine => &words.not_in_line,
            Refusal::NoTarget => &words.no_target,
        }
    }
}

fn check_named<'a>(
    table: &str,
    ids: impl IntoIterator<Item = &'a str>,
    named: impl Iterator<Item = impl AsRef<str>> + Clone,
) -> Result<(), String> {
    match ids.into_iter().find(|&id| named.clone().all(|other| other.as_ref() != id)) {
        Some(id) => Err(format!("{table}: `{id}` has no name")),
        None => Ok(()),
    }
}
