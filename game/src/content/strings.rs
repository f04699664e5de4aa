use std::collections::BTreeMap;
use std::fmt::{self, Display};

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::{Bestiary, ContentError, parse_toml};

macro_rules! sections {
    ($($section:ident { $($key:ident)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $section { $(pub $key: String,)* }
    )*};
}

sections! {
    Intents { closing running aims_at_you aims_elsewhere }
    Events { you_strike you_slam hits_you hits_friend misses dies }
    Refusals { blocked corner over }
    Prompts { step wait also read menu statistics }
    Dialogs { welcome begin paused choices won won_detail lost lost_detail again }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strings {
    pub title: String,
    pub place: String,
    pub turn: String,
    pub seed: String,
    pub threats: String,
    pub no_threats: String,
    pub log: String,
    pub sign: String,
    pub(super) creatures: BTreeMap<String, String>,
    pub intents: Intents,
    pub events: Events,
    pub refusals: Refusals,
    pub prompts: Prompts,
    pub dialogs: Dialogs,
}

impl Strings {
    pub(super) fn parse(file: TextFile<'_>, bestiary: &Bestiary) -> Result<Self, ContentError> {
        let strings: Self = parse_toml(file)?;
        match bestiary.ids().find(|id| !strings.creatures.contains_key(*id)) {
            Some(id) => Err(ContentError::new(file, format!("creatures: `{id}` has no name"))),
            None => Ok(strings),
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
