//! Draws groups of creatures from a budget.

use crate::rules::components::Trait;
use crate::rules::{Content, Kind, Random, Role, Template};

/// A kind is this many times as likely in its own biome, and again if its role is favoured.
const NATIVE_WEIGHT: usize = 3;
const FAVOURED_WEIGHT: usize = 3;
/// The stream of random numbers that orders the newcomers. Floors use the streams below 100.
const NEWCOMER_STREAM: u64 = 200;

/// The kinds that one floor of one run may hold.
pub struct Roster<'a> {
    content: &'a Content,
    /// The kinds that are first met here, each of them alone.
    pub newcomers: Vec<Kind>,
    /// The kinds that groups are drawn from, each with its weight.
    pool: Vec<(Kind, usize)>,
}

impl<'a> Roster<'a> {
    pub fn new(content: &'a Content, seed: u64, number: u8) -> Self {
        let (mut random, biome) = (Random::new(seed, NEWCOMER_STREAM), content.floor(number).biome);
        let mut order: Vec<(Kind, usize)> = Vec::new();
        for floor in &content.floors {
            order.extend(floor.newcomers.iter().map(|&kind| (kind, floor.biome)));
        }
        let first_floor = content.floor(1).newcomers.len();
        for natives in order[first_floor..].chunk_by_mut(|a, b| a.1 == b.1) {
            random.shuffle(natives);
        }
        let met_by = |floor: u8| (1..=floor).map(|it| content.floor(it).newcomers.len()).sum();
        let (before, after): (usize, usize) = (met_by(number - 1), met_by(number));
        let weigh =
            |&(kind, home): &(Kind, usize)| (kind, if home == biome { NATIVE_WEIGHT } else { 1 });
        Self {
            content,
            newcomers: order[before..after].iter().map(|&(kind, _)| kind).collect(),
            pool: order[..after].iter().map(weigh).collect(),
        }
    }

    /// Draws hunters, with a blade and a shot among them if the budget allows.
    pub fn hunters(&self, budget: i32, favoured: Option<Role>, random: &mut Random) -> Vec<Kind> {
        let can_hunt = |kind: Kind| {
            let it = self.template(kind);
            it.pace.is_some() && it.cry.is_none() && !it.has(Trait::Aquatic)
        };
        let mut roles = [Role::Darkness, Role::Light];
        random.shuffle(&mut roles);
        let mut group = Vec::new();
        for role in roles {
            let left = budget - self.cost(&group);
            let fits = |kind| can_hunt(kind) && role.fits(self.template(kind));
            if let Some(kind) = self.pick(&|it| fits(it) && self.cost(&[it]) <= left, None, random)
            {
                group.push(kind);
            }
        }
        self.fill(group, budget, &can_hunt, favoured, random)
    }

    /// Draws guards. Whatever the budget, they have any role that `allies` lack.
    pub fn guards(
        &self,
        budget: i32,
        allies: &[Kind],
        favoured: Option<Role>,
        random: &mut Random,
    ) -> Vec<Kind> {
        // On floor 1 every kind is new, so there would be nobody to guard it.
        let is_first_floor = self.newcomers.len() == self.pool.len();
        let can_guard = |kind: Kind| is_first_floor || !self.newcomers.contains(&kind);
        let mut group = Vec::new();
        for role in [Role::Darkness, Role::Light] {
            let fits = |kind: Kind| role.fits(self.template(kind));
            if !allies.iter().copied().any(fits)
                && !is_first_floor
                && let Some(kind) = self.pick(&|it| can_guard(it) && fits(it), None, random)
            {
                group.push(kind);
            }
        }
        self.fill(group, budget, &can_guard, favoured, random)
    }

    /// Spends the rest of a budget. A kind is repeated only if no other can be afforded.
    fn fill(
        &self,
        mut group: Vec<Kind>,
        budget: i32,
        is_allowed: &dyn Fn(Kind) -> bool,
        favoured: Option<Role>,
        random: &mut Random,
    ) -> Vec<Kind> {
        loop {
            let left = budget - self.cost(&group);
            let fits = |kind: Kind| is_allowed(kind) && self.cost(&[kind]) <= left;
            let fresh = self.pick(&|kind| fits(kind) && !group.contains(&kind), favoured, random);
            match fresh.or_else(|| self.pick(&fits, favoured, random)) {
                Some(kind) => group.push(kind),
                None => return group,
            }
        }
    }

    fn pick(
        &self,
        is_allowed: &dyn Fn(Kind) -> bool,
        favoured: Option<Role>,
        random: &mut Random,
    ) -> Option<Kind> {
        let mut tickets = Vec::new();
        for &(kind, weight) in self.pool.iter().filter(|(kind, _)| is_allowed(*kind)) {
            let is_favoured = favoured.is_some_and(|role| role.fits(self.template(kind)));
            tickets.extend(vec![kind; if is_favoured { weight * FAVOURED_WEIGHT } else { weight }]);
        }
        random.pick(&tickets)
    }

    fn cost(&self, group: &[Kind]) -> i32 {
        group.iter().map(|kind| i32::from(self.content.costs[kind])).sum()
    }

    fn template(&self, kind: Kind) -> &Template {
        &self.content.templates[&kind]
    }
}
