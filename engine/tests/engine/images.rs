use image::ImageEncoder;
use sprightly::prelude::*;

use crate::files::*;
use crate::support::*;

const SIDE: u32 = 9;

/// What a PNG's header says: the colour type, the bits in a sample, and whether it is interlaced.
type Kind = (u8, u32, bool);

fn raw_png(side: u32, (color, depth, interlaced): Kind, chunks: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut header = [side.to_be_bytes(); 2].concat();
    header.extend([depth as u8, color, 0, 0, interlaced.into()]);
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [&[("IHDR", header)], chunks, &[("IEND", Vec::new())]].concat() {
        let body = [name.as_bytes(), &data].concat();
        let mut crc = flate2::Crc::new();
        crc.update(&body);
        file.extend((data.len() as u32).to_be_bytes());
        file.extend(body);
        file.extend(crc.sum().to_be_bytes());
    }
    file
}

fn scanlines((_, depth, interlaced): Kind, samples: impl Fn(u32, u32) -> Vec<u32>) -> Vec<u8> {
    // Each pass's first column and row, and its steps.
    #[rustfmt::skip]
    const ADAM7: [[u32; 4]; 7] = [
        [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
    ];
    let mut bytes = Vec::new();
    for &[left, top, across, down] in if interlaced { &ADAM7[..] } else { &[[0, 0, 1, 1]] } {
        for y in (top..SIDE).step_by(down as usize) {
            let row = (left..SIDE).step_by(across as usize).flat_map(|x| samples(x, y));
            let bits: Vec<_> =
                row.flat_map(|sample| (0..depth).rev().map(move |at| sample >> at & 1)).collect();
            let byte = |bits: &[u32]| bits.iter().zip(0..).map(|(bit, at)| bit << (7 - at)).sum();
            bytes.push(0);
            bytes.extend(bits.chunks(8).map(byte).map(|byte: u32| byte as u8));
        }
    }
    zlib(&bytes)
}

#[test]
fn every_kind_of_png_decodes_and_draws() {
    let mut easel = Easel::clear(1, 1);
    let depths: [(u8, &[u32]); 5] =
        [(0, &[1, 2, 4, 8, 16]), (2, &[8, 16]), (3, &[1, 2, 4, 8]), (4, &[8, 16]), (6, &[8, 16])];
    let kinds = depths.iter().flat_map(|&(color, depths)| {
        depths.iter().flat_map(move |&depth| [(color, depth, false), (color, depth, true)])
    });
    for kind @ (color, depth, _) in kinds {
        let most = (1_u32 << depth) - 1;
        let channels = [1, 0, 3, 1, 2, 0, 4][usize::from(color)];
        // Only the first pixel, and those like it, have samples of zero, and they are transparent.
        let samples = |x: u32, y: u32| {
            let mut samples: Vec<_> =
                (1..=channels).map(|at| (x * 5003 + y * 1201) * at % (most + 1)).collect();
            if color >= 4 {
                samples[channels as usize - 1] = if samples[0] == 0 { 0 } else { most };
            }
            samples
        };
        let level = |sample: u32| ((sample * 255 + most / 2) / most) as u8;
        let expected = Pixels::from_fn(SIDE, SIDE, |x, y| match samples(x, y)[..] {
            [0] | [0, 0] | [0, 0, 0] | [0, _, _, 0] => Color::TRANSPARENT,
            [index] if color == 3 => Color::rgb(index as u8, 7, 200),
            [grey] | [grey, _] => Color::rgb(level(grey), level(grey), level(grey)),
            ref rgb => Color::rgb(level(rgb[0]), level(rgb[1]), level(rgb[2])),
        });
        let mut chunks = vec![("gAMA", 100_000_u32.to_be_bytes().to_vec())];
        if color == 3 {
            chunks.push(("PLTE", (0..=most).flat_map(|index| [index as u8, 7, 200]).collect()));
        }
        if color < 4 {
            chunks.push(("tRNS", vec![0; if color == 3 { 1 } else { 2 * channels as usize }]));
        }
        chunks.push(("IDAT", scanlines(kind, samples)));
        let image = easel.assets().image_from_bytes("kind", &raw_png(SIDE, kind, &chunks)).unwrap();
        assert_eq!(easel.picture_of(image), expected, "{kind:?}");
    }
}

fn jpeg(pixels: &Pixels, exif: Option<&[u8]>) -> Vec<u8> {
    let rgb: Vec<_> = pixels.colors().flat_map(|color| [color.r, color.g, color.b]).collect();
    let mut file = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 100);
    if let Some(exif) = exif {
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
    }
    let size = pixels.size();
    encoder.write_image(&rgb, size.x, size.y, image::ExtendedColorType::Rgb8).unwrap();
    file
}

#[test]
fn a_jpeg_loads_whatever_its_extension_and_stands_upright() {
    const QUARTER_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (folder, source) = (Folder::new(), unique(16, 8));
    let mut easel = Easel::new(1, 1);
    let image = easel.assets().image(folder.write("photo.PNG", jpeg(&source, None))).unwrap();
    assert!(largest_difference(&easel.picture_of(image), &source) <= 3);

    let turned = Pixels::decode("turned", &jpeg(&source, Some(QUARTER_TURN))).unwrap();
    assert!(largest_difference(&turned, &Pixels::from_fn(8, 16, |x, y| source.get(y, 7 - x))) <= 3);
}

