//! Sound files as tools write them, and damaged ones. `sounds/make` makes the three samples.

use std::f32::consts::TAU;

use sprightly::Audio;
use sprightly::prelude::*;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use crate::files::assert_refused;
use crate::support::ms;

const OGG: &[u8] = include_bytes!("sounds/sweep.ogg");
const MP3: &[u8] = include_bytes!("sounds/sweep.mp3");
const FLAC: &[u8] = include_bytes!("sounds/sweep.flac");
/// The length of each, in samples at 48 kHz.
const LEN: usize = 12_000;
const MP3_XING_LEN: usize = 192;
/// Where each of the FLAC's frames starts, and where the last ends.
const FLAC_FRAMES: [usize; 6] = [60, 694, 1328, 1967, 2605, FLAC.len()];

/// A rising note, so that a sample that is out of place has the wrong value.
fn sweep(samples: std::ops::Range<usize>) -> Vec<f32> {
    let at_time = |time: f32| 0.4 * (TAU * (300.0 + 1000.0 * time) * time).sin();
    samples.map(|at| at_time(at as f32 / 48_000.0)).collect()
}

fn length(file: &[u8]) -> usize {
    (Sound::decode("sample", file).unwrap().duration().as_secs_f64() * 48_000.0).round() as usize
}

#[track_caller]
fn assert_plays(file: &[u8], wanted: &[f32]) {
    assert_eq!(length(file), wanted.len());
    let mut audio = Audio::offline();
    audio.play(&Sound::decode("sample", file).unwrap());
    let mix = audio.mix(ms(wanted.len() as u64 / 48 + 1));
    let squares: f32 = mix.iter().zip(wanted).map(|([got, _], it)| (got - it).powi(2)).sum();
    // The sweep is 0.02 away from itself one sample later.
    let error = (squares / wanted.len() as f32).sqrt();
    assert!(error < 0.012, "the samples are {error} away");
}

#[track_caller]
fn refused(file: &[u8], cause: &str) {
    assert_refused(Sound::decode("sample", file), &["sample", cause]);
}

fn with(file: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    file
}

fn id3v2(body: &[u8]) -> Vec<u8> {
    let len = [21, 14, 7, 0].map(|shift| (body.len() >> shift & 0x7f) as u8);
    [b"ID3\x03\0\0".as_slice(), &len, body].concat()
}

fn id3v1() -> Vec<u8> {
    with(&[b' '; 128], 0, b"TAG")
}

/// A mono WAV at 48 kHz that states these lengths for the file and for its samples.
fn wav(codec: u16, bits: u16, lengths: [u32; 2], data: &[u8]) -> Vec<u8> {
    let [file_len, data_len] = lengths.map(u32::to_le_bytes);
    let format = [codec, 1, 48_000, 0, 0, 0, bits / 8, bits].map(u16::to_le_bytes);
    let (start, odd_chunk) = (b"WAVEfmt \x10\0\0\0", b"note\x03\0\0\0odd\0data");
    [b"RIFF".as_slice(), &file_len, start, format.as_flattened(), odd_chunk, &data_len, data]
        .concat()
}

fn sweep_as_16_bits() -> Vec<u8> {
    sweep(0..LEN).iter().flat_map(|it| ((it * 32_768.0) as i16).to_le_bytes()).collect()
}

fn pages(mut file: &[u8]) -> Vec<Vec<u8>> {
    let mut pages = Vec::new();
    while !file.is_empty() {
        let segments = &file[27..][..usize::from(file[26])];
        let len = 27 + segments.iter().map(|len| 1 + usize::from(*len)).sum::<usize>();
        pages.push(file.split_off(..len).unwrap().to_vec());
    }
    pages
}

/// A page with one packet, and no checksum yet. Flag 2 marks a first page, and 4 a last.
fn page(flags: u8, serial: u8, sequence: u8, position: i64, packet: &[u8]) -> Vec<u8> {
    let mut segments = vec![255; packet.len() / 255];
    segments.push((packet.len() % 255) as u8);
    let numbers = [serial, 0, 0, 0, sequence, 0, 0, 0, 0, 0, 0, 0, segments.len() as u8];
    [b"OggS\0".as_slice(), &[flags], &position.to_le_bytes(), &numbers, &segments, packet].concat()
}

/// Joins pages, with the right checksums.
fn ogg(mut pages: Vec<Vec<u8>>) -> Vec<u8> {
    for page in &mut pages {
        page[22..26].fill(0);
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    }
    pages.concat()
}

/// Adds to the position of each page. Pages 2 to 7 hold the sweep.
fn moved(mut pages: Vec<Vec<u8>>, amounts: [i64; 6]) -> Vec<Vec<u8>> {
    for (page, amount) in pages[2..].iter_mut().zip(amounts) {
        let position = i64::from_le_bytes(page[6..14].try_into().unwrap()) + amount;
        page[6..14].copy_from_slice(&position.to_le_bytes());
    }
    pages
}

