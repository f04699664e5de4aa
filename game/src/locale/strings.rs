//! All of one language's words, and lookups from the rules' types to them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::catalog::{Catalog, Entry};
use super::check::english;
use super::sections::*;
use crate::content;
use crate::content::Feat;
use crate::rules::{Biome, DARK_DAMAGE, Item, Kind, Objective, Refusal, Setup, Thief};

pub struct Strings {
    /// Whether they are from the player's file, whose letters the game's fonts may lack.
    pub is_players: bool,
    pub title: String,
    pub bars: Bars,
    pub intents: Intents,
    pub boss: Boss,
    pub events: Events,
    pub hazards: Hazards,
    pub refusals: Refusals,
    pub stops: Stops,
    pub prompts: Prompts,
    pub tutorial: Tutorial,
    pub review: Review,
    pub dialogs: Dialogs,
    pub menus: Menus,
    pub setup: SetupPage,
    pub summary: Summary,
    pub records: Records,
    pub options: Options,
    pub inspector: Inspector,
    pub saves: Saves,
    /// The things that have names, by their table's prefix and then their id.
    tables: BTreeMap<&'static str, BTreeMap<&'static str, Entry>>,
    catalog: &'static Catalog,
}

pub(super) const TABLES: [&str; 13] = [
    "action",
    "biome",
    "button",
    "difficulty",
    "feat",
    "ground",
    "help",
    "item",
    "kind",
    "lesson",
    "objective",
    "thief",
    "twist",
];
const HELP: [&str; 8] =
    ["way", "loot", "light", "sneaking", "striking", "nothing-hidden", "tide", "feats"];

impl Strings {
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Strings> =
            LazyLock::new(|| Strings::new(Catalog::english(), false));
        &ENGLISH
    }

    pub(super) fn new(catalog: &'static Catalog, is_players: bool) -> Self {
        let mut tables = BTreeMap::<_, BTreeMap<_, _>>::new();
        for id in english().keys() {
            if let Some((table, name)) = id.split_once('-').filter(|it| TABLES.contains(&it.0)) {
                tables.entry(table).or_default().insert(name, catalog.entry(id));
            }
        }
        Self {
            is_players,
            title: catalog.message("title", &[]),
            bars: Bars::new(catalog),
            intents: Intents::new(catalog),
            boss: Boss::new(catalog),
            events: Events::new(catalog),
            hazards: Hazards::new(catalog),
            refusals: Refusals::new(catalog),
            stops: Stops::new(catalog),
            prompts: Prompts::new(catalog),
            tutorial: Tutorial::new(catalog),
            review: Review::new(catalog),
            dialogs: Dialogs::new(catalog),
            menus: Menus::new(catalog),
            setup: SetupPage::new(catalog),
            summary: Summary::new(catalog),
            records: Records::new(catalog),
            options: Options::new(catalog),
            inspector: Inspector::new(catalog),
            saves: Saves::new(catalog),
            tables,
            catalog,
        }
    }

    /// Returns the letters of every message, once each and the commonest first.
    pub fn characters(&self) -> &[char] {
        self.catalog.characters()
    }

    fn entry(&self, table: &str, id: &str) -> &Entry {
        self.tables[table].get(id).unwrap_or_else(|| panic!("en.ftl has no `{table}-{id}`"))
    }

    pub fn kind(&self, kind: Kind) -> &Entry {
        self.entry("kind", kind.id())
    }

    /// `damage` is what its attack deals when it follows.
    pub fn about_kind(&self, kind: Kind, damage: u8) -> String {
        self.catalog.about(&format!("kind-{}", kind.id()), damage)
    }

    /// Describes a kind that has no entity.
    pub fn describe(&self, kind: Kind, difficulty: u8) -> String {
        let content = content::builtin();
        let (template, rules) = (&content.templates[&kind], content.difficulty(difficulty));
        let blade = template.blade.map(|blade| blade.damage + DARK_DAMAGE + rules.blade_damage);
        let damage = blade.or(template.shot.map(|shot| shot.damage + rules.shot_damage));
        self.about_kind(kind, damage.unwrap_or(0))
    }

    pub fn item(&self, item: Item) -> &Entry {
        self.entry("item", item.id())
    }

    /// Says that a feat has been earned, and what it opens.
    pub fn announce(&self, feat: &Feat) -> String {
        let earned = self.summary.feat(self.feat(&feat.id));
        match feat.opens {
            Some(thief) => format!("{earned} · {}", self.summary.opened(self.thief(thief))),
            None => earned,
        }
    }

    pub fn thief(&self, thief: Thief) -> &Entry {
        self.entry("thief", thief.id())
    }

    pub fn objective(&self, objective: Objective) -> &Entry {
        self.entry("objective", objective.id())
    }

    pub fn twist(&self, id: &str) -> &Entry {
        self.entry("twist", id)
    }

    pub fn feat(&self, id: &str) -> &Entry {
        self.entry("feat", id)
    }

    pub fn ground(&self, id: &str) -> &Entry {
        self.entry("ground", id)
    }

    pub fn lesson(&self, id: &str) -> &Entry {
        self.entry("lesson", id)
    }

    pub fn help(&self) -> [&Entry; HELP.len()] {
        HELP.map(|id| self.entry("help", id))
    }

    pub fn difficulty(&self, number: u8) -> &Entry {
        self.entry("difficulty", &number.to_string())
    }

    pub fn action(&self, id: &str) -> &str {
        &self.entry("action", id).name
    }

    /// Returns `None` for a key that bears what the keyboard prints on it.
    pub fn button(&self, name: &str) -> Option<&str> {
        self.tables["button"].get(name).map(|entry| &*entry.name)
    }

    /// Names a thief and a difficulty together.
    pub fn setup_line(&self, setup: Setup) -> String {
        self.setup.line(self.thief(setup.thief), setup.difficulty)
    }

    pub fn biome(&self, biome: &Biome) -> &str {
        &self.entry("biome", &biome.id).name
    }

    /// Returns the name for a `Cause::id`. An unknown id is returned as it is.
    pub fn cause<'a>(&'a self, id: &'a str) -> &'a str {
        match id {
            "fire" => &self.hazards.fire,
            "blast" => &self.hazards.blast,
            "tide" => &self.hazards.tide,
            "fall" => &self.hazards.fall,
            _ => self.tables["kind"].get(id).map_or(id, |kind| &kind.name),
        }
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
