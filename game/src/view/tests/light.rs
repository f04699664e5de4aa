//! The picture must agree with the rules about which tiles are lit, and tell kinds of ground apart.

use std::collections::BTreeSet;

use super::*;
use crate::view::lighting::biome_light::BiomeLight;
use crate::view::materials::{GROUND_GAIN, WALL_GAIN};
use crate::view::tile_area;

/// Returns the brightness of each pixel of a square.
fn lumas(pixels: &Pixels, corner: Vec2, side: u32) -> Vec<f32> {
    let luma = |it: Color| 0.3 * f32::from(it.r) + 0.59 * f32::from(it.g) + 0.11 * f32::from(it.b);
    pixels.cropped(corner.x as u32, corner.y as u32, side, side).colors().map(luma).collect()
}

/// Returns the median brightness of each quarter of each tile, so that a crack does not count but
/// a shadow's edge does. The quarters leave out the tile's seams and a wall's contact shadow.
fn quarters(pixels: &Pixels, tiles: Tiles) -> Vec<f32> {
    let corners = [vec2(2.0, 3.0), vec2(8.0, 3.0), vec2(2.0, 9.0), vec2(8.0, 9.0)];
    let median =
        |corner: Vec2| *lumas(pixels, corner, 6).select_nth_unstable_by(18, f32::total_cmp).1;
    let of_tile = |tile| corners.map(|corner| median(tile_area(tile).min + corner));
    let mut all = Vec::from_iter(tiles.iter().flat_map(of_tile));
    all.sort_by(f32::total_cmp);
    all
}

/// Returns the plain floor that nothing stands on or hangs over.
fn bare_floor(scene: &Scene) -> Tiles {
    let (dungeon, visible) = (scene.run.dungeon(), &scene.board.visible);
    let (map, level) = (dungeon.map(), dungeon.level());
    let is_tall =
        |body: &&Body| body.is_creature || body.has(Trait::Chest) || body.has(Trait::Beacon);
    let tall: Tiles = visible.bodies().filter(is_tall).map(|body| body.actor.tile).collect();
    let bodies: Tiles = visible.bodies().map(|body| body.actor.tile).collect();
    let eyes: Tiles = visible.cones.iter().map(|cone| cone.exposed).collect();
    let ghosts: Tiles = level.grates().chain(level.stations.iter().copied()).collect();
    let covered = (tall | level.stair).grown()
        | bodies
        | eyes
        | ghosts
        | visible.bearers
        | map.gas
        | map.pitch;
    (map.ground - covered).iter().filter(|&tile| map.terrain(tile) == Terrain::Floor).collect()
}

#[test]
fn no_lit_tile_looks_shadowed_and_no_dark_one_glows_with_any_boss_or_layout() {
    let (content, mut seen, mut game) = (content::builtin(), BTreeSet::new(), on_screen(1, 1));
    for (seed, floor) in (0..40).flat_map(|seed| (1..=12).map(move |floor| (seed, floor))) {
        let run = Run::new(content, seed, floor, Setup::default());
        let level = run.dungeon().level();
        if !seen.insert((run.dungeon().biome(), level.layout.clone(), level.way.boss)) {
            continue;
        }
        let scene = game.game_mut();
        (scene.board, scene.run) = (Board::new(run.dungeon(), &scene.art), run);
        for is_open in [true, false] {
            game.game_mut().play(Command::Shutter { is_open });
            let (pixels, scene) = (settled(&mut game), game.game());
            let (bare, lit) = (bare_floor(scene), scene.board.visible.lit);
            let cones: Tiles = scene.board.visible.cones.iter().map(|cone| cone.tiles).collect();
            let (dark, name) =
                (quarters(&pixels, bare - lit), format!("seed {seed}, floor {floor}"));
            let (darkest, brightest_dark) = (dark[0], dark[dark.len() - 1]);
            assert!(darkest > 24.0, "{name} is all but black: {darkest}");
            let plain = quarters(&pixels, (bare & scene.board.visible.in_sight) - lit - cones);
            if let Some(brightest) = plain.last() {
                assert!(
                    *brightest < 1.3 * plain[plain.len() / 2],
                    "{name} has a glow: {brightest}"
                );
            }
            if let [dimmest, .., brightest] = quarters(&pixels, bare & lit)[..] {
                assert!(
                    dimmest > 1.4 * brightest_dark,
                    "{name}: {dimmest} beside {brightest_dark}"
                );
                assert!(
                    dimmest > 0.55 * brightest,
                    "{name} has a shadow: {dimmest} of {brightest}"
                );
            }
            for tile in ((bare & lit) - cones).iter() {
                let own = quarters(&pixels, Tiles::of(tile));
                assert!(own[0] > 0.78 * own[3], "{name} has a shadow's edge on {tile:?}: {own:?}");
            }
        }
    }
    let bosses = seen.iter().filter(|it| it.2.is_some()).count();
    assert_eq!(
        (bosses, seen.len() - bosses),
        (content.arenas.len(), content.layouts.len() * content.biomes.len())
    );
}