#[test]
fn each_format_gives_the_samples_that_were_encoded() {
    for file in [OGG, MP3, FLAC, &wav(1, 16, [24_048, 24_000], &sweep_as_16_bits())] {
        assert_plays(file, &sweep(0..LEN));
    }
}

#[test]
fn a_piped_wav_is_read_to_its_end() {
    let data = sweep_as_16_bits();
    let tagged = [data.as_slice(), b"LIST\x04\0\0\0INFO"].concat();
    for lengths in [
        [0x7fff_f024, 0x7fff_f000],
        [0x7fff_f044, 0x7fff_effc],
        [u32::MAX, u32::MAX],
        [0x8000_0024, 0x8000_0000],
        [0x4000_0022, 0x3fff_fffe],
        [0, 0],
        [48, 0],
        [0, 24_000],
    ] {
        assert_plays(&wav(1, 16, lengths, &data), &sweep(0..LEN));
        assert_plays(&wav(1, 16, lengths, &tagged), &sweep(0..LEN));
    }
    // sox pads three samples of one byte, or one of three bytes, to four bytes.
    assert_plays(&wav(1, 8, [0x7fff_f024, 0x7fff_f000], &[160, 160, 160, 0]), &[0.25; 3]);
    assert_plays(&wav(1, 24, [0x7fff_f048, 0x7fff_efff], &[0, 0, 32, 0]), &[0.25]);
}

#[test]
fn a_wav_with_a_true_length_is_held_to_it() {
    refused(&wav(1, 16, [24_048, 24_000], &sweep_as_16_bits()[..23_000]), "cut short");
    refused(&wav(1, 16, [60, 0], b"cue \x04\0\0\0\0\0\0\0"), "no sound");
}

#[test]
fn a_misplaced_ogg_page_cuts_nothing() {
    for amounts in [[0, -448, 0, 0, 0, 0], [-448, 0, 448, 0, -448, 0], [0, 0, 0, -9000, 0, 0]] {
        assert_plays(&ogg(moved(pages(OGG), amounts)), &sweep(0..LEN));
    }
    // In a short file no other page can outvote it.
    let mut short = moved(pages(OGG), [-448, -100, 0, 0, 0, 0])[..4].to_vec();
    short[3][5] = 4;
    assert_plays(&ogg(short), &sweep(0..4572));
}

#[test]
fn an_ogg_starts_and_ends_where_its_positions_say() {
    assert_plays(&ogg(moved(pages(OGG), [-5000; 6])), &sweep(5000..LEN));
    assert_plays(&ogg(moved(pages(OGG), [1 << 40; 6])), &sweep(0..LEN));
    let mut unmarked = pages(OGG);
    unmarked[7][5] = 0;
    assert_plays(&ogg(unmarked), &sweep(0..LEN));
}

#[test]
fn a_chained_ogg_plays_every_link() {
    assert_plays(&[OGG, &id3v1(), OGG, OGG, &id3v1()].concat(), &sweep(0..LEN).repeat(3));
    refused(&[OGG, include_bytes!("left-tone.ogg")].concat(), "48000 Hz and 8000 Hz");
    refused(&OGG.repeat(1025), "more than 1024 sounds");
}

#[test]
fn an_ogg_s_other_streams_are_skipped() {
    let mut pages = pages(OGG);
    pages.insert(4, page(4, 9, 1, 77, b"a picture"));
    pages.insert(0, page(2, 9, 0, 0, b"\x80theora"));
    assert_plays(&ogg(pages), &sweep(0..LEN));
}

#[test]
fn an_ogg_can_hold_flac() {
    let first = [b"\x7fFLAC\x01\0\0\x01", &FLAC[..42]].concat();
    let mut pages = vec![page(2, 0, 0, 0, &first), page(0, 0, 1, 0, &FLAC[42..60])];
    for (index, ends) in (0..).zip(FLAC_FRAMES.windows(2)) {
        let (flags, position) = (if index == 4 { 4 } else { 0 }, 2400 * i64::from(index + 1));
        pages.push(page(flags, 0, index + 2, position, &FLAC[ends[0]..ends[1]]));
    }
    assert_plays(&ogg(pages), &sweep(0..LEN));
}

#[test]
fn an_ogg_with_any_damaged_or_missing_page_is_an_error() {
    let whole = pages(&OGG.repeat(2));
    for index in 1..whole.len() {
        for at in [0, 6, whole[index].len() - 1] {
            let mut damaged = whole.clone();
            damaged[index][at] ^= 1;
            refused(&damaged.concat(), if at == 0 { "" } else { "wrong checksum" });
        }
        let mut missing = whole.clone();
        let was_last = missing.remove(index)[5] == 4;
        refused(&missing.concat(), if was_last { "cut short" } else { "page is missing" });
    }
    refused(&OGG[..OGG.len() - 1], "cut short");
}

