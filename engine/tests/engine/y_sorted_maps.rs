//! A map's tiles and objects among sprites, in a layer that sorts by y.

use sprightly::prelude::*;

use crate::files::*;
use crate::maps::*;
use crate::support::*;

fn load(easel: &mut Easel, folder: &Folder, attributes: &str, body: &str) -> TileMap {
    easel.assets().map(tmx(folder, attributes, &(TILESET.to_owned() + body))).unwrap()
}

#[test]
fn a_hero_is_behind_the_tiles_and_objects_whose_feet_are_lower() {
    let (folder, mut easel) = (Folder::new(), Easel::clear(4, 6));
    let object = r#"<objectgroup><object gid="2" x="2" y="5"/></objectgroup>"#;
    let map = load(&mut easel, &folder, SQUARE, &(layer("", 1, &[1, 0, 3]) + object));
    for (feet, expected) in [(1.9, "RGB"), (2.1, "WGB"), (5.1, "WWB"), (6.1, "WWW")] {
        let picture = easel.paint(|list| {
            list.set_layer(Layer::y_sorted(0));
            list.draw_sorted_at(feet, Rect::new(0.0, 0.0, 4.0, 6.0).filled(WHITE));
            list.draw(&map);
        });
        let seen = [(0, 0), (2, 4), (0, 5)].map(|(x, y)| letters(&picture.cropped(x, y, 1, 1)));
        assert_eq!((seen.concat().as_str(), easel.stats.draw_calls), (expected, 1));
    }
}

#[test]
fn alone_a_layer_looks_the_same_sorted_or_not_and_only_what_is_in_view_is_drawn() {
    let (folder, mut easel, mut dice) = (Folder::new(), Easel::clear(12, 12), Dice(3));
    folder.save("tall.png", &unique(5, 9));
    let tall = r#"<tileset firstgid="9"><tileoffset x="-3" y="1"/><tile id="0"><image source="tall.png"/></tile></tileset>"#;
    let gids: Vec<_> = (0..6400).map(|_| [0, 1, 4, 9][dice.below(4) as usize]).collect();
    for orientation in [
        r#""orthogonal""#,
        r#""orthogonal" renderorder="left-down""#,
        r#""isometric""#,
        r#""staggered" staggeraxis="y""#,
        r#""hexagonal" staggeraxis="x" hexsidelength="2""#,
    ] {
        let attributes = format!(
            r#"orientation={orientation} width="80" height="80" tilewidth="4" tileheight="2""#
        );
        let body = tall.to_owned() + &layer(r#"offsetx="7" offsety="-20""#, 80, &gids);
        let map = load(&mut easel, &folder, &attributes, &body);
        easel.list.set_viewport(easel.viewport);
        let [plain, sorted] = [Layer::new(0), Layer::y_sorted(0)].map(|level| {
            easel.paint(|list| {
                list.set_layer(level);
                list.set_camera(Camera::centered_on(map.bounds().center()));
                list.draw(&map);
            })
        });
        assert_eq!(plain, sorted, "{orientation}");
        assert!((10..200).contains(&easel.stats.sprites), "{orientation}: {:?}", easel.stats);
        easel.assets().free_map(&map);
    }
}
