//! Saves and loads a floor. Every name here, and every field and variant of these types, is part of
//! the save format that `docs/formats.md` describes.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use sprightly_ecs::Schema;

use super::validate;
use crate::rules::prelude::*;
use crate::rules::systems::environment::blasts::VentsRefill;
use crate::rules::systems::environment::light::Lighting;
use crate::rules::systems::environment::tide::{Tide, TideSpreads};
use crate::rules::{Content, Dungeon};

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    Trait::declare_all(Schema::new())
        .component::<Kind>("kind")
        .component::<Tile>("tile")
        .component::<Health>("health")
        .component::<Facing>("facing")
        .component::<Pace>("pace")
        .component::<Mind>("mind")
        .component::<Patrol>("patrol")
        .component::<Light>("light")
        .component::<Blade>("blade")
        .component::<Shot>("shot")
        .component::<Lob>("lob")
        .component::<Ram>("ram")
        .component::<Cry>("cry")
        .component::<Senses>("senses")
        .component::<Alternates>("alternates")
        .component::<Summons>("summons")
        .component::<Lifetime>("lifetime")
        .component::<Fuse>("fuse")
        .component::<Rattle>("rattle")
        .component::<Glowing>("glowing")
        .component::<Area>("area")
        .component::<Glow>("glow")
        .component::<Sector>("sector")
        .component::<Fire>("fire")
        .component::<Smoke>("smoke")
        .component::<Tame>("tame")
        .component::<Aimed>("aimed")
        .component::<Throws>("throws")
        .component::<Reflects>("reflects")
        .component::<Due>("due")
        .resource::<Arc<Map>>("map")
        .resource::<Arc<Level>>("level")
        .resource::<Kit>("kit")
        .resource::<Option<Ending>>("ending")
        .resource::<Progress>("progress")
        .resource::<Bodies>("bodies")
        .resource::<Lighting>("lighting")
        .resource::<Tide>("tide")
        .resource::<Player>("thief")
        // These two values matter only within a turn, so they are not saved.
        .transient_resource::<Command>("command")
        .transient_event::<Event>("event")
        .action::<TideSpreads>("tide-spreads")
        .action::<VentsRefill>("vents-refill")
});

impl Serialize for Dungeon {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        // The content is part of the game, so it is left out of the save.
        let mut world = self.world.clone();
        world.remove_resource::<&'static Content>();
        SCHEMA.save(&world).map_err(ser::Error::custom)?.serialize(output)
    }
}

/// A floor that has been read from a save, and cannot be played until it has its content.
pub struct LoadedFloor(World);

impl<'de> Deserialize<'de> for LoadedFloor {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        SCHEMA.load(input).map(Self).map_err(de::Error::custom)
    }
}

impl LoadedFloor {
    /// Validates the floor, and restores the fields that a save does not store.
    pub fn into_dungeon(self, content: &'static Content) -> Result<Dungeon, String> {
        let mut world = self.0;
        world.insert_resource(content);
        validate::check(&world)?;
        describe_format_1_floor(&mut world);
        for (kind, health) in world.query_mut::<(&Kind, &mut Health)>() {
            health.max = content.templates[kind].max_health().max(1);
        }
        for (kind, fuse) in world.query_mut::<(&Kind, &mut Fuse)>() {
            fuse.length = content.templates[kind].fuse.unwrap_or_default();
        }
        let helpers = world.level().helpers;
        for (kind, summons) in world.query_mut::<(&Kind, &mut Summons)>() {
            *summons = content.templates[kind].summons(helpers).unwrap_or_default();
        }
        world.edit::<Health>(world.thief()).max = world.kit().max_health;
        Ok(Dungeon { world })
    }
}

/// Format 1 does not say what a floor is, since every floor of one number was the same.
fn describe_format_1_floor(world: &mut World) {
    let content = world.content();
    let level = Arc::make_mut(world.resource_mut::<Arc<Level>>());
    if level.way.objective.is_some() || level.way.boss.is_some() {
        return;
    }
    if level.is_arena {
        level.way.boss = content.floor(level.number).bosses.first().copied();
    } else {
        (level.way.objective, level.layout) = (Some(Objective::Kindle), Some("grid".to_owned()));
    }
}

impl Serialize for Summons {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for Summons {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        <()>::deserialize(input).map(|()| Self::default())
    }
}

/// Saves a kit's relic bits as a list of ids, so that the order of `Relic` is free to change.
pub mod relic_ids {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::rules::Relic;

    pub fn serialize<S: Serializer>(bits: &u32, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(Relic::ALL.into_iter().filter(|&relic| bits >> relic as u32 & 1 == 1))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
        let relics = Vec::<Relic>::deserialize(input)?;
        Ok(relics.into_iter().fold(0, |bits, relic| bits | 1 << relic as u32))
    }
}
