//! A set of terrains that join one another, and the choice of a tile for a pattern.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::tilemap::Flips;

/// The terrain at each side and corner of a tile, clockwise from the top. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern(pub [u8; 8]);

/// Which places of a pattern count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Corners,
    Edges,
    Mixed,
}

#[derive(Clone, Debug)]
pub(crate) struct TerrainSet {
    pub name: String,
    pub kind: Kind,
    /// The terrains' names. The first is number 1 in a pattern.
    pub colors: Vec<String>,
    choices: BTreeMap<Pattern, Vec<Choice>>,
    patterns: HashMap<u32, Pattern>,
    /// For each terrain, the tile for a cell of it that has no neighbours.
    lone: Vec<Option<u32>>,
    /// For each terrain, whether some tile has it at a corner but not on both sides of that corner.
    is_background: Vec<bool>,
    /// Whether some tile has a place with no terrain.
    has_gaps: bool,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    id: u32,
    flips: Flips,
    weight: f32,
}

impl Pattern {
    pub fn flipped(self, Flips { x, y, diagonal, .. }: Flips) -> Self {
        let mut places = self.0;
        // Each flip mirrors the ring of places about an axis.
        for (is_set, sum) in [(diagonal, 14), (x, 8), (y, 12)] {
            if is_set {
                places = std::array::from_fn(|place| places[(sum - place) % 8]);
            }
        }
        Self(places)
    }
}

impl Kind {
    pub fn counts(self, place: usize) -> bool {
        self == Self::Mixed || (self == Self::Corners) == (place % 2 == 1)
    }
}

impl TerrainSet {
    /// `colors` has at most 255 names.
    pub fn new(name: String, kind: Kind, colors: Vec<String>) -> Self {
        let (lone, is_background) = (vec![None; colors.len()], vec![false; colors.len()]);
        let (choices, patterns) = Default::default();
        Self { name, kind, colors, choices, patterns, lone, is_background, has_gaps: false }
    }

    /// Numbers in `pattern` that name no terrain count as none.
    pub fn add_tile(&mut self, id: u32, pattern: Pattern, weight: f32) {
        let is_known =
            |place, color| self.kind.counts(place) && usize::from(color) <= self.colors.len();
        let places: [u8; 8] =
            std::array::from_fn(|at| if is_known(at, pattern.0[at]) { pattern.0[at] } else { 0 });
        self.has_gaps |= (0..8).any(|place| self.kind.counts(place) && places[place] == 0);
        for corner in [1, 3, 5, 7].into_iter().filter(|_| self.kind == Kind::Mixed) {
            let color = places[corner];
            if color != 0 && [places[corner - 1], places[(corner + 1) % 8]] != [color; 2] {
                self.is_background[usize::from(color) - 1] = true;
            }
        }
        self.patterns.insert(id, Pattern(places));
        self.add_choice(Pattern(places), Choice { id, flips: Flips::default(), weight });
    }

    /// Sets the tile for a lone cell of a terrain, unless it has another use.
    pub fn set_lone_tile(&mut self, color: u8, id: u32) {
        if self.kind != Kind::Corners && self.pattern(id).is_none_or(|it| it == Pattern::default())
        {
            self.lone[usize::from(color) - 1] = Some(id);
            self.patterns.insert(id, Pattern::default());
        }
    }

    /// Lets every tile be used with these flips too, or only for patterns that no tile has.
    pub fn allow_flips(&mut self, allowed: &[Flips], prefers_upright: bool) {
        let upright = self.choices.clone();
        for (pattern, choices) in &upright {
            for &flips in allowed {
                let flipped = pattern.flipped(flips);
                if !(prefers_upright && upright.contains_key(&flipped)) {
                    choices.iter().for_each(|&it| self.add_choice(flipped, Choice { flips, ..it }));
                }
            }
        }
    }

    /// Returns whether it has the tile `like`.
    pub fn add_variant(&mut self, id: u32, like: u32, weight: f32) -> bool {
        let Some(pattern) = self.pattern(like) else { return false };
        let original =
            self.choices.get(&pattern).and_then(|all| all.iter().find(|it| it.id == like));
        self.add_tile(id, pattern, weight * original.map_or(1.0, |it| it.weight));
        true
    }

    pub fn pattern(&self, id: u32) -> Option<Pattern> {
        self.patterns.get(&id).copied()
    }

    /// The tiles that show nothing but this terrain.
    pub fn filling(&self, color: u8) -> impl Iterator<Item = u32> {
        self.choices.get(&self.filled_with(color)).into_iter().flatten().map(|choice| choice.id)
    }

    /// The terrain that is all that a tile shows.
    pub fn color_filled_by(&self, id: u32) -> Option<u8> {
        let pattern = self.pattern(id)?;
        pattern.0.into_iter().max().filter(|&it| it != 0 && pattern == self.filled_with(it))
    }

    fn filled_with(&self, color: u8) -> Pattern {
        Pattern(std::array::from_fn(|place| if self.kind.counts(place) { color } else { 0 }))
    }

    /// Of two terrains that meet, the border is drawn in the one with the lower rank.
    pub fn rank(&self, color: u8) -> (bool, bool, u8) {
        let is_background = self.is_background.get(usize::from(color).wrapping_sub(1));
        (color != 0, is_background != Some(&true), color)
    }

    /// What an unpainted cell counts as. If every tile is filled, that is the lowest terrain.
    pub fn unpainted(&self) -> u8 {
        let lowest = (1..=self.colors.len() as u8).min_by_key(|&color| self.rank(color));
        lowest.filter(|_| !self.has_gaps).unwrap_or(0)
    }

    /// The terrain that a cell with this tile was painted with.
    pub fn color_of_cell(&self, id: u32, pattern: Pattern) -> Option<u8> {
        if pattern == Pattern::default() {
            let lone = self.lone.iter().position(|&it| it == Some(id));
            return lone.or((self.colors.len() == 1).then_some(0)).map(|index| index as u8 + 1);
        }
        pattern.0.into_iter().max_by_key(|&color| self.rank(color))
    }

    /// A tile with this pattern, or the nearest that there is. `color` is the cell's own terrain,
    /// and `roll` is from 0 up to 1.
    pub fn choose(&self, wanted: Pattern, color: u8, roll: f32) -> Option<(u32, Flips)> {
        let lone = self.lone.get(usize::from(color).wrapping_sub(1)).copied().flatten();
        if let Some(id) = lone.filter(|_| !wanted.0.contains(&color))
            && !self.choices.contains_key(&Pattern::default())
        {
            return Some((id, Flips::default()));
        }
        // A wrong side shows more than a wrong corner.
        let cost = |pattern: &Pattern| -> usize {
            (0..8).filter(|&at| pattern.0[at] != wanted.0[at]).map(|at| 3 - 2 * (at % 2)).sum()
        };
        let nearest =
            || self.choices.iter().min_by_key(|(pattern, _)| cost(pattern)).map(|it| it.1);
        let choices = self.choices.get(&wanted).or_else(nearest)?;
        let mut left = roll * choices.iter().map(|it| it.weight).sum::<f32>();
        let chosen = choices.iter().find(|choice| {
            left -= choice.weight;
            left < 0.0
        });
        chosen.or(choices.first()).map(|choice| (choice.id, choice.flips))
    }

    fn add_choice(&mut self, pattern: Pattern, choice: Choice) {
        let weight = if choice.weight.is_finite() { choice.weight.max(0.0) } else { 0.0 };
        self.choices.entry(pattern).or_default().push(Choice { weight, ..choice });
    }
}
