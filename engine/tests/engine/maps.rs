//! How Tiled maps are drawn.

use std::path::PathBuf;

use sprightly::glam::ivec2;
use sprightly::prelude::*;

use crate::files::*;
use crate::support::*;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const DIAGONAL: u32 = 1 << 29;

/// Tiles 1 to 3 are red, green and blue, and tile 4 has a colour in each corner.
pub const TILES: &str = "RRGGBBRG RRGGBBBW";
pub const TILESET: &str = r#"<tileset firstgid="1" name="ground" tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>"#;
pub const SQUARE: &str = r#"orientation="orthogonal" tilewidth="2" tileheight="2""#;

/// Writes a map, and [`TILES`] beside it.
pub fn tmx(folder: &Folder, attributes: &str, body: &str) -> PathBuf {
    folder.save("tiles.png", &lettered(TILES));
    let head = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
    folder.write("map.tmx", format!("{head}\n<map {attributes}>\n{body}\n</map>\n"))
}

pub fn layer(attributes: &str, width: usize, gids: &[u32]) -> String {
    let (height, csv) = (gids.len() / width, format!("{gids:?}").replace(['[', ']'], "\n"));
    format!(
        r#"<layer {attributes} width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#
    )
}

fn drawn(width: u32, height: u32, attributes: &str, body: &str) -> Pixels {
    Easel::clear(width, height).show_map(&tmx(&Folder::new(), attributes, body))
}

#[test]
fn all_eight_flips_turn_a_tile_as_tiled_does() {
    let gids: Vec<_> = (0..8).map(|flags| 4 | (flags * DIAGONAL)).collect();
    let picture = drawn(16, 2, SQUARE, &(TILESET.to_owned() + &layer("", 8, &gids)));
    let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|at| letters(&picture.cropped(2 * at, 0, 2, 2)));
    assert_eq!(corners, ["RG BW", "RB GW", "BW RG", "GW RB", "GR WB", "BR WG", "WB GR", "WG BR"]);
}

#[test]
fn on_a_hexagonal_map_the_flags_turn_a_tile_by_sixths() {
    let map = r#"orientation="hexagonal" tilewidth="2" tileheight="2" hexsidelength="2""#;
    let half_turn = layer("", 1, &[4 | DIAGONAL | 1 << 28]);
    assert_eq!(letters(&drawn(2, 2, map, &(TILESET.to_owned() + &half_turn))), "WB GR");
}

#[test]
fn oversized_tiles_stand_on_the_bottom_left_corner_and_overlap_in_render_order() {
    for (order, expected) in [
        ("right-down", "RGG BRR BRR"),
        ("left-down", "RRG BBR BBR"),
        ("right-up", "RGG RGG BRR"),
        ("left-up", "RRG RRG BBR"),
    ] {
        let map = format!(
            r#"orientation="orthogonal" renderorder="{order}" tilewidth="1" tileheight="1""#
        );
        let body = TILESET.to_owned() + &layer("", 2, &[0, 0, 1, 2, 3, 1]);
        assert_eq!(letters(&drawn(3, 3, &map, &body)), expected, "{order}");
    }
}

#[test]
fn a_tile_whose_cell_is_off_screen_still_shows_its_overhang() {
    let folder = Folder::new();
    folder.save("tower.png", &solid(2, 600, RED));
    let tileset =
        r#"<tileset firstgid="1"><tile id="7"><image source="tower.png"/></tile></tileset>"#;
    let mut gids = [0; 300];
    gids[299] = 8;
    let path = tmx(&folder, SQUARE, &(tileset.to_owned() + &layer("", 1, &gids)));
    assert_eq!(letters(&Easel::clear(3, 1).show_map(&path)), "RR.");
}

