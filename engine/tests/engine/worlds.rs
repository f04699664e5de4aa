//! Tiled's world files.

use sprightly::NewObject;
use sprightly::prelude::*;

use crate::files::*;
use crate::maps::*;
use crate::reload::wait_until;
use crate::support::*;

fn folder_of_maps() -> Folder {
    let folder = Folder::new();
    folder.save("tiles.png", &lettered(TILES));
    folder.save("dot.png", &lettered("W"));
    for (name, gid) in
        [("start.tmx", 1), ("map_1_0.tmx", 2), ("map_-1_1.tmx", 3), ("map_5_5.tmx~", 3)]
    {
        let rest = r#"<imagelayer><image source="dot.png"/></imagelayer><objectgroup><object name="spot" x="1" y="2"/></objectgroup>"#;
        let body = TILESET.to_owned() + &layer(r#"name="ground""#, 1, &[gid]) + rest;
        folder.write(name, format!(r#"<map {SQUARE} width="1" height="1">{body}</map>"#));
    }
    folder
}

#[test]
fn a_world_places_maps_by_name_and_by_pattern() -> Result<(), Error> {
    let (folder, mut easel) = (folder_of_maps(), Easel::clear(6, 4));
    let text = r#"{"type": "world", "maps": [{"fileName": "start.tmx", "x": 2, "y": 0}], "patterns":
        [{"regexp": "map_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 2, "multiplierY": 2, "offsetX": 2}]}"#;
    let world = easel.assets().world(folder.write("all.world", text))?;
    let picture = easel.paint(|list| world.maps().iter().for_each(|map| list.draw(map)));
    assert_eq!((letters(&picture), world.maps().len()), ("..WRWG ..RRGG WB.... BB....".into(), 3));
    let east = world.map("map_1_0")?;
    assert_eq!(
        (east.object("spot")?.position(), east.cell_at(vec2(5.0, 1.0))),
        (vec2(5.0, 2.0), IVec2::ZERO)
    );
    assert!(world.neighbors(east).map(TileMap::name).eq(["start"]));
    let solids =
        world.maps().iter().fold(Solids::new(), |solids, map| solids.layer(&map["ground"]));
    assert_eq!(
        solids.ray(vec2(90.0, 1.0), vec2(0.0, 1.0)).map(|hit| hit.position.x.round()),
        Some(6.0)
    );
    Ok(())
}

#[test]
fn a_broken_world_names_the_file_and_the_cause() {
    assert_refused(
        Assets::new().world(Folder::new().write("no.world", "")),
        &["no.world", "it is empty"],
    );
    let folder = folder_of_maps();
    for (text, cause) in [
        (r#"{"maps": [{"fileName": "gone.tmx"}]}"#, "gone.tmx"),
        (r#"{"maps": [{"fileName": "all.world"}]}"#, "it is a Tiled world, not a Tiled map"),
        (r#"{"maps": [{"x": 1}]}"#, "missing field `fileName`"),
        (r#"{"patterns": [{"regexp": "(\\d+"}]}"#, "the pattern"),
        (r#"{"patterns": [{"regexp": "(\\d+)"}]}"#, "two numbers"),
    ] {
        assert_refused(Assets::new().world(folder.write("all.world", text)), &["all.world", cause]);
    }
    assert_refused(Assets::new().map(folder.path("all.world")), &["`Assets::world`"]);
}

#[test]
fn an_edited_world_follows_its_file_and_objects_move_with_their_map() -> Result<(), Error> {
    let (folder, mut assets) = (folder_of_maps(), Assets::new());
    let write = |x: i32, more: &str| {
        folder.write(
            "all.world",
            format!(r#"{{"maps": [{{"fileName": "start.tmx", "x": {x}, "y": 0}}{more}]}}"#),
        )
    };
    let fresh = assets.world(write(10, ""))?;
    assets.watch_files()?;
    let mut world = fresh.clone();
    let mut ground = world.map_mut("start")?.layer_mut("ground")?;
    ground.clear_tile(IVec2::ZERO)?;
    let id = ground.add_object(NewObject::point(vec2(11.0, 1.0)));
    let count =
        |world: &MapWorld| world.maps_at(vec2(11.0, 1.0)).next().unwrap()["ground"].tiles().count();
    assert_eq!([&fresh, &world].map(count), [1, 0]);

    write(50, r#", {"fileName": "map_1_0.tmx", "x": 10, "y": 0}"#);
    wait_until(|| {
        assets.reload_changed();
        world.maps().len() == 2
    });
    world.maps_mut()[1].layer_mut("ground")?.clear_tile(IVec2::ZERO)?;
    assert_eq!([&fresh, &world].map(count), [1, 0]);
    assert_eq!(world.map("start")?.object_by_id(id)?.position(), vec2(51.0, 1.0));
    Ok(())
}
