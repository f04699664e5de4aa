//! Tests between shapes, and against a map's solids.

use sprightly::prelude::*;
use sprightly::{CellShape, NewObject, Tileset};

use crate::files::*;
use crate::maps::*;
use crate::support::*;

/// A map of 16-pixel cells: `#` is solid, `=` one-way, `/` and `\` slopes, and `a` to `d` gentle ones.
pub fn level(rows: &[&str]) -> TileMap {
    use CellShape::*;
    let shapes = [
        ('#', Full),
        ('=', OneWay),
        ('/', Slope { left: 0.0, right: 1.0 }),
        ('\\', Slope { left: 1.0, right: 0.0 }),
    ];
    let gentle = [
        ('a', Slope { left: 0.0, right: 0.5 }),
        ('b', Slope { left: 0.5, right: 1.0 }),
        ('c', Slope { left: 1.0, right: 0.5 }),
        ('d', Slope { left: 0.5, right: 0.0 }),
    ];
    let image = Assets::new().image_from_pixels("tile", &solid(16, 16, RED)).unwrap();
    let mut tiles = Tileset::new("shapes", &[image; 128]);
    for (letter, shape) in shapes.into_iter().chain(gentle).skip(1) {
        tiles = tiles.with_shape(letter.into(), shape).unwrap();
    }
    let mut map = TileMap::new(uvec2(rows[0].len() as u32, rows.len() as u32), vec2(16.0, 16.0));
    let mut layer = map.add_layer("ground");
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()).filter(|it| it.1 != '.') {
            layer.set_tile(ivec2(x, y), &tiles.tile(letter.into()).unwrap()).unwrap();
        }
    }
    map
}

#[test]
fn a_sweep_stops_where_small_steps_first_overlap() {
    let mut dice = Dice(5);
    let (mut hits, mut misses) = (0, 0);
    for round in 0..4000 {
        let mut point = |reach: f32| vec2(dice.between(-reach, reach), dice.between(-reach, reach));
        let (start, motion, sizes) =
            (point(30.0), point(80.0), [point(12.0), point(12.0)].map(|it| it.abs() + 1.0));
        let shape = |kind: u32, center: Vec2, size: Vec2| match kind {
            0 => collision::Collider::from(Rect::from_center(center, size)),
            1 => Circle::new(center, size.x).into(),
            _ => center.into(),
        };
        let (moving, target) =
            (|at| shape(round % 3, at, sizes[0]), shape(round / 3 % 2, Vec2::ZERO, sizes[1]));
        let mut steps = (0..2000).map(|step| step as f32 / 2000.0);
        let stepped =
            steps.clone().find(|&time| collision::overlaps(moving(start + motion * time), target));
        let deep = steps.any(|time| {
            collision::overlaps(
                moving(start + motion * time),
                shape(round / 3 % 2, Vec2::ZERO, sizes[1] - 0.05),
            )
        });
        let Some(hit) = collision::sweep(moving(start), motion, target) else {
            misses += 1;
            assert!(!deep, "{round}");
            continue;
        };
        // A corner can be clipped between two steps.
        let Some(stepped) = stepped else { continue };
        hits += 1;
        assert!(
            (hit.fraction - stepped).abs() < 0.002 && hit.normal.is_normalized(),
            "{round}: {hit:?} {stepped}"
        );
        if hit.fraction > 0.0 {
            let nudged =
                |by: f32| collision::overlaps(moving(hit.position + hit.normal * by), target);
            assert!(!nudged(0.02) && nudged(-0.02), "{round}: {hit:?}");
        }
    }
    assert!(hits > 400 && misses > 400, "{hits} {misses}");
}

#[test]
fn touching_is_no_overlap_and_sliding_or_leaving_is_no_hit() {
    let floor = Rect::new(0.0, 10.0, 100.0, 10.0);
    for shape in [
        Rect::new(0.0, 6.0, 4.0, 4.0).into(),
        collision::Collider::from(Circle::new(vec2(2.0, 8.0), 2.0)),
    ] {
        assert!(!collision::overlaps(shape, floor));
        let fractions = [Vec2::X * 500.0, Vec2::NEG_Y, Vec2::Y]
            .map(|it| Some(collision::sweep(shape, it, floor)?.fraction));
        assert_eq!(fractions, [None, None, Some(0.0)]);
        assert_eq!(collision::sweep(shape, Vec2::NAN, floor), None);
    }
    assert_eq!(
        collision::ray(Vec2::ZERO, vec2(0.0, 40.0), Circle::new(vec2(0.0, 30.0), 10.0))
            .unwrap()
            .fraction,
        0.5
    );
}

