//! Draws the file off screen and saves the picture.

use std::path::Path;

use sprightly::prelude::*;
use sprightly::{Canvas, MapLayer};

use crate::Failure;
use crate::subject::Subject;

/// Every device can draw this much at once. Larger pictures are stitched.
const PATCH_SIDE: u32 = 2048;
const MAX_PIXELS: f32 = (1 << 28) as f32;

pub fn write(path: &Path, frame: usize, out: &Path) -> Result<(), Failure> {
    let mut assets = Assets::new();
    let subject = Subject::load(&mut assets, path)?;
    subject.check_frame(path, frame)?;
    let (bounds, is_ldtk) = (subject.bounds(frame), crate::subject::is_ldtk(path));
    let corner = bounds.min.floor();
    let size = (bounds.max.ceil() - corner).max(Vec2::ONE);
    if size.element_product() > MAX_PIXELS {
        let (name, Vec2 { x, y }) = (path.display(), size);
        let limit = MAX_PIXELS as u32;
        return Err(
            format!("{name}: it is {x}x{y}, and --out writes at most {limit} pixels").into()
        );
    }
    let size = size.as_uvec2();

    let mut canvas = Canvas::with_assets(assets)?;
    let mut list = DrawList::new();
    list.set_background(Color::TRANSPARENT);
    let count = (size + PATCH_SIDE - 1) / PATCH_SIDE;
    let mut patches = Vec::new();
    for index in 0..count.element_product() {
        let start = uvec2(index % count.x, index / count.x) * PATCH_SIDE;
        let patch = (size - start).min(uvec2(PATCH_SIDE, PATCH_SIDE));
        list.clear();
        list.set_camera(Camera::with_top_left(corner + start.as_vec2()));
        match &subject {
            Subject::World(world) => {
                let layers = world.maps()[frame].layers().iter().filter(|layer| layer.is_visible());
                let is_art = |layer: &&MapLayer| {
                    !is_ldtk || !["Entities", "Background"].contains(&layer.class())
                };
                layers.filter(is_art).for_each(|layer| list.draw(layer));
            }
            _ => list.draw(subject.frames()[frame].filling(bounds)),
        }
        canvas.render(&list, &Viewport::unscaled(patch.x, patch.y))?;
        patches.push(canvas.pixels()?);
    }
    let picture = Pixels::from_fn(size.x, size.y, |x, y| {
        let index = y / PATCH_SIDE * count.x + x / PATCH_SIDE;
        patches[index as usize].get(x % PATCH_SIDE, y % PATCH_SIDE)
    });
    Ok(picture.save(out)?)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_picture_wider_than_a_patch_comes_back_unchanged() {
        let folder = tempfile::tempdir().unwrap();
        let [source, out] = ["in.PNG", "out.png"].map(|name| folder.path().join(name));
        let color = |x, _| if x % 7 == 0 { Color::TRANSPARENT } else { Color::hex(x * 999) };
        let pixels = Pixels::from_fn(PATCH_SIDE + 9, 3, color);
        pixels.save(&source).unwrap();
        write(&source, 0, &out).unwrap();
        assert_eq!(Pixels::load(&out).unwrap(), pixels);
        assert!(write(&source, 1, &out).unwrap_err().to_string().contains("no frame 1"));
    }

    #[test]
    fn content_decides_what_a_file_is_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let [art, part, out] = ["a.png", "b.png", "out.png"].map(|name| folder.path().join(name));
        let pixels = Pixels::from_fn(4, 2, |x, y| Color::hex(x * 50 + y * 9000));
        pixels.save(art).unwrap();
        pixels.cropped(2, 0, 2, 2).save(&part).unwrap();
        let mut files = vec![fs::read(part).unwrap()];
        for text in [
            r#"{"frames": [{"frame": {"x": 2, "y": 0, "w": 2, "h": 2}}], "meta": {"image": "a.png"}}"#,
            r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
                "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "a.png"}],
                "layers": [{"type": "tilelayer", "width": 1, "height": 1, "data": [2]}]}"#,
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
                <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="a.png"/></tileset>
                <layer width="1" height="1"><data encoding="csv">2</data></layer></map>"#,
            "a.png\nsize: 4, 2\nb\n  bounds: 2, 0, 2, 2",
            r#"<TextureAtlas imagePath="a.png"><SubTexture x="2" y="0" width="2" height="2"/></TextureAtlas>"#,
        ] {
            files.push(text.into());
            files.push(
                format!("\u{feff}\n{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            );
        }
        let names = ["c.tmx", "c.png", "c.tmj", "c.ase", "c", "c.tmx.bak", "c.json"];
        for (bytes, name) in files.into_iter().zip(names.into_iter().cycle()) {
            let path = folder.path().join(name);
            fs::write(&path, bytes).unwrap();
            write(&path, 0, &out).unwrap();
            assert_eq!(Pixels::load(&out).unwrap(), pixels.cropped(2, 0, 2, 2), "{name}");
        }
    }

    #[test]
    fn an_aseprite_file_has_all_its_frames_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hero.ase.bak");
        // Two empty frames of one RGBA pixel.
        let mut words = vec![160_u16, 0, 0xa5e0, 2, 1, 1, 32];
        words.resize(64, 0);
        words.extend([16, 0, 0xf1fa, 0, 100, 0, 0, 0].repeat(2));
        fs::write(&path, words.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
        assert_eq!(Subject::load(&mut Assets::new(), &path).unwrap().frames().len(), 2);
    }
}