#[test]
fn tags_and_cover_art_are_not_taken_for_sound() {
    // This picture has the first bytes of every format in it, and whole MP3 frames.
    let picture = [OGG, FLAC, MP3].concat().repeat(150);
    let front = id3v2(&picture);
    let ape_len = (picture.len() as u32 + 32).to_le_bytes();
    let ape = [b"APETAGEX\xd0\x07\0\0".as_slice(), &ape_len, &[0; 16]].concat();
    let back = [ape.as_slice(), &picture, &ape, &id3v1()].concat();
    for file in [MP3, FLAC] {
        assert_plays(&[&front, &front, file, &back].concat(), &sweep(0..LEN));
    }
    assert_plays(&[id3v2(b"title").as_slice(), &[0; 3000], MP3, b"junk"].concat(), &sweep(0..LEN));
}

#[test]
fn joined_mp3s_play_with_no_gap() {
    let file = [MP3, MP3, &id3v1(), &id3v2(MP3), MP3].concat();
    assert_plays(&file, &sweep(0..LEN).repeat(3));
}

#[test]
fn an_mp3_that_states_no_length_keeps_every_whole_frame() {
    let frames = &MP3[MP3_XING_LEN..];
    assert_eq!(length(frames), 12 * 1152);
    assert_eq!(length(&frames[..frames.len() - 1]), 11 * 1152);
    // A length that is guessed from these long first frames is too short.
    assert_eq!(length(&[&frames[..672].repeat(20), frames].concat()), 32 * 1152);
}

#[test]
fn a_damaged_mp3_or_flac_is_an_error() {
    refused(&MP3[..1400], "fewer MP3 frames");
    refused(&with(MP3, 1200, b"????"), "fewer MP3 frames");
    refused(&with(MP3, 1200, b"????")[MP3_XING_LEN..], "MP3 frame is broken");
    refused(&with(MP3, MP3_XING_LEN, b"????"), "MP3 frame is broken");
    let piped = with(FLAC, 22, &[0; 4]);
    assert_plays(&piped, &sweep(0..LEN));
    refused(&with(&piped, 1500, b"????"), "FLAC frame at sample 4800");
    for start in &FLAC_FRAMES[..5] {
        refused(&with(FLAC, start + 100, b"????"), "");
        refused(&FLAC[..start + 100], "cut short");
    }
}

#[test]
fn other_formats_are_refused_by_name() {
    for (offset, start, name) in [
        (0, &b"FORM\0\0\0\0AIFF"[..], "AIFF"),
        (0, b"\0\0\0\x1cftypM4A ", "M4A"),
        (0, b"\xff\xf1\x4c\x40", "AAC"),
        (0, &[id3v2(b"title").as_slice(), b"\xff\xf1\x4c\x40"].concat(), "AAC"),
        (0, b"\xff\xfd\xe4\xc4", "MP2"),
        (0, b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"),
        (0, b"\0\0\0\x1cftypavif", "an AVIF image"),
        (0, b"\x89PNG\r\n\x1a\n", "a PNG image, not a sound"),
        (0, b"MThd", "MIDI"),
        (0, b"Extended Module: ", "tracker module (XM)"),
        (0, b"IMPM", "tracker module (IT)"),
        (44, b"SCRM", "tracker module (S3M)"),
        (1080, b"M.K.", "tracker module (MOD)"),
        (0, &ogg(vec![page(2, 0, 0, 0, b"OpusHead")]), "Opus"),
        (0, &ogg(vec![page(2, 0, 0, 0, b"Speex   ")]), "Speex"),
        (0, &wav(0x02, 4, [0; 2], &[]), "ADPCM WAV"),
        (0, &wav(0x11, 4, [0; 2], &[]), "ADPCM WAV"),
        (0, &wav(0x55, 0, [0; 2], &[]), "MP3 inside a WAV"),
        (0, b"\x89PNG", "not a WAV, Ogg Vorbis, MP3 or FLAC file"),
    ] {
        refused(&with(&[0; 2000], offset, start), name);
    }
}

#[test]
fn no_changed_byte_or_early_end_makes_a_reader_panic() {
    let check = |file: &[u8]| {
        if let Err(error) = Sound::decode("sample", file) {
            assert!(!error.to_string().contains("decoder failed"), "{file:?}");
        }
    };
    let wav = wav(1, 16, [0; 2], &[7; 40]);
    for file in [&wav, &MP3[..1008], &FLAC[..694], &OGG[..58], &id3v2(&[0; 9])] {
        for at in 0..file.len().min(220) {
            check(&file[..at]);
            for value in [0, 1, 0x80, 0xff] {
                check(&with(file, at, &[value]));
            }
        }
    }
    // With the right checksums, the changes reach the code behind them.
    for index in [0, 2, 7] {
        for at in 4..58 {
            for value in [0, 0x7f, 0x80, 0xff] {
                let mut pages = pages(OGG);
                pages[index][at] = value;
                check(&ogg(pages));
            }
        }
    }
}

#[test]
fn a_wav_whose_length_spells_the_signature_of_aseprite_loads() {
    let empty = wav(1, 16, [0; 2], &[]).len();
    let data = vec![0; 0xa5e0 + 8 - empty];
    let file = wav(1, 16, [0xa5e0, data.len() as u32], &data);
    _ = Sound::decode("a", &file).unwrap();
}
