//! Writes a tiny TrueType font, eight pixels to the em, whose glyphs are made of squares.

const UNIT: i16 = 128;
pub const EMOJI: char = '😀';
/// What `L` looks like.
pub const LETTER: [&str; 4] = ["#..", "#..", "#.#", "###"];

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

fn glyph(rows: &[&str]) -> Vec<u8> {
    let cells = rows.iter().rev().zip(0..).flat_map(|(row, y)| {
        row.chars().zip(0..).filter(|(cell, _)| *cell == '#').map(move |(_, x)| (x, y))
    });
    let points: Vec<[i32; 2]> = cells
        .flat_map(|(x, y)| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]])
        .map(|point| point.map(|it| it * i32::from(UNIT)))
        .collect();
    let squares = points.len() as i32 / 4;
    let mut bytes = words(&[squares, 0, 0, 512, 512]);
    bytes.extend(words(&(1..=squares).map(|count| 4 * count - 1).chain([0]).collect::<Vec<_>>()));
    bytes.extend(vec![1; points.len()]);
    for axis in 0..2 {
        let before = [0].into_iter().chain(points.iter().map(|point| point[axis]));
        bytes.extend(words(
            &points.iter().zip(before).map(|(it, last)| it[axis] - last).collect::<Vec<_>>(),
        ));
    }
    bytes
}

/// It has `L`, and an emoji that is a square with a green top half and a blue bottom half.
pub fn font() -> Vec<u8> {
    font_with(Vec::new())
}

/// Its weight axis runs from 100, the default, to 900. There the right edge of `L` is four of the
/// font's pixels further right.
pub fn variable_font() -> Vec<u8> {
    let axis = [0x7767, 0x6874, 100, 0, 100, 0, 900, 0, 0, 256];
    let fvar = words(&[&[1, 0, 16, 2, 1, 20, 0, 8][..], &axis].concat());
    // Each square has four points, the last two on its right. Four phantom points follow.
    let cells = LETTER.iter().rev().flat_map(|row| row.match_indices('#'));
    let deltas =
        cells.flat_map(|(x, _)| [0, 0, 512, 512].map(|delta| if x == 2 { delta } else { 0 }));
    let deltas: Vec<i32> = deltas.chain([0; 4]).collect();
    let last = deltas.len() as u8 - 1;
    // All points, then a run of words for x, and a run of zeros for y.
    let data = [vec![0, 0x40 | last], words(&deltas), vec![0x80 | last, 0]].concat();
    let letter = [words(&[1, 10, data.len() as i32, 0xa000, 0x4000]), data].concat();
    let end = letter.len() as i32 / 2;
    let header = words(&[1, 0, 1, 0, 0, 32, 5, 0, 0, 32, 0, 0, end, end, end, end]);
    font_with(vec![(b"fvar", fvar), (b"gvar", [header, letter].concat())])
}

fn font_with(mut tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let (full, none) = ("####", "....");
    let shapes = [&["#"][..], &LETTER, &[full; 4], &[full, full, none, none], &[full; 2]];
    let glyphs = shapes.map(glyph);
    let ends = glyphs.iter().scan(0, |end, glyph| {
        *end += glyph.len() as i32 / 2;
        Some(*end)
    });
    let name: Vec<i32> = "Squares".encode_utf16().map(i32::from).collect();
    let (high, low) = (EMOJI as i32 >> 16, EMOJI as i32 & 0xffff);
    let zeros = |count| vec![0; count];
    tables.extend([
        (b"COLR", words(&[0, 1, 0, 14, 0, 20, 2, 2, 0, 2, 3, 0, 4, 1])),
        (b"CPAL", words(&[0, 2, 1, 2, 0, 14, 0, 0x00ff, 0x00ff, 0xff00, 0x00ff])),
        (
            b"cmap",
            words(&[
                0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2, 0, 76, 0, 76, 0, 1, high, low, high,
                low, 0, 2,
            ]),
        ),
        (b"glyf", glyphs.concat()),
        (
            b"head",
            words(
                &[
                    vec![1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024],
                    zeros(10),
                    vec![512, 512, 0, 8, 2, 0, 0],
                ]
                .concat(),
            ),
        ),
        (b"hhea", words(&[vec![1, 0, 768, -256, 0, 640], zeros(11), vec![5]].concat())),
        (b"hmtx", words(&[640, 0].repeat(5))),
        (b"loca", words(&[0].into_iter().chain(ends).collect::<Vec<_>>())),
        (b"maxp", words(&[vec![1, 0, 5, 64, 16, 0, 0, 2], zeros(8)].concat())),
        (
            b"name",
            words(&[vec![0, 2, 30, 3, 1, 0x409, 1, 14, 0, 3, 1, 0x409, 6, 14, 0], name].concat()),
        ),
    ]);
    tables.sort();
    let count = tables.len() as i32;
    let (mut directory, mut body) = (words(&[1, 0, count, 128, 3, 16 * count - 128]), Vec::new());
    for (tag, table) in tables {
        directory.extend(tag);
        directory.extend(words(&[
            0,
            0,
            0,
            12 + 16 * count + body.len() as i32,
            0,
            table.len() as i32,
        ]));
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [directory, body].concat()
}
