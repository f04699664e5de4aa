use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU8;

use lampthief_assets::TextFile;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{ContentError, content, parse_toml};
use crate::rules::MAX_RADIUS;
use crate::rules::components::{
    Alternates, Blade, Cry, Fuse, Lifetime, Light, Lob, Pace, Ram, Rattle, Senses, Shot, Trait,
};

/// A kind of creature or object: its place in the bestiary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(u8);

impl Kind {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn id(self) -> &'static str {
        &content().bestiary.line_ups[self.index()].0
    }

    pub fn words(self) -> &'static crate::locale::Entry {
        &content().strings.kinds[self.id()]
    }

    pub fn line_up(self) -> &'static LineUp {
        &content().bestiary.line_ups[self.index()].1
    }

    /// Neither an object nor the thief.
    pub fn is_creature(self) -> bool {
        self.line_up().health.is_some() && self != content().bestiary.named.thief
    }

    pub fn max_health(self) -> u8 {
        self.line_up().health.map_or(0, NonZeroU8::get)
    }

    pub fn has(self, part: Trait) -> bool {
        self.line_up().traits.contains(&part)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id())
    }
}

/// Saved as its id, since its place changes whenever the bestiary grows.
impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        content().bestiary.find(&String::deserialize(input)?).map_err(de::Error::custom)
    }
}

/// The components that a kind starts with.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineUp {
    pub sprite: Option<String>,
    pub cold_sprite: Option<String>,
    pub health: Option<NonZeroU8>,
    pub pace: Option<Pace>,
    pub light: Option<Light>,
    pub blade: Option<Blade>,
    pub shot: Option<Shot>,
    pub lob: Option<Lob>,
    pub ram: Option<Ram>,
    pub cry: Option<Cry>,
    pub senses: Option<Senses>,
    pub alternates: Option<Alternates>,
    pub summons: Option<Reinforcements>,
    pub lifetime: Option<Lifetime>,
    pub fuse: Option<Fuse>,
    pub rattle: Option<Rattle>,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reinforcements {
    pub at: Vec<u8>,
    #[serde(rename = "kinds")]
    ids: Vec<String>,
    #[serde(skip)]
    pub kinds: Vec<Kind>,
}

/// The kinds that the rules bring about themselves.
pub struct Named {
    pub thief: Kind,
    pub moth: Kind,
    pub beacon: Kind,
    pub brazier: Kind,
    pub screen: Kind,
    pub charge: Kind,
    pub flare: Kind,
    pub clacker: Kind,
    pub tripod: Kind,
}

pub struct Bestiary {
    line_ups: Vec<(String, LineUp)>,
    pub named: Named,
}

impl Bestiary {
    pub(super) fn parse(file: TextFile<'_>) -> Result<Self, ContentError> {
        Self::check(parse_toml(file)?).map_err(|cause| ContentError::new(file, cause))
    }

    fn check(mut line_ups: BTreeMap<String, LineUp>) -> Result<Self, String> {
        let ids: Vec<String> = line_ups.keys().cloned().collect();
        let find = |id: &str| find_among(ids.iter().map(String::as_str), id);
        for (id, line_up) in &mut line_ups {
            if let Some(Light::Radius(reach) | Light::Beam(reach)) = line_up.light
                && reach > MAX_RADIUS
            {
                return Err(format!("{id}.light: it can reach no farther than {MAX_RADIUS}"));
            }
            if matches!(line_up.lifetime, Some(Lifetime(0)))
                || matches!(line_up.fuse, Some(Fuse(0)))
            {
                return Err(format!("{id}: a lifetime or a fuse must be at least 1"));
            }
            if let Some(summons) = &mut line_up.summons {
                let kinds = summons.ids.iter().map(|id| find(id)).collect::<Result<_, _>>();
                summons.kinds = kinds.map_err(|cause| format!("{id}.summons: {cause}"))?;
            }
        }
        let named = Named {
            thief: find("thief")?,
            moth: find("moth")?,
            beacon: find("beacon")?,
            brazier: find("brazier")?,
            screen: find("screen")?,
            charge: find("charge")?,
            flare: find("flare")?,
            clacker: find("clacker")?,
            tripod: find("tripod")?,
        };
        Ok(Self { line_ups: line_ups.into_iter().collect(), named })
    }

    /// In the order of [`Kind::index`].
    pub fn all(&self) -> impl Iterator<Item = (&str, &LineUp)> {
        self.line_ups.iter().map(|(id, line_up)| (id.as_str(), line_up))
    }

    pub fn find(&self, id: &str) -> Result<Kind, String> {
        find_among(self.all().map(|(id, _)| id), id)
    }
}

fn find_among<'a>(ids: impl Iterator<Item = &'a str>, id: &str) -> Result<Kind, String> {
    let found = ids.zip(0..=u8::MAX).find(|(other, _)| *other == id);
    found.map(|(_, index)| Kind(index)).ok_or_else(|| format!("there is no `{id}`"))
}
