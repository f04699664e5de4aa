use std::sync::Arc;

use super::{Direction, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    Wall(Option<Fixture>),
    /// Stands on the floor and stops bodies, but has no corners.
    Prop(Prop),
}

/// Something hung on a wall, for looks alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Torch,
    Banner,
    Grate,
    Chains,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prop {
    Sign,
    Crate,
    Barrel,
    Brazier,
}

/// The board's terrain. Clones share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: i32,
    terrain: Arc<[Terrain]>,
}

impl Map {
    /// Reads rows of symbols. Any of `markers` is floor, and is returned with its tile.
    pub fn parse(drawing: &str, markers: &str) -> Result<(Self, Vec<(Tile, char)>), String> {
        let rows = drawing.split_whitespace();
        let width = rows.clone().next().ok_or("it is empty")?.chars().count();
        let (mut terrain, mut found) = (Vec::new(), Vec::new());
        for (row, y) in rows.zip(0..) {
            if row.chars().count() != width {
                return Err(format!(
                    "row {} is {} tiles long, and the first is {width}",
                    y + 1,
                    row.chars().count()
                ));
            }
            for (symbol, x) in row.chars().zip(0..) {
                terrain.push(match symbol {
                    _ if markers.contains(symbol) => {
                        found.push((Tile { x, y }, symbol));
                        Terrain::Floor
                    }
                    '.' => Terrain::Floor,
                    '#' => Terrain::Wall(None),
                    'T' => Terrain::Wall(Some(Fixture::Torch)),
                    'B' => Terrain::Wall(Some(Fixture::Banner)),
                    'G' => Terrain::Wall(Some(Fixture::Grate)),
                    'H' => Terrain::Wall(Some(Fixture::Chains)),
                    '?' => Terrain::Prop(Prop::Sign),
                    'c' => Terrain::Prop(Prop::Crate),
                    'o' => Terrain::Prop(Prop::Barrel),
                    '*' => Terrain::Prop(Prop::Brazier),
                    _ => {
                        return Err(format!(
                            "row {}, column {}: {symbol:?} is no tile",
                            y + 1,
                            x + 1
                        ));
                    }
                });
            }
        }
        Ok((Self { width: width as i32, terrain: terrain.into() }, found))
    }

    /// Row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let width = self.width;
        (0..self.terrain.len() as i32).map(move |index| Tile { x: index % width, y: index / width })
    }

    pub(super) fn tile_count(&self) -> usize {
        self.terrain.len()
    }

    pub(super) fn index(&self, tile: Tile) -> Option<usize> {
        let index = usize::try_from(tile.y * self.width + tile.x).ok();
        index.filter(|&index| (0..self.width).contains(&tile.x) && index < self.terrain.len())
    }

    /// All is wall beyond the edges.
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.index(tile).map_or(Terrain::Wall(None), |index| self.terrain[index])
    }

    pub fn is_wall(&self, tile: Tile) -> bool {
        matches!(self.terrain(tile), Terrain::Wall(_))
    }

    /// Whether a step, a blow or a push can pass this way: onto floor, and past no wall's corner.
    pub(super) fn is_open(&self, from: Tile, direction: Direction) -> bool {
        let to = from + direction;
        self.terrain(to) == Terrain::Floor
            && !self.is_wall(Tile { x: to.x, ..from })
            && !self.is_wall(Tile { y: to.y, ..from })
    }
}
