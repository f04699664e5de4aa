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
        &content().bestiary.templates[self.index()].0
    }

    pub fn words(self) -> &'static crate::locale::Entry {
        &content().strings.kinds[self.id()]
    }

    pub fn template(self) -> &'static Template {
        &content().bestiary.templates[self.index()].1
    }

    /// Neither an object nor the thief.
    pub fn is_creature(self) -> bool {
        self.template().health.is_some() && self != content().bestiary.named.thief
    }

    pub fn max_health(self) -> u8 {
        self.template().health.map_or(0, NonZeroU8::get)
    }

    pub fn has(self, part: Trait) -> bool {
        self.template().traits.contains(&part)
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
pub struct Template {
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
    templates: Vec<(String, Template)>,
    pub named: Named,
}

impl Bestiary {
    pub(super) fn parse(file: TextFile<'_>) -> Result<Self, ContentError> {
        Self::check(parse_toml(file)?).map_err(|cause| ContentError::new(file, cause))
    }

    fn check(mut templates: BTreeMap<String, Template>) -> Result<Self, String> {
        let ids: Vec<String> = templates.keys().cloned().collect();
        let find = |id: &str| find_among(ids.iter().map(String::as_str), id);
        for (id, template) in &mut templates {
            if let Some(Light::Radius(reach) | Light::Beam(reach)) = template.light
                && reach > MAX_RADIUS
            {
                return Err(format!("{id}.light: it can reach no farther than {MAX_RADIUS}"));
            }
            if matches!(template.lifetime, Some(Lifetime(0)))
                || matches!(template.fuse, Some(Fuse(0)))
            {
                return Err(format!("{id}: a lifetime or a fuse must be at least 1"));
            }
            if let Some(summons) = &mut template.summons {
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
        Ok(Self { templates: templates.into_iter().collect(), named })
    }

    /// In the order of [`Kind::index`].
    pub fn all(&self) -> impl Iterator<Item = (&str, &Template)> {
        self.templates.iter().map(|(id, template)| (id.as_str(), template))
    }

    pub fn find(&self, id: &str) -> Result<Kind, String> {
        find_among(self.all().map(|(id, _)| id), id)
    }
}

fn find_among<'a>(ids: impl Iterator<Item = &'a str>, id: &str) -> Result<Kind, String> {
    let found = ids.zip(0..=u8::MAX).find(|(other, _)| *other == id);
    found.map(|(_, index)| Kind(index)).ok_or_else(|| format!("there is no `{id}`"))
}
