use image::ImageEncoder;
use image::codecs::bmp::BmpEncoder;
use sprightly::prelude::*;

use crate::aseprite_file::{longs, words};
use crate::files::*;
use crate::support::*;

const KEEP: u8 = 1;
const CLEAR: u8 = 2;
const RESTORE: u8 = 3;

/// One row high. Each frame has its x, its pixels as letters, its delay in 10 ms, and its disposal.
fn gif(width: u16, frames: &[(u16, &str, u16, u8)]) -> Vec<u8> {
    let mut file = [b"GIF89a", &words(&[width, 1])[..], &[0x81, 0, 0]].concat();
    file.extend([9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255]);
    for &(x, row, delay, disposal) in frames {
        file.extend([&[0x21, 0xf9, 4, disposal << 2 | 1], &words(&[delay])[..], &[0, 0]].concat());
        file.extend([&[0x2c], &words(&[x, 0, row.len() as u16, 1])[..], &[0]].concat());
        // With seven bits a colour, each code is a byte: 128 starts the data, and 129 ends it.
        file.extend([7, row.len() as u8 + 2, 128]);
        file.extend(row.chars().map(|letter| ".RGB".find(letter).unwrap() as u8));
        file.extend([129, 0]);
    }
    [file, vec![0x3b]].concat()
}

fn animated_gif() -> Vec<u8> {
    gif(3, &[(0, "RR.", 5, KEEP), (1, "G", 0, RESTORE), (0, "B.", 1, CLEAR), (2, "G", 20, KEEP)])
}

fn bmp(pixels: &Pixels) -> Vec<u8> {
    let (mut file, size) = (Vec::new(), pixels.size());
    let color = image::ExtendedColorType::Rgba8;
    BmpEncoder::new(&mut file).write_image(pixels.as_bytes(), size.x, size.y, color).unwrap();
    file
}

/// Two rows from the bottom up, in run lengths of palette entries.
fn paletted_bmp() -> Vec<u8> {
    let header = [longs(&[74, 0, 62, 40, 2, 2]), words(&[1, 8]), longs(&[1, 12, 0, 0, 2, 0])];
    let (palette, runs) = ([0, 0, 255, 0, 255, 0, 0, 0], [2, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1]);
    [b"BM", &header.concat()[..], &palette, &runs].concat()
}

#[test]
fn a_gif_under_any_name_is_its_first_frame_or_an_animation_as_a_browser_plays_it() {
    let mut easel = Easel::clear(1, 1);
    easel.assets().embed("coin.png", animated_gif());
    let still = easel.assets().image("coin.png").unwrap();
    assert_eq!(letters(&easel.picture_of(still)), "RR.");
    let mut animation = easel.assets().animation("coin.png").unwrap();
    for (expected, time) in [("RR.", 50), ("RG.", 100), ("BR.", 100), ("..G", 200), ("RR.", 50)] {
        for step in [time - 1, 1] {
            assert_eq!(letters(&easel.picture_of(animation.frame())), expected);
            animation.advance(ms(step));
        }
    }
}

#[test]
fn a_bmp_loads_with_its_alpha_or_its_palette() {
    let pixels = lettered("RG. BW.");
    assert_eq!(Pixels::decode("a", &bmp(&pixels)).unwrap(), pixels);
    assert_eq!(letters(&Pixels::decode("a", &paletted_bmp()).unwrap()), "BR RR");
}

#[test]
fn the_fourth_byte_of_a_plain_32_bit_bmp_is_alpha_unless_it_is_always_zero() {
    let alphas = |height: i32, stored: [u8; 4]| {
        let header = [longs(&[70, 0, 54, 40, 2]), height.to_le_bytes().to_vec(), words(&[1, 32])];
        let pixels = stored.map(|alpha| [0, 0, 255, alpha]).concat();
        let file = [b"BM", &header.concat()[..], &[0; 24], &pixels, b"trailer!"].concat();
        Vec::from_iter(Pixels::decode("a", &file).unwrap().as_bytes().chunks(4).map(|it| it[3]))
    };
    assert_eq!(alphas(2, [0, 64, 128, 255]), [128, 255, 0, 64]);
    assert_eq!(alphas(-2, [0, 64, 128, 255]), [0, 64, 128, 255]);
    assert_eq!(alphas(2, [0; 4]), [255; 4]);
}

#[test]
fn an_image_that_ends_early_is_said_to_be_cut_short() {
    let picture = lettered("RG BW");
    for file in [bmp(&picture), paletted_bmp(), png(&picture), gif(2, &[(0, "RG", 5, KEEP)])] {
        // A file needs its signature to be recognised, and may load without its closing bytes.
        let refusals = (18..file.len()).filter_map(|end| Pixels::decode("a", &file[..end]).err());
        let refusals = Vec::from_iter(refusals.map(|error| error.to_string()));
        assert!(refusals.len() > 20);
        assert!(refusals.iter().all(|it| it.ends_with(": it is cut short")), "{refusals:#?}");
    }
    let (mut assets, file) = (Assets::new(), animated_gif());
    for end in 6..file.len() - 1 {
        assets.embed("a.gif", file[..end].to_vec());
        assert_refused(assets.sheet("a.gif"), &["GIF: it is cut short"]);
    }
}

#[test]
fn a_cut_off_or_vast_gif_or_bmp_is_refused() {
    let mut assets = Assets::new();
    let mut sheet = |file: &[u8]| {
        assets.embed("a.gif", file.to_vec());
        assets.sheet("a.gif")
    };
    let file = animated_gif();
    (0..file.len() - 1).for_each(|end| assert_refused(sheet(&file[..end]), &["a.gif"]));
    let mut vast = file.clone();
    vast[6..10].fill(0x70);
    assert!(peak_bytes(|| assert_refused(sheet(&vast), &["28784x28784"])) < 1 << 20);

    let file = bmp(&lettered("RG BW"));
    (0..file.len()).for_each(|end| assert_refused(Pixels::decode("a", &file[..end]), &["a"]));
}

#[test]
fn no_mutation_makes_loading_a_gif_or_a_bmp_panic() {
    let mut assets = Assets::new();
    // A larger canvas is valid, and only slow.
    for file in mutations(&animated_gif(), 2000).filter(|file| file.get(9) == Some(&0)) {
        _ = Pixels::decode("a", &file);
        assets.embed("a.gif", file);
        match assets.sheet("a.gif") {
            Ok(sheet) => assets.free_sheet(&sheet),
            refusal => assert_refused(refusal, &["a.gif"]),
        }
    }
    for file in [bmp(&lettered("RG BW")), paletted_bmp()] {
        mutations(&file, 2000).for_each(|file| _ = Pixels::decode("a", &file));
    }
}
