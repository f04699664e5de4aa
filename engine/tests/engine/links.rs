//! How the files that one file names are found, when it was made on another machine.

use sprightly::Property;

use crate::files::*;
use crate::maps::*;
use crate::support::*;

fn image_map(link: &str) -> String {
    format!(r#"<map {SQUARE}><imagelayer><image source="{link}"/></imagelayer></map>"#)
}

#[test]
fn a_link_ignores_letter_case_and_unicode_form_on_disk_and_among_embedded_files() {
    let (folder, mut easel) = (Folder::new(), Easel::clear(1, 1));
    let links =
        [r"..\ART\Forêt\Tree.PNG", "../art/fore\u{302}t/tree.png", "./../Art/FORÊT/tree.png"];
    folder.save("art/forêt/tree.png", &lettered("G"));
    folder.save("maps/tree.png", &lettered("R"));
    easel.assets().embed("art/forêt/tree.png", png(&lettered("B")));
    for (index, link) in links.into_iter().enumerate() {
        let name = format!("maps/{index}.tmx");
        assert_eq!(letters(&easel.show_map(&folder.write(&name, image_map(link)))), "G", "{link}");
        easel.assets().embed(&name, image_map(link).into_bytes());
        assert_eq!(letters(&easel.show_map(name.as_ref())), "B", "{link}");
    }
}

#[test]
fn a_path_on_another_machine_gives_the_file_of_that_name_beside_its_referrer() {
    let mut easel = Easel::clear(1, 1);
    for link in [
        r"C:\Games\cave\tree.png",
        r"\\studio\art\Tree.png",
        "/Users/ann/Desktop/TREE.png",
        "file:///D:/my%20art/tree.png",
        "../../Downloads/tree.png",
    ] {
        let folder = Folder::new();
        folder.save("tree.png", &lettered("G"));
        assert_eq!(
            letters(&easel.show_map(&folder.write("a.tmx", image_map(link)))),
            "G",
            "{link}"
        );
    }
}

#[test]
fn two_matches_are_an_error_that_names_both_unless_one_is_exact() {
    let mut easel = Easel::clear(1, 1);
    for (path, color) in [("art/tree.png", "R"), ("art/TREE.png", "G"), ("Art/rock.png", "B")] {
        easel.assets().embed(path, png(&lettered(color)));
    }
    for (link, expected) in [("art/TREE.png", "G"), ("art/rock.png", "B")] {
        let name = format!("{expected}.tmx");
        easel.assets().embed(&name, image_map(link).into_bytes());
        assert_eq!(letters(&easel.show_map(name.as_ref())), expected);
    }
    easel.assets().embed("a.tmx", image_map("art/Tree.png").into_bytes());
    assert_refused(easel.assets().map("a.tmx"), &["a.tmx", "tree.png", "TREE.png"]);
}

#[test]
fn tilesets_templates_file_properties_and_pages_are_found_the_same_way() {
    let mut easel = Easel::clear(2, 1);
    let map = format!(
        r#"<map {SQUARE}><tileset firstgid="1" source="Sets\Ground.TSX"/>{}
        <properties><property name="next" type="file" value="SETS/kit.tx"/></properties>
        <objectgroup><object template="D:/sets/Chest.tx"/></objectgroup></map>"#,
        layer("", 1, &[2])
    );
    let collider = r#"<tile id="1"><objectgroup><object template="KIT.tx"/></objectgroup></tile>"#;
    let frames = r#""frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]"#;
    for (path, text) in [
        ("a.tmx", map),
        ("sets/ground.tsx", TILESET.replace("</tileset>", &format!("{collider}</tileset>"))),
        ("sets/kit.tx", "<template><object/></template>".into()),
        ("chest.tx", "<template><object name='chest'/></template>".into()),
        ("a.json", r#"{"frames": [], "meta": {"related_multi_packs": ["Sets/B.json"]}}"#.into()),
        ("sets/b.json", format!(r#"{{{frames}, "meta": {{"image": "tiles.png"}}}}"#)),
    ] {
        easel.assets().embed(path, text.into_bytes());
    }
    easel.assets().embed("sets/Tiles.png", png(&lettered(TILES)));
    let map = easel.assets().map("a.tmx").unwrap();
    assert_eq!(letters(&easel.show(&map)), "GG");
    assert!(map.object("chest").is_ok());
    assert_eq!(map.properties().get("next"), Some(&Property::File("sets/kit.tx".into())));
    assert_eq!(easel.assets().sheet("a.json").unwrap().frames().len(), 1);
}