#[test]
fn each_orientation_places_and_finds_its_cells() {
    for (orientation, corners) in [
        (r#""isometric""#, [(4, 0), (8, 2), (0, 2), (4, 4)]),
        (r#""staggered" staggeraxis="y" staggerindex="odd""#, [(0, 0), (8, 0), (4, 2), (12, 2)]),
        (r#""staggered" staggeraxis="x" staggerindex="even""#, [(0, 2), (4, 0), (0, 6), (4, 4)]),
        (r#""hexagonal" staggerindex="even" hexsidelength="2""#, [(4, 0), (12, 0), (0, 3), (8, 3)]),
        (r#""hexagonal" staggeraxis="x" hexsidelength="4""#, [(0, 0), (6, 2), (0, 4), (6, 6)]),
    ] {
        let folder = Folder::new();
        let head = format!(
            r#"orientation={orientation} width="2" height="2" tilewidth="8" tileheight="4""#
        );
        let mut easel = Easel::clear(20, 10);
        let path = tmx(&folder, &head, &(TILESET.to_owned() + &layer("", 2, &[1, 2, 3, 1])));
        let (picture, map) = (easel.show_map(&path), easel.assets().map(&path).unwrap());
        for (((x, y), color), index) in corners.into_iter().zip([RED, GREEN, BLUE, RED]).zip(0..) {
            let (cell, bounds) =
                (ivec2(index % 2, index / 2), Rect::new(x as f32, y as f32, 8.0, 4.0));
            assert_eq!((map.cell_bounds(cell), map.cell_at(bounds.center())), (bounds, cell));
            assert_eq!(picture.get(x, y + 3), color, "{orientation} {cell}");
        }
    }
}

#[test]
fn a_tileset_has_its_margin_spacing_colour_key_and_offset() {
    let folder = Folder::new();
    folder.save("spaced.png", &lettered("WWWWWWW WRRWGBW WRRWBGW WWWWWWW"));
    let tileset = r#"<tileset firstgid="5" tilewidth="2" tileheight="2" margin="1" spacing="1">
        <tileoffset x="1" y="-1"/><image source="spaced.png" trans="0000ff"/></tileset>"#;
    let path = tmx(&folder, SQUARE, &(tileset.to_owned() + &layer("", 2, &[0, 0, 6, 5])));
    assert_eq!(letters(&Easel::clear(5, 4).show_map(&path)), "..... .G.RR ..GRR .....");
}

#[test]
fn groups_pass_on_offset_tint_opacity_and_visibility_layer_by_layer() {
    let (corners, shifted) = (layer("", 1, &[4]), layer(r#"offsetx="1""#, 1, &[4]));
    let body = format!(
        r##"{TILESET}<group opacity="0.5">{corners}{corners}</group>
        <group offsetx="1" tintcolor="#00ff00"><group>{shifted}</group></group>
        <group visible="0">{corners}</group>"##
    );
    let picture = drawn(4, 2, SQUARE, &body);
    assert_near(picture.get(1, 1), Color::rgba(255, 255, 255, 191));
    assert_eq!(row(&picture, 1)[2..], [BLACK, GREEN]);
}

#[test]
fn tile_objects_are_scaled_turned_flipped_and_sorted() {
    let objects = format!(
        r#"<object gid="1" x="0" y="3"/><object gid="2" x="0" y="2"/>
        <object gid="{}" x="2" y="2" width="4" height="2"/><object gid="4" x="6" y="0" rotation="90"/>
        <object gid="3" x="2" y="3" visible="0"/><object x="0" y="0" width="8" height="3"/>"#,
        4 | FLIP_X
    );
    for (order, expected) in
        [("topdown", "GGGGRRBR RRWWBBWG RR......"), ("index", "GGGGRRBR GGWWBBWG RR......")]
    {
        let body = format!(r#"{TILESET}<objectgroup draworder="{order}">{objects}</objectgroup>"#);
        assert_eq!(letters(&drawn(8, 3, SQUARE, &body)), expected);
    }
}

#[test]
fn image_layers_repeat_and_lag_behind_the_camera_by_their_parallax() {
    let folder = Folder::new();
    folder.save("sky.png", &lettered("RGB"));
    let body = r#"<imagelayer repeatx="1" parallaxx="0.5"><image source="sky.png"/></imagelayer>
        <imagelayer offsetx="1" offsety="1"><image source="sky.png"/></imagelayer>"#;
    let mut easel = Easel::clear(4, 2);
    let map = easel.assets().map(tmx(&folder, &format!(r#"{SQUARE} parallaxoriginx="2""#), body));
    let map = map.unwrap();
    easel.list.set_viewport(easel.viewport);
    for (x, expected) in [(0.0, "RGBR .RGB"), (2.0, "GBRG GB.."), (-602.0, "BRGB ....")] {
        let picture = easel.paint(|list| {
            list.set_camera(Camera::with_top_left(vec2(x, 0.0)));
            list.draw(&map);
        });
        assert_eq!(letters(&picture), expected);
    }
}

#[test]
fn animated_tiles_follow_the_game_clock_and_still_ones_upload_nothing() {
    let frames = r#"<frame tileid="1" duration="30"/><frame tileid="2" duration="10"/>"#;
    let animated = format!(r#"<tile id="3"><animation>{frames}</animation></tile></tileset>"#);
    let mut gids = [1; 10_000];
    gids[1] = 4;
    let folder = Folder::new();
    let path =
        tmx(&folder, SQUARE, &(TILESET.replace("</tileset>", &animated) + &layer("", 100, &gids)));
    let start = |assets: &mut Assets| {
        let map = assets.map(&path)?;
        Ok(move |frame: &mut Frame| frame.draw(&map))
    };
    let mut run = App::new("Map").window_size(6, 1).headless(start).unwrap();
    run.frame(ms(0)).unwrap();
    for (delta, expected) in [(29, "RRGGRR"), (1, "RRBBRR"), (10, "RRGGRR")] {
        let stats = run.frame(ms(delta)).unwrap();
        assert_eq!(letters(&run.pixels().unwrap()), expected);
        assert!(stats.upload_bytes < 1000 && stats.draw_calls == 2, "{stats:?}");
    }
}

#[test]
fn a_maps_picture_is_its_grid_grown_by_its_layers_offsets() {
    let body = r#"<group offsetx="-2.5"><objectgroup offsety="3"/></group>"#;
    for (orientation, width, height) in [
        (r#""orthogonal""#, 24.0, 12.0),
        (r#""isometric""#, 20.0, 15.0),
        (r#""staggered""#, 28.0, 9.0),
        (r#""hexagonal" staggeraxis="x" hexsidelength="4""#, 20.0, 15.0),
    ] {
        let head = format!(
            r#"orientation={orientation} width="3" height="2" tilewidth="8" tileheight="6""#
        );
        let map = Assets::new().map(tmx(&Folder::new(), &head, body)).unwrap();
        assert_eq!(map.bounds(), Rect::new(0.0, 0.0, width, height));
        assert_eq!(map.picture_bounds(), Rect::new(-3.0, 0.0, width + 3.0, height + 3.0));
    }
}

#[test]
fn half_pixels_round_right_and_down_as_in_tiled() {
    let body = format!(r#"{TILESET}<objectgroup><object gid="4" x="0.5" y="2.5"/></objectgroup>"#);
    assert_eq!(letters(&drawn(3, 3, SQUARE, &body)), "... .RG .BW");
}

#[test]
fn an_animation_stops_on_a_frame_of_no_duration() {
    let tile = |id, durations: [u32; 3]| {
        let frames =
            [0, 1, 2].map(|at| format!(r#"<frame tileid="{at}" duration="{}"/>"#, durations[at]));
        format!(r#"<tile id="{id}"><animation>{}</animation></tile>"#, frames.concat())
    };
    let tiles = tile(0, [0, 10, 10]) + &tile(1, [10, 0, 10]) + &tile(2, [0; 3]) + "</tileset>";
    let body = TILESET.replace("</tileset>", &tiles) + &layer("", 3, &[1, 2, 3]);
    let mut easel = Easel::clear(6, 1);
    let map = easel.assets().map(tmx(&Folder::new(), SQUARE, &body)).unwrap();
    for (time, expected) in [(0, "RRRRRR"), (15, "RRGGRR"), (1000, "RRGGRR")] {
        let picture = easel.paint(|list| {
            list.set_time(ms(time));
            list.draw(&map);
        });
        assert_eq!(letters(&picture), expected);
    }
}

#[test]
fn an_infinite_isometric_maps_picture_holds_every_cell_whatever_size_it_declares() {
    let chunk =
        |y| format!(r#"<chunk x="0" y="{y}" width="16" height="16">{}</chunk>"#, "1,".repeat(256));
    let body = format!(
        r#"{TILESET}<layer><data encoding="csv">{}{}</data></layer>"#,
        chunk(-16),
        chunk(0)
    );
    for height in [4, 50] {
        let head = format!(
            r#"orientation="isometric" infinite="1" width="5" height="{height}" tilewidth="4" tileheight="2""#
        );
        let map = Assets::new().map(tmx(&Folder::new(), &head, &body)).unwrap();
        let cells = map.layers()[0].tiles().map(|tile| tile.bounds());
        assert_eq!(cells.reduce(Rect::union), Some(map.picture_bounds()));
    }
}

#[test]
fn a_translucent_tint_fades_a_layer_without_darkening_it() {
    let body = TILESET.to_owned() + &layer(r##"tintcolor="#80ffffff""##, 1, &[1]);
    assert_near(drawn(2, 2, SQUARE, &body).get(0, 0), Color::rgba(255, 0, 0, 128));
}

#[test]
fn an_image_layers_x_and_y_count_only_when_it_has_no_offset() {
    for place in [r#"x="1" y="1""#, r#"x="5" y="2" offsetx="1" offsety="1""#] {
        let body = format!(r#"<imagelayer {place}><image source="tiles.png"/></imagelayer>"#);
        assert_eq!(letters(&drawn(4, 2, SQUARE, &body)), ".... .RRG", "{place}");
    }
}

#[test]
fn a_layer_has_its_own_blend_mode_and_never_its_groups() {
    for (group, own, expected) in
        [("add", "normal", GREEN), ("normal", "add", Color::hex(0xffff00))]
    {
        let (red, green) = (layer("", 1, &[1]), layer(&format!("mode='{own}'"), 1, &[2]));
        let body = format!("{TILESET}{red}<group mode='{group}'>{green}</group>");
        assert_eq!(drawn(1, 1, SQUARE, &body).get(0, 0), expected);
    }
}

#[test]
fn hexagons_of_any_size_are_a_slope_and_a_side_apart() {
    for (size, side, step, length) in
        [(33, 17, 25.0, 33.0), (32, 17, 24.0, 31.0), (33, 16, 24.0, 32.0), (32, 16, 24.0, 32.0)]
    {
        let bounds = |axis: &str, width, height, cell| {
            let head = format!(
                "orientation='hexagonal' staggeraxis='{axis}' hexsidelength='{side}' \
                 tilewidth='{width}' tileheight='{height}'"
            );
            let map = Assets::new().map(tmx(&Folder::new(), &head, "")).unwrap();
            assert_eq!(map.cell_at(map.cell_bounds(cell).center()), cell);
            map.cell_bounds(cell)
        };
        assert_eq!(bounds("x", size, 9, ivec2(51, 1)), Rect::new(51.0 * step, 12.0, length, 8.0));
        assert_eq!(bounds("y", 9, size, ivec2(1, 51)), Rect::new(12.0, 51.0 * step, 8.0, length));
    }
}