#[test]
fn floor_water_moss_gas_and_pits_differ_in_greyscale_lit_or_dark_in_every_biome() {
    let mut game = on_screen(1, 1);
    for (floor, is_open) in [1, 5, 9].into_iter().flat_map(|floor| [(floor, false), (floor, true)])
    {
        let mut blueprint = drawn_floor("....... .._.~.. .._@~.. ..,.:.. .......");
        blueprint.level.number = floor;
        let scene = game.game_mut();
        scene.run = Run::from_blueprint(content::builtin(), 0, blueprint);
        scene.board = Board::new(scene.run.dungeon(), &scene.art);
        scene.play(Command::Shutter { is_open });
        let pixels = settled(&mut game);
        let look = |(x, y)| lumas(&pixels, tile_area(Tile { x, y }).min, 16);
        // This is the mean factor between pixels in the same place, so pattern counts as value does.
        let difference = |one, other| {
            let logs = look(one).into_iter().zip(look(other)).map(|(a, b)| (a / b).ln().abs());
            (logs.sum::<f32>() / 256.0).exp()
        };
        let places = [(3, 3), (4, 2), (2, 3), (4, 3), (2, 2)];
        for (index, &one) in places.iter().enumerate() {
            for &other in &places[..index] {
                let factor = difference(one, other);
                assert!(
                    factor > 1.15,
                    "floor {floor}, lit {is_open}: {one:?}, {other:?}: {factor}"
                );
            }
        }
        assert!(difference((3, 3), (3, 1)) < 1.1, "two tiles of floor are alike");
    }
}

#[test]
fn evenly_dark_ground_needs_no_more_than_a_tint_can_give() {
    for floor in [1, 5, 9] {
        let run = Run::new(content::builtin(), 1, floor, Setup::default());
        let light = BiomeLight::of(run.dungeon());
        let ground = [light.dark, light.dark_unseen].map(|it| (it.0, GROUND_GAIN));
        let walls = [light.wall_dark, light.wall_unseen].map(|it| (it.0, WALL_GAIN));
        for (Color { r, g, b, .. }, gain) in ground.into_iter().chain(walls) {
            assert!(f32::from(r.max(g).max(b)) * gain <= 255.0, "floor {floor}: {r} {g} {b}");
        }
    }
}

#[test]
fn every_picture_of_a_creature_has_a_bluer_one_for_the_dark() {
    let mut canvas = sprightly::Canvas::new().unwrap();
    let art = Art::load(canvas.assets()).unwrap();
    let mut look = |image: Image| {
        let mut list = DrawList::new();
        list.draw(image.at(16.0, 16.0));
        canvas.render(&list, &Viewport::unscaled(32, 32)).unwrap();
        let pixels = canvas.pixels().unwrap();
        let shape = Vec::from_iter(pixels.colors().map(|it| it != Color::BLACK));
        let sum = |channel: fn(Color) -> u8| {
            pixels.colors().map(|it| f32::from(channel(it))).sum::<f32>()
        };
        (shape, sum(|it| it.r) / sum(|it| it.b))
    };
    for (&kind, _) in content::builtin().templates.iter().filter(|it| it.1.health.is_some()) {
        let poses = art.poses(kind);
        for image in poses.idle.frames().chain([poses.windup, poses.strike]) {
            let (lit, dark) = (look(image), look(art.in_dark(image)));
            assert!(lit.0 == dark.0 && dark.1 < lit.1, "{kind:?}");
        }
    }
}