#[test]
fn a_jpeg_that_is_cut_off_anywhere_is_an_error_even_after_a_whole_thumbnail() {
    let thumbnail = jpeg(&unique(2, 2), None);
    for file in [jpeg(&unique(32, 32), Some(&thumbnail)), progressive_jpeg()] {
        for end in 0..file.len() {
            assert_refused(Pixels::decode("a.jpg", &file[..end]), &["a.jpg"]);
        }
        assert_refused(Pixels::decode("a.jpg", &file[..file.len() - 3]), &["cut short"]);
    }
}

#[test]
fn data_after_the_end_of_a_jpeg_is_ignored() {
    let file = jpeg(&unique(32, 32), None);
    let appended = [&file[..], &file[..file.len() - 40]].concat();
    assert_eq!(Pixels::decode("a", &appended).unwrap(), Pixels::decode("a", &file).unwrap());
}

/// Eight grey blocks in four scans, which restart half way.
fn progressive_jpeg() -> Vec<u8> {
    let segment = |marker, body: &[u8]| [&[0xff, marker, 0, body.len() as u8 + 2], body].concat();
    let mut file = vec![0xff, 0xd8];
    file.extend(segment(0xdb, &[&[0][..], &[1; 64]].concat()));
    file.extend(segment(0xc2, &[8, 0, 8, 0, 64, 1, 1, 0x11, 0]));
    // The code 0 keeps a block's average. 00 ends a block, and 01 comes before a value of one bit.
    file.extend(segment(0xc4, &[&[0x00, 1][..], &[0; 15], &[0]].concat()));
    file.extend(segment(0xc4, &[&[0x10, 0, 2][..], &[0; 14], &[0, 1]].concat()));
    file.extend(segment(0xdd, &[0, 4]));
    let scans =
        [([0, 0, 1], "0"), ([1, 63, 1], "01100"), ([0, 0, 16], "0"), ([1, 63, 16], "011000")];
    for (band, block) in scans {
        let width = (4 * block.len()).next_multiple_of(8);
        let bits = format!("{:1<width$}", block.repeat(4));
        let bytes = (0..width).step_by(8).map(|at| u8::from_str_radix(&bits[at..at + 8], 2));
        let half: Vec<_> = bytes.map(Result::unwrap).collect();
        let data = [&half[..], &[0xff, 0xd0], &half].concat();
        file.extend([segment(0xda, &[[1, 1, 0], band].concat()), data].concat());
    }
    [file, vec![0xff, 0xd9]].concat()
}

#[test]
fn a_progressive_jpeg_with_restart_markers_loads() {
    let whole = Pixels::decode("a.jpg", &progressive_jpeg()).unwrap();
    assert!(largest_difference(&whole, &solid(64, 8, Color::rgb(128, 128, 128))) <= 2);
}

#[test]
fn no_changed_byte_makes_decoding_a_jpeg_panic() {
    for file in [jpeg(&unique(9, 9), None), progressive_jpeg()] {
        for (at, value) in (0..file.len()).flat_map(|at| [0, 1, 0x4f, 0xff].map(|new| (at, new))) {
            let mut changed = file.clone();
            changed[at] = value;
            _ = Pixels::decode("a.jpg", &changed);
        }
    }
}

#[test]
fn a_png_that_claims_a_vast_size_is_refused_before_it_is_allocated() {
    for (side, bits, cause) in
        [(30_000, 8, "30000x30000"), (200_000, 8, "200000x200000"), (11_000, 16, "16 bits")]
    {
        let file = raw_png(side, (6, bits, false), &[("IDAT", zlib(&[0]))]);
        let load = || assert_refused(Pixels::decode("vast", &file), &["vast", cause, "limit"]);
        assert!(peak_bytes(load) < 4 << 20);
    }
}

fn mural() -> Pixels {
    Pixels::from_fn(4200, 2100, |x, y| Color::rgb(x as u8, y as u8, (x / 256 * 9 + y / 256) as u8))
}

#[test]
fn an_image_larger_than_a_page_draws_without_seams_in_one_call() {
    let (source, mut easel) = (mural(), Easel::new(40, 40));
    let image = easel.add(&source);
    for (x, y) in [(0, 0), (2030, 2030), (4080, 2030), (4160, 2060)] {
        let sprite = image.at(-(x as f32), -(y as f32)).pivot(0.0, 0.0);
        let expected = source.cropped(x, y, 40, 40);
        assert_eq!(easel.show(sprite), expected);
        assert_eq!(easel.stats.draw_calls, 1);
        assert_eq!(easel.show(&Retained::from_iter([sprite])), expected);
        let flipped = Pixels::from_fn(40, 40, |column, row| source.get(4199 - x - column, y + row));
        assert_eq!(easel.show(sprite.flip_x(true)), flipped);
    }
    let part = easel.assets().part(image, 2030, 2030, 40, 40).unwrap();
    assert_eq!(easel.show(part.at(20.0, 20.0)), source.cropped(2030, 2030, 40, 40));
    let turned = easel.show(image.at(20.0, 20.0).pivot(0.4876, 0.975).rotated(0.5).scaled(1.3));
    assert!(turned.colors().all(|color| color.b > 0), "the background shows between the pieces");

    easel.assets().free_image(image);
    assert_eq!(extent(&easel.show(part.at(20.0, 20.0))), None);
    assert_eq!(extent(&easel.show(image.at(20.0, 20.0).scaled(0.01))), None);
}
