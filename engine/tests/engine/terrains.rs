//! Autotiling.

use sprightly::prelude::*;
use sprightly::{Terrain, TerrainLayout, Tileset};

use crate::files::*;
use crate::maps::*;
use crate::support::*;

fn numbered(layout: TerrainLayout) -> Tileset {
    Tileset::new("set", &[Image::WHITE; 60]).with_terrain("rock", layout, 0..48).unwrap()
}

/// Paints each `#`, and returns the map.
fn painted(terrain: &Terrain, rows: &str) -> TileMap {
    let rows: Vec<_> = rows.split(' ').collect();
    let mut map = TileMap::new(uvec2(rows[0].len() as u32, rows.len() as u32), Vec2::ONE);
    let mut layer = map.add_layer("ground");
    for (y, row) in (0..).zip(rows) {
        for (x, _) in (0..).zip(row.chars()).filter(|it| it.1 == '#') {
            layer.set_terrain(ivec2(x, y), terrain).unwrap();
        }
    }
    map
}

fn ids(map: &TileMap) -> Vec<u32> {
    map["ground"].tiles().map(|tile| tile.id()).collect()
}

#[test]
fn each_layout_picks_the_tiles_that_its_template_has_there() {
    use TerrainLayout::*;
    let (block, dot) = ("..... .###. .###. .###. .....", "... .#. ...");
    for (layout, rows, expected) in [
        (Edges16, block, vec![6, 14, 12, 7, 15, 13, 3, 11, 9]),
        (Edges4x4, block, vec![1, 2, 3, 5, 6, 7, 9, 10, 11]),
        (Blob47, block, vec![10, 31, 26, 12, 46, 42, 4, 36, 34]),
        (Blob12x4, block, vec![8, 10, 11, 20, 33, 35, 44, 45, 47]),
        (Blob12x4, "..... ..#.. .###. ..#.. .....", vec![0, 37, 14, 39, 24]),
        (Blob12x4, dot, vec![36]),
        (Corners16, dot, vec![2, 4, 1, 8]),
        (Corners4x4, dot, vec![13, 0, 8, 15]),
        // Terrain carries on past the map's edge.
        (Edges16, "## ..", vec![11, 11]),
    ] {
        assert_eq!(
            ids(&painted(&numbered(layout).terrain("rock").unwrap(), rows)),
            expected,
            "{layout:?}"
        );
    }
    let few = Tileset::new("set", &[Image::WHITE; 20]);
    assert_refused(few.clone().with_terrain("a", Blob47, 0..20), &["needs 47 tiles, and has 20"]);
    assert_refused(few.with_terrain("a", Edges16, 10..), &["there is no tile 20"]);
}

#[test]
fn the_same_cells_give_the_same_tiles_whatever_was_painted_and_erased_before() -> Result<(), Error>
{
    use TerrainLayout::*;
    let mut dice = Dice(1);
    for layouts in [[Blob47; 2], [Edges16, Blob12x4], [Corners16, Corners4x4], [Corners16, Blob47]]
    {
        let set = numbered(layouts[0]).with_terrain("sand", layouts[1], 0..48)?;
        let set = (1..12).try_fold(set, |set, like| set.with_variant(48 + like, like, 1.0))?;
        let terrains = [set.terrain("rock")?, set.terrain("sand")?];
        let [mut wandering, mut direct] = [(); 2].map(|()| TileMap::new(uvec2(12, 12), Vec2::ONE));
        let mut layer = wandering.add_layer("ground");
        for _ in 0..900 {
            let cell = ivec2(dice.below(12) as i32, dice.below(12) as i32);
            match terrains.get(dice.below(3) as usize) {
                Some(terrain) => layer.set_terrain(cell, terrain)?,
                None => layer.clear_terrain(cell)?,
            }
        }
        let mut other = direct.add_layer("ground");
        for cell in (0..144).rev().map(|index| ivec2(index % 12, index / 12)) {
            layer.terrain(cell).map(|terrain| other.set_terrain(cell, terrain)).transpose()?;
        }
        let tiles = |map: &TileMap| {
            map["ground"].tiles().map(|it| (it.cell(), it.id())).collect::<Vec<_>>()
        };
        assert!(tiles(&wandering) == tiles(&direct) && ids(&direct).len() > 80, "{layouts:?}");
    }
    Ok(())
}