#[test]
fn a_ray_cannot_run_down_a_seam_or_between_diagonal_tiles() {
    let map = level(&["....", ".##.", "#..#", "...."]);
    let solids = Solids::new().layer(&map["ground"]);
    let down = solids.ray(vec2(32.0, 0.0), vec2(32.0, 1e9)).unwrap();
    assert_eq!(
        (down.position, down.normal, down.cell),
        (vec2(32.0, 16.0), Vec2::NEG_Y, Some(ivec2(2, 1)))
    );
    assert_eq!(solids.ray(vec2(8.0, 24.0), vec2(24.0, 40.0)).unwrap().position, vec2(16.0, 32.0));
    assert_eq!(solids.ray(vec2(24.0, 16.0), vec2(24.0, -50.0)), None);
    assert!(
        solids.overlaps(vec2(32.0, 20.0)) && !solids.overlaps(Circle::new(vec2(32.0, 48.0), 15.0))
    );
}

fn with_shapes() -> TileMap {
    let tileset = r#"<tileset firstgid="1" name="ground" tilewidth="2" tileheight="2"><image source="tiles.png"/>
        <tile id="1"><objectgroup><object x="0" y="0" width="0.5" height="2"/></objectgroup></tile>
        <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>
        <tile id="3"><properties><property name="one_way" type="bool" value="true"/></properties></tile></tileset>"#;
    let objects = r#"<objectgroup name="things" visible="0">
        <object id="1" x="20" y="0" width="10" height="10"><ellipse/></object>
        <object id="2" x="40" y="0"><polygon points="0,0 10,0 10,20 20,20 20,0 30,0 30,30 0,30"/></object>
        <object id="3" x="80" y="0"><polyline points="0,0 10,10"/></object>
        <object id="4" x="100" y="2" gid="1"/><object id="5" x="120" y="0"><point/></object></objectgroup>"#;
    let body =
        format!("{tileset}{}{objects}", layer(r#"name="ground""#, 5, &[1, 2, 2 | FLIP_X, 3, 4]));
    Assets::new().map(tmx(&Folder::new(), SQUARE, &body)).unwrap()
}

#[test]
fn tiles_and_objects_are_solid_in_their_own_shapes() -> Result<(), Error> {
    let mut map = with_shapes();
    let height = |solids: &Solids, x: f32| {
        Some(solids.ray(vec2(x, -5.0), vec2(x, 50.0))?.position.y.round())
    };
    let all = Solids::new().layer(&map["ground"]).layer(&map["things"]);
    let shaped = Solids::new().shapes(&map["ground"]).shapes(&map["things"]);
    for (x, in_all, in_shaped) in [
        (1.0, Some(0.0), None),
        (2.2, Some(0.0), Some(0.0)),
        (3.0, None, None),
        (4.2, None, None),
        (5.8, Some(0.0), Some(0.0)),
        (7.0, None, None),
        (9.0, Some(0.0), Some(0.0)),
        (21.0, Some(2.0), Some(2.0)),
        (55.0, Some(20.0), Some(20.0)),
        (84.0, Some(4.0), Some(4.0)),
        (101.0, Some(0.0), None),
        (120.0, None, None),
    ] {
        assert_eq!([&all, &shaped].map(|it| height(it, x)), [in_all, in_shaped], "{x}");
    }
    assert!(all.overlaps(vec2(45.0, 10.0)) && !all.overlaps(vec2(55.0, 10.0)));
    assert_eq!(all.ray(vec2(9.0, 9.0), vec2(9.0, -9.0)), None);

    map.move_object(1, vec2(500.0, 7.0))?;
    map.set_object_visible(3, false)?;
    let moved = Solids::new().layer(&map["things"]);
    assert_eq!([25.0, 84.0, 505.0].map(|x| height(&moved, x)), [None, None, Some(7.0)]);
    assert_eq!(
        moved.sweep(Circle::new(vec2(900.0, 12.0), 2.0), vec2(-1e6, 0.0)).unwrap().object,
        Some(1)
    );
    Ok(())
}

#[test]
fn values_leave_tiles_solid_and_can_have_shapes_of_their_own() -> Result<(), Error> {
    let mut map = level(&["#..."]);
    for value in 1..4 {
        map.layer_mut("ground")?.set_value(ivec2(value, 0), value as u32)?;
    }
    let heights = |solids: Solids| {
        [8.0, 24.0, 40.0, 56.0]
            .map(|x| Some(solids.ray(vec2(x, -5.0), vec2(x, 50.0))?.position.y.round()))
    };
    assert_eq!(heights(Solids::new().layer(&map["ground"])), [Some(0.0), None, None, None]);
    let shapes = [(1, CellShape::Full), (3, CellShape::Slope { left: 0.0, right: 1.0 })];
    assert_eq!(
        heights(Solids::new().values(&map["ground"], &shapes)),
        [None, Some(0.0), None, Some(8.0)]
    );
    Ok(())
}

#[test]
fn an_isometric_cell_is_solid_in_its_diamond() {
    let attributes =
        r#"orientation="isometric" tilewidth="32" tileheight="16" width="1" height="1""#;
    let body = TILESET.to_owned() + &layer(r#"name="ground""#, 1, &[1]);
    let map = Assets::new().map(tmx(&Folder::new(), attributes, &body)).unwrap();
    let solids = Solids::new().layer(&map["ground"]);
    assert_eq!(
        [vec2(16.0, 2.0), vec2(4.0, 2.0), vec2(4.0, 8.0)].map(|it| solids.overlaps(it)),
        [true, false, true]
    );
}

#[test]
fn a_map_casts_the_shadows_of_its_grid_and_none_from_one_way_platforms() {
    let rows = ["......", ".###.=", ".#..#.", "......"];
    let map = level(&rows);
    let by_hand = Shadows::new()
        .grid(map.bounds(), 6, 4, |x, y| rows[y as usize].as_bytes()[x as usize] == b'#');
    let own = Solids::new().layer(&map["ground"]).shadows(map.bounds());
    let mut easel = Easel::new(96, 64);
    let [expected, got, none] = [&by_hand, &own, &Shadows::new()].map(|shadows| {
        easel.paint(|list| {
            let lights = [vec2(40.0, 44.0), vec2(88.0, 4.0)].map(|at| Light::new(at, 90.0));
            list.set_lighting(Lighting::new(BLACK).lights(&lights).shadows(shadows));
            list.draw(map.bounds().filled(WHITE));
        })
    });
    assert!(largest_difference(&got, &expected) <= 1 && largest_difference(&got, &none) > 100);
    // A straight run is one wall.
    assert_eq!(format!("{own:?}").matches("Segment {").count(), 10);
}

/// One object in a layer named `ground`. `kind` is `polygon` or `polyline`.
pub fn outline(kind: &str, points: &str, is_one_way: bool) -> TileMap {
    let body = format!(
        r#"<objectgroup name="ground"><object id="1"><{kind} points="{points}"/><properties>
        <property name="one_way" type="bool" value="{is_one_way}"/></properties></object></objectgroup>"#
    );
    Assets::new().map(tmx(&Folder::new(), SQUARE, &body)).unwrap()
}

#[test]
fn a_concave_polygon_is_solid_up_to_its_surface_however_long_or_shallow() {
    let zigzag: String = (0..=5000).map(|x| format!("{},{} ", 8 * x, 100 + x % 2 * 8)).collect();
    for (points, x, surface) in [
        ("0,100 100,100 100,50 200,50 200,200 0,200".to_owned(), 20.0, 100.0),
        ("0,100 1000,102 2000,100 2000,200 0,200".to_owned(), 250.0, 100.5),
        (zigzag + "40000,200 0,200", 32_002.0, 102.0),
    ] {
        let map = outline("polygon", &points, false);
        let solids = Solids::new().layer(&map["ground"]);
        for start in [0.0, surface] {
            let hit = solids.ray(vec2(x, start), vec2(x, 500.0)).unwrap();
            assert!((hit.position.y - surface).abs() < 0.01 && hit.normal.y < 0.0, "{x}: {hit:?}");
        }
        assert_eq!(solids.ray(vec2(x, surface), vec2(x, 0.0)), None);
        let is_solid =
            [surface - 0.5, surface + 0.5, 150.0, 201.0].map(|y| solids.overlaps(vec2(x, y)));
        assert_eq!(is_solid, [false, true, true, false]);
    }
}

#[test]
fn a_shape_with_no_width_cannot_slip_down_a_seam() {
    let map = level(&["..", "##"]);
    let solids = Solids::new().layer(&map["ground"]);
    assert!(solids.sweep(Rect::new(16.0, 0.0, 0.0, 9.0), Vec2::Y * 50.0).is_some());
    assert!(solids.sweep(Circle::new(vec2(16.0, 0.0), 0.0), Vec2::Y * 50.0).is_some());
    let mut dot = Body::top_down(Rect::new(16.0, 0.0, 0.0, 0.0));
    dot.velocity.y = 50.0;
    assert!(dot.move_and_slide(&solids, ms(1000)).wall.is_some());
}

#[test]
fn a_hit_names_its_source_and_objects_are_solid_by_class_until_removed() -> Result<(), Error> {
    let mut map = level(&["#....."]);
    let mut things = map.add_layer("things");
    let ids = [("door", 20.0), ("start", 40.0), ("door", 60.0)].map(|(class, x)| {
        things.add_object(NewObject::rect(Rect::new(x, 0.0, 8.0, 8.0)).class(class))
    });
    let hits = |map: &TileMap| {
        let solids = Solids::new().rect(Rect::new(80.0, 0.0, 8.0, 8.0)).layer(&map["ground"]);
        let solids = solids.objects(&map["things"], "door");
        [4.0, 24.0, 44.0, 64.0, 84.0]
            .map(|x| solids.ray(vec2(x, -5.0), vec2(x, 9.0)).map(|hit| (hit.source, hit.object)))
    };
    let (ground, door, rect) = (Some((1, None)), |id| Some((2, Some(id))), Some((0, None)));
    assert_eq!(hits(&map), [ground, door(ids[0]), None, door(ids[2]), rect]);
    map.remove_object(ids[0])?;
    assert_eq!(hits(&map), [ground, None, None, door(ids[2]), rect]);
    Ok(())
}
