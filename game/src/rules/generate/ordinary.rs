//! Makes a floor that has no boss. Start at `try_floor`.

use super::layout::{Ground, place_fixtures};
use super::population::Population;
use super::roster::Roster;
use super::sites::Sites;
use crate::rules::components::Patrol;
use crate::rules::grid::walk;
use crate::rules::{
    Blueprint, Content, Difficulty, Direction, Kind, Layout, Level, Objective, ObjectivePlan,
    Random, Role, Scatter, Template, Terrain, Tile, Tiles, Twist,
};

/// The tide starts after twice the tour's length, plus this many turns for fighting.
const FIGHTING_TURNS: i64 = 40;
/// A second wave of hunters comes this many turns after the alarm.
const LATE_TURNS: u8 = 6;
/// A roamer starts more than this many steps from every site and from the chest.
const ROAMER_STEPS: usize = 5;

/// Everything that is decided about a floor before its map is made.
pub struct Order<'a> {
    pub content: &'a Content,
    pub number: u8,
    pub layout: &'a Layout,
    pub objective: Objective,
    pub twist: &'a Twist,
    pub difficulty: &'a Difficulty,
    pub thief: &'a Template,
    pub roster: &'a Roster<'a>,
}

impl Order<'_> {
    /// Makes one random floor. Returns `None` if it fails a check, so that the caller tries again.
    pub fn try_floor(&self, random: &mut Random) -> Option<Blueprint> {
        let (biome, plan) = (self.content.biome_of(self.number), self.plan());
        let mut ground = Ground::new(self.layout, biome, random)?;
        let sites = Sites::choose(&ground, plan, random)?;
        ground.map.put(sites.entrance, Terrain::Entrance);
        sites.stairs().iter().for_each(|tile| ground.map.put(tile, Terrain::Stair));
        place_fixtures(&mut ground.map, biome.has_torches && !self.twist.is_dark, random);

        let mut objects = Vec::from_iter(ground.braziers.iter().map(|tile| (Kind::BRAZIER, tile)));
        objects.push((Kind::CHEST, ground.chest));
        if self.objective != Objective::Lift {
            objects.extend(sites.goals.iter().map(|&tile| (plan.kind, tile)));
        }
        for scatter in plan.scatter.into_iter().chain(self.twist.scatter) {
            scatter_objects(scatter, &ground, &sites, &mut objects, random)?;
        }
        // No way leads over a stair, since stepping on an open one ends the floor.
        let solid: Tiles = objects.iter().map(|&(_, tile)| tile).collect();
        let open = ground.map.walkable() - solid - sites.stairs();
        let goals = sites.stairs() | sites.goals.iter().copied().collect();
        let reached = walk::within(&ground.map, open, Tiles::of(sites.entrance), usize::MAX);
        let unreached =
            (goals | Tiles::of(ground.chest)) - reached.grown_within(&ground.map.open_space);
        if !unreached.is_empty() || !ground.has_two_ways(open, sites.entrance, goals) {
            return None;
        }

        let mut population = Population::new(self.content, &ground, open, sites.entrance);
        self.place_groups(&mut population, &sites, ground.chest, random)?;
        let busy = sites.goals.iter().chain([&ground.chest]);
        let busy: Tiles = busy.map(|&tile| population.near(tile, ROAMER_STEPS)).collect();
        for &kind in self.roster.newcomers.iter().chain(&self.twist.roamers) {
            population.post(kind, open - busy, random)?;
        }
        let Population { mut spawns, hunters, .. } = population;
        spawns.extend(
            objects.into_iter().map(|(kind, at)| (kind, Patrol::post(at, Direction::South))),
        );

        let changes = [
            self.content.floor(self.number).tide_turns,
            plan.tide_turns,
            self.twist.tide_turns,
            self.difficulty.tide_turns,
            self.thief.tide_turns,
        ];
        let tide_turn = 2 * i64::from(sites.steps)
            + FIGHTING_TURNS
            + changes.map(i64::from).iter().sum::<i64>();
        let level = Level {
            entrance: Tiles::of(sites.entrance),
            stair: sites.stairs(),
            hunters,
            tide_turn: tide_turn.max(1).unsigned_abs(),
            keeper_alarm: (self.objective == Objective::Lift).then_some(sites.goals[0]),
            ..Level::default()
        };
        Some(Blueprint { map: ground.map, level, start: sites.entrance, spawns })
    }

    fn plan(&self) -> &ObjectivePlan {
        &self.content.objectives[&self.objective]
    }

    /// Places the guards and hunters of each site and of the chest.
    fn place_groups(
        &self,
        population: &mut Population<'_>,
        sites: &Sites,
        chest: Tile,
        random: &mut Random,
    ) -> Option<()> {
        let (plan, roster, difficulty) = (self.plan(), self.roster, self.difficulty);
        let floor = self.content.floor(self.number);
        let budget = |base: u8, percent: i32| (i32::from(base) * percent + 50) / 100;
        let guards = budget(floor.guards, i32::from(plan.guards) + i32::from(self.twist.guards));
        let more_hunters = i32::from(self.twist.hunters) + i32::from(difficulty.hunters);
        let hunters = budget(floor.hunters, i32::from(plan.hunters) + more_hunters);

        // Each group has a place, and the alarm that calls its hunters. With only one alarm, more
        // of them wait at the stairs.
        let mut groups = Vec::from_iter(sites.goals.iter().map(|&site| (site, site)));
        if matches!(self.objective, Objective::Carry | Objective::Lift) {
            groups.push((sites.stair, sites.goals[0]));
            groups.iter_mut().for_each(|(_, alarm)| *alarm = sites.goals[0]);
        }
        if self.objective == Objective::Lift {
            population.guard(plan.kind, sites.goals[0], random)?;
            population.send_last_to(*sites.goals.last()?, random)?;
        }
        for (index, &(place, alarm)) in groups.iter().enumerate() {
            let first_wave = roster.hunters(hunters, plan.hunters_punish, random);
            population.set_grates(&first_wave, place, (alarm, 0), random)?;
            let late = budget(floor.hunters, difficulty.late_hunters.into());
            let second_wave = roster.hunters(late, Some(Role::Darkness), random);
            population.set_grates(&second_wave, place, (alarm, LATE_TURNS), random)?;
            for kind in roster.guards(guards, &first_wave, plan.guards_punish, random) {
                population.guard(kind, place, random)?;
                if self.twist.guards_walk {
                    population.send_last_to(groups[(index + 1) % groups.len()].0, random)?;
                }
            }
        }
        let called =
            roster.hunters(budget(floor.hunters, difficulty.chest_hunters.into()), None, random);
        population.set_grates(&called, chest, (chest, 0), random)?;
        for kind in roster.guards(floor.guards.into(), &[], None, random) {
            population.guard_chest(kind, random)?;
        }
        Some(())
    }
}

/// Each object has free ground all round it, so it closes no way.
fn scatter_objects(
    Scatter { kind, count }: Scatter,
    ground: &Ground,
    sites: &Sites,
    objects: &mut Vec<(Kind, Tile)>,
    random: &mut Random,
) -> Option<()> {
    let map = &ground.map;
    let taken = objects.iter().map(|&(_, tile)| tile).chain(sites.goals.iter().copied()).collect();
    let kept_clear =
        sites.stairs() | Tiles::around(sites.entrance).grown() | ground.posts | map.gas;
    let blocked = (Tiles::BOARD - map.ground) | taken | kept_clear;
    let mut places = map.ground - map.water - blocked.grown();
    for _ in 0..count {
        let tile = random.tile(places)?;
        places -= Tiles::around(tile).grown();
        objects.push((kind, tile));
    }
    Some(())
}