#[test]
fn variants_follow_their_weights_and_the_seed() -> Result<(), Error> {
    let rock = numbered(TerrainLayout::Edges16).with_variant(50, 15, 0.25)?.terrain("rock")?;
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let mut map = TileMap::new(uvec2(50, 50), Vec2::ONE);
        let mut layer = map.add_layer("ground");
        layer.set_terrain_seed(seed);
        (0..2500)
            .for_each(|index| layer.set_terrain(ivec2(index % 50, index / 50), &rock).unwrap());
        ids(&map)
    });
    let variants = first.iter().filter(|&&id| id == 50).count();
    assert!(first == again && first != other && (440..560).contains(&variants), "{variants}");
    Ok(())
}

/// A map of 4 by 4 cells with one terrain set, whose tiles are numbered as `patterns` are.
fn tiled(set: &str, colors: &str, patterns: &[&str], extra: &str, gids: &[u32]) -> TileMap {
    let tiles = patterns.iter().enumerate().map(|(id, pattern)| {
        let places: Vec<_> = pattern.chars().map(String::from).collect();
        format!(r#"<wangtile tileid="{id}" wangid="{}"/>"#, places.join(","))
    });
    let body = format!(
        r#"<tileset firstgid="1" name="set" tilewidth="1" tileheight="1"><image source="tiles.png"/>{extra}
        <wangsets><wangset name="Land" type="{set}" tile="-1">{colors}{}</wangset></wangsets></tileset>{}"#,
        tiles.collect::<String>(),
        layer(r#"name="ground""#, 4, gids),
    );
    let attributes =
        r#"orientation="orthogonal" tilewidth="1" tileheight="1" width="4" height="4""#;
    Assets::new().map(tmx(&Folder::new(), attributes, &body)).unwrap()
}

#[test]
fn a_tiled_corner_set_joins_what_the_file_has_and_flips_tiles_that_it_lacks() -> Result<(), Error> {
    let colors = r#"<wangcolor name="Grass" tile="-1" probability="1"/><wangcolor name="Water"/>"#;
    // All grass, water at the bottom right, and water along the bottom.
    let patterns = ["01010101", "01020101", "01020201"];
    let turns = r#"<transformations hflip="0" vflip="0" rotate="1" preferuntransformed="1"/>"#;
    let mut map = tiled("corner", colors, &patterns, turns, &[1; 16]);
    let water = map.terrain("Land/Water")?;
    assert_eq!(map["ground"].terrain(ivec2(4, 4)).map(Terrain::name), Some("Grass"));
    map.layer_mut("ground")?.set_terrain(ivec2(1, 2), &water)?;
    map.layer_mut("ground")?.set_terrain(ivec2(2, 2), &water)?;
    assert_eq!(ids(&map), [0, 0, 0, 0, 1, 2, 1, 0, 1, 2, 1, 0, 0, 0, 0, 0]);
    let shore = map.tileset("set")?.tile(1)?;
    for (cell, quarters) in [(ivec2(0, 1), 0), (ivec2(2, 1), 1), (ivec2(2, 2), 2), (ivec2(0, 2), 3)]
    {
        assert_eq!(
            map["ground"].tile(cell).unwrap().tile(),
            shore.clone().rotated_quarters(quarters)
        );
    }

    let mut again = map.clone();
    again.apply_edits(&map.edits())?;
    for cell in [ivec2(1, 2), ivec2(2, 2)] {
        again.layer_mut("ground")?.clear_terrain(cell)?;
    }
    assert_eq!(ids(&again), [0; 16]);
    Ok(())
}

#[test]
fn digging_into_a_tiled_edge_set_mends_the_neighbours_and_leaves_other_tiles() -> Result<(), Error>
{
    let colors = r#"<wangcolor name="Road" tile="5"/>"#;
    let patterns = ["00100000", "00100010", "00000010"];
    let gids = [0, 0, 0, 0, 1, 2, 2, 3, 0, 0, 9, 0, 0, 0, 0, 0];
    let mut map = tiled("edge", colors, &patterns, "", &gids);
    map.layer_mut("ground")?.clear_terrain(ivec2(2, 1))?;
    // The road goes on past each end of the map. The tile below is not road.
    assert_eq!(ids(&map), [0, 2, 0, 8]);
    let road = map.terrain("Road")?;
    map.layer_mut("ground")?.clear_terrain(ivec2(0, 1))?;
    assert_eq!((ids(&map), map["ground"].terrain(ivec2(1, 1))), (vec![5, 0, 8], Some(&road)));
    Ok(())
}

/// Two corner sets with no names, which share tile 0. Their other tiles count from 1 and from 17.
fn two_sets() -> TileMap {
    let set = |first: u32| {
        let tiles = (0..16).map(|mask: u32| {
            let places = [0, 1, 2, 3].map(|bit| format!("0,{}", 1 + (mask >> bit & 1))).join(",");
            let id = if mask == 0 { 0 } else { first + mask };
            format!(r#"<wangtile tileid="{id}" wangid="{places}"/>"#)
        });
        let tiles: String = tiles.collect();
        format!(
            r#"<wangset name="" type="corner"><wangcolor name=""/><wangcolor name=""/>{tiles}</wangset>"#
        )
    };
    let (folder, sets) = (Folder::new(), set(0) + &set(16));
    folder.save("wide.png", &solid(64, 2, RED));
    let body = format!(
        r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="wide.png"/>
        <wangsets>{sets}</wangsets></tileset>{}"#,
        layer(r#"name="ground""#, 2, &[1; 4]),
    );
    Assets::new().map(tmx(&folder, &format!(r#"{SQUARE} width="2" height="2""#), &body)).unwrap()
}

#[test]
fn two_sets_that_share_a_tile_both_join_it_and_are_saved_apart() -> Result<(), Error> {
    let mut map = two_sets();
    let terrains: Vec<_> = map.tileset("set")?.terrains().collect();
    for (terrain, first) in [(&terrains[1], 0), (&terrains[3], 16)] {
        map.layer_mut("ground")?.set_terrain(IVec2::ONE, terrain)?;
        map.apply_edits(&map.edits())?;
        assert_eq!(ids(&map), [2, 4, 1, 8].map(|mask| first + mask));
        assert_eq!(map["ground"].terrain(IVec2::ONE), Some(terrain));
    }
    Ok(())
}

#[test]
fn tiles_that_are_set_or_cleared_by_hand_change_the_terrain_of_their_corners() -> Result<(), Error>
{
    let mut map = two_sets();
    let (full, second) = (map.tileset("set")?.tile(15)?, map.tileset("set")?.terrains().nth(1));
    let mut ground = map.layer_mut("ground")?;
    ground.set_tile(IVec2::ZERO, &full)?;
    assert_eq!(ground.terrain(IVec2::ONE), second.as_ref());
    for cell in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
        ground.clear_tile(cell)?;
    }
    assert_eq!(ground.terrain(IVec2::ONE), None);
    for _ in 0..2 {
        ground.set_terrain(IVec2::ONE, second.as_ref().unwrap())?;
        assert!(ground.tiles().map(|it| it.id()).eq([2, 4, 1, 8]));
        ground.clear_tile(IVec2::ZERO)?;
    }
    Ok(())
}
