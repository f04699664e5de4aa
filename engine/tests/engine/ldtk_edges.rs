//! Tiles that LDtk saves, but does not show or shows only in part.

use serde_json::json;
use sprightly::prelude::*;

use crate::files::letters;
use crate::ldtk::{at, layer, one_level, with};

#[test]
fn tiles_are_cut_off_at_the_edge_of_their_level() {
    let flipped = with(at(4, 0, 3), json!({"f": 1}));
    let tiles = json!([at(-1, -1, 3), flipped, at(6, 0, 0), at(2, 2, 1)]);
    let layers = json!([layer("AutoLayer", json!({"autoLayerTiles": tiles}))]);
    let (mut easel, map) = one_level(layers, json!({"pxWid": 5, "pxHei": 3}));
    assert_eq!(letters(&easel.show(&map)), "W...G. ....W. ..GG.. ......");
    let whole = map["AutoLayer"].tile(ivec2(1, 1)).unwrap().tile();
    assert_eq!(whole.image().size(), vec2(2.0, 2.0));
}

#[test]
fn a_layer_whose_tileset_was_removed_is_empty() {
    let tiles = json!([with(at(0, 0, 0), json!({"src": [-1, -1]}))]);
    let layers = json!([layer("Tiles", json!({"__tilesetDefUid": null, "gridTiles": tiles}))]);
    assert_eq!(one_level(layers, json!({})).1["Tiles"].tiles().count(), 0);
}
