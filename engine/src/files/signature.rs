//! Tells a file's format from its first bytes, to pick its reader or to refuse it by name.

use encoding_rs::UTF_8;

use super::text::numbered_lines;

/// How much of a text file is looked at. It allows for a licence in a comment at the top.
const HEAD_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    Gif,
    Bmp,
    Aseprite,
    JsonSheet,
    GdxAtlas,
    StarlingAtlas,
    /// A map, a tileset or a template.
    Tiled,
    TiledWorld,
    /// A project or a level.
    Ldtk,
    /// TrueType or OpenType.
    OutlineFont,
    BitmapFont,
    Wav,
    Ogg,
    Flac,
    /// A sound that starts with an ID3 tag, which is most often an MP3.
    TaggedSound,
    GitLfsPointer,
    /// One that the engine never reads, by its name in a sentence.
    Unsupported(&'static str),
    UnsupportedSound(&'static str),
}

/// The first bytes of binary formats. `?` stands for any byte.
const SIGNATURES: &[(&[u8], Format)] = &[
    // A WAV's length can spell Aseprite's signature.
    (b"RIFF????WAVE", Format::Wav),
    // Aseprite comes next, since its files start with their length, which can spell anything.
    (b"????\xe0\xa5", Format::Aseprite),
    (b"\x89PNG\r\n\x1a\n", Format::Png),
    (b"\xff\xd8\xff", Format::Jpeg),
    (b"GIF87a", Format::Gif),
    (b"GIF89a", Format::Gif),
    (b"BM?????????????\0\0\0", Format::Bmp),
    (b"\0\x01\0\0\0", Format::OutlineFont),
    (b"true\0", Format::OutlineFont),
    (b"OTTO", Format::OutlineFont),
    (b"ttcf", Format::OutlineFont),
    (b"OggS", Format::Ogg),
    (b"fLaC", Format::Flac),
    (b"ID3", Format::TaggedSound),
    (b"RIFF????WEBP", Format::Unsupported("a WebP image")),
    (b"II*\0", Format::Unsupported("a TIFF image")),
    (b"MM\0*", Format::Unsupported("a TIFF image")),
    (b"8BPS", Format::Unsupported("a Photoshop (PSD) file")),
    (b"gimp xcf", Format::Unsupported("a GIMP (XCF) file")),
    (b"DDS ", Format::Unsupported("a DDS texture")),
    (b"\xabKTX ", Format::Unsupported("a KTX texture")),
    (b"PVR\x03", Format::Unsupported("a PVR texture")),
    (b"PKM ?0", Format::Unsupported("a PKM texture")),
    (b"\x13\xab\xa1\x5c", Format::Unsupported("an ASTC texture")),
    (b"sB\x13\0", Format::Unsupported("a Basis texture")),
    (b"qoif", Format::Unsupported("a QOI image")),
    (b"????ftypavi", Format::Unsupported("an AVIF image")),
    (b"????ftyphei", Format::Unsupported("a HEIC image")),
    (b"????ftypmif1", Format::Unsupported("a HEIF image")),
    (b"\xff\x0a", Format::Unsupported("a JPEG XL image")),
    (b"\0\0\0\x0cJXL ", Format::Unsupported("a JPEG XL image")),
    (b"\0\0\0\x0cjP  ", Format::Unsupported("a JPEG 2000 image")),
    (b"\x76\x2f\x31\x01", Format::Unsupported("an OpenEXR image")),
    (b"#?RADIANCE", Format::Unsupported("a Radiance HDR image")),
    (b"P3\n", Format::Unsupported("a Netpbm image")),
    (b"P5\n", Format::Unsupported("a Netpbm image")),
    (b"P6\n", Format::Unsupported("a Netpbm image")),
    (b"\x0a\x05\x01", Format::Unsupported("a PCX image")),
    (b"\0\0\x01\0?\0", Format::Unsupported("a Windows icon (ICO)")),
    (b"icns", Format::Unsupported("a macOS icon (ICNS)")),
    (b"%PDF", Format::Unsupported("a PDF file")),
    (b"wOFF", Format::Unsupported("a WOFF font")),
    (b"wOF2", Format::Unsupported("a WOFF2 font")),
    (b"BMF\x03", Format::Unsupported("a binary BMFont file (export it as text or XML)")),
    (b"STARTFONT", Format::Unsupported("a BDF font")),
    (b"\x01fcp", Format::Unsupported("a PCF font")),
    (b"%!PS-AdobeFont", Format::Unsupported("a Type 1 font")),
    (b"\x80\x01????%!", Format::Unsupported("a Type 1 font")),
    (b"MZ", Format::Unsupported("a Windows program or FON font")),
    (b"bplist", Format::Unsupported("a property list (plist)")),
    (b"XNB", Format::Unsupported("an XNA (XNB) file")),
    (b"PK\x03\x04", Format::Unsupported("a ZIP archive, such as a Krita or OpenRaster file")),
    (b"\x1f\x8b", Format::Unsupported("a gzip archive")),
    (b"FORM????AIFF", Format::UnsupportedSound("AIFF")),
    (b"FORM????AIFC", Format::UnsupportedSound("AIFF")),
    (b"????ftyp", Format::UnsupportedSound("MP4 or M4A (AAC or ALAC)")),
    (b"ADIF", Format::UnsupportedSound("AAC")),
    (b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", Format::UnsupportedSound("WMA")),
    (b"RIFF????XWMA", Format::UnsupportedSound("xWMA")),
    (b"\x1a\x45\xdf\xa3", Format::UnsupportedSound("WebM or Matroska")),
    (b"caff", Format::UnsupportedSound("Core Audio (CAF)")),
    (b".snd", Format::UnsupportedSound("Sun AU")),
    (b"RF64", Format::UnsupportedSound("RF64 WAV")),
    (b"RIFX", Format::UnsupportedSound("big-endian WAV")),
    (b"riff\x2e\x91\xcf\x11", Format::UnsupportedSound("Wave64")),
    (b"wvpk", Format::UnsupportedSound("WavPack")),
    (b"MAC ", Format::UnsupportedSound("Monkey's Audio")),
    (b"MPCK", Format::UnsupportedSound("Musepack")),
    (b"qoaf", Format::UnsupportedSound("QOA")),
    (b"#!AMR", Format::UnsupportedSound("AMR")),
    (b"\x0b\x77", Format::UnsupportedSound("AC-3")),
    (b"Creative Voice File", Format::UnsupportedSound("Creative Voice (VOC)")),
    (b"FSB5", Format::UnsupportedSound("an FMOD sound bank")),
    (b"RIFF????FEV ", Format::UnsupportedSound("an FMOD sound bank")),
    (b"BKHD", Format::UnsupportedSound("a Wwise sound bank")),
    (b"MThd", Format::UnsupportedSound("MIDI")),
    (b"RIFF????RMID", Format::UnsupportedSound("MIDI")),
    (b"RIFF????sfbk", Format::UnsupportedSound("a SoundFont")),
    (b"NESM\x1a", Format::UnsupportedSound("NES music (NSF)")),
    (b"Vgm ", Format::UnsupportedSound("chip music (VGM)")),
    (b"Extended Module:", Format::UnsupportedSound("a tracker module (XM)")),
    (b"IMPM", Format::UnsupportedSound("a tracker module (IT)")),
];

/// Signatures that come after a binary header: an offset, the bytes there, and the sound's format.
const LATE_SIGNATURES: &[(usize, &[u8], &str)] = &[
    (44, b"SCRM", "a tracker module (S3M)"),
    (1080, b"M.K.", "a tracker module (MOD)"),
    (1080, b"M!K!", "a tracker module (MOD)"),
    (1080, b"FLT4", "a tracker module (MOD)"),
    (1081, b"CHN", "a tracker module (MOD)"),
];

impl Format {
    /// `None` if the first bytes do not tell.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let (head, ..) = UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
        // Text comes first, since an atlas starts with a file's name, which can spell a signature.
        if let Some(format) = of_text(head.trim_start()) {
            return Some(format);
        }
        let starts_with = |signature: &[u8]| {
            let mut pairs = signature.iter().zip(bytes);
            bytes.len() >= signature.len() && pairs.all(|(&want, &got)| want == b'?' || want == got)
        };
        match SIGNATURES.iter().find(|(signature, _)| starts_with(signature)) {
            Some(&(_, format)) => Some(format),
            None if is_tga(bytes) => Some(Self::Unsupported("a TGA image")),
            None => of_late_signature(bytes),
        }
    }

    /// Like [`of`](Self::of), for a file that should be a map. JSON can start with any key, so
    /// there it looks for those that only LDtk or a Tiled world has. Anything else is left to Tiled.
    pub fn of_map(bytes: &[u8]) -> Self {
        Self::of(bytes).unwrap_or_else(|| {
            let (text, ..) = UTF_8.decode(bytes);
            let has = |keys: [&str; 2]| keys.iter().any(|key| text.contains(key));
            if text.contains("tileheight") {
                Self::Tiled
            } else if has(["\"jsonVersion\"", "\"layerInstances\""]) {
                Self::Ldtk
            } else if has(["\"fileName\"", "\"regexp\""]) {
                Self::TiledWorld
            } else {
                Self::Tiled
            }
        })
    }

    /// Why a file in this format cannot be loaded as what is `wanted`, such as "a font".
    pub fn refusal(self, wanted: &str) -> String {
        let feature = |name, is_on: bool| (!is_on).then_some(name);
        let (name, missing_feature) = match self {
            Self::Png => ("a PNG image", None),
            Self::Jpeg => ("a JPEG image", feature("jpeg", cfg!(feature = "jpeg"))),
            Self::Gif => ("a GIF image", feature("gif", cfg!(feature = "gif"))),
            Self::Bmp => ("a BMP image", feature("bmp", cfg!(feature = "bmp"))),
            Self::Aseprite => ("an Aseprite file", feature("aseprite", cfg!(feature = "aseprite"))),
            Self::JsonSheet => {
                ("a JSON sheet", feature("sheet-json", cfg!(feature = "sheet-json")))
            }
            Self::GdxAtlas => {
                ("a libGDX or Spine atlas", feature("sheet-gdx", cfg!(feature = "sheet-gdx")))
            }
            Self::StarlingAtlas => {
                ("a Starling atlas", feature("sheet-starling", cfg!(feature = "sheet-starling")))
            }
            Self::Tiled => ("a Tiled file", feature("tiled", cfg!(feature = "tiled"))),
            Self::TiledWorld => ("a Tiled world", feature("tiled", cfg!(feature = "tiled"))),
            Self::Ldtk => ("an LDtk file", feature("ldtk", cfg!(feature = "ldtk"))),
            Self::OutlineFont => ("a TrueType or OpenType font", None),
            Self::BitmapFont => ("a BMFont file", feature("bmfont", cfg!(feature = "bmfont"))),
            Self::Wav | Self::Ogg | Self::Flac | Self::TaggedSound => ("a sound", None),
            Self::GitLfsPointer => {
                return "it is a Git LFS pointer: `git lfs pull` fetches the real file".into();
            }
            Self::Unsupported(name) | Self::UnsupportedSound(name) => {
                return format!("it is {name}, which is not supported");
            }
        };
        match missing_feature {
            Some(feature) => format!("it is {name}, and the engine's {feature:?} feature is off"),
            None => format!("it is {name}, not {wanted}"),
        }
    }
}

fn of_late_signature(bytes: &[u8]) -> Option<Format> {
    // Text can spell one of these by chance, but has no zero before it.
    let found = LATE_SIGNATURES.iter().find(|&&(offset, signature, _)| {
        let (header, rest) = bytes.split_at_checked(offset).unwrap_or_default();
        rest.starts_with(signature) && header.contains(&0)
    });
    found.map(|&(.., name)| Format::UnsupportedSound(name))
}

fn of_text(head: &str) -> Option<Format> {
    if head.starts_with('<') {
        return of_xml(head);
    }
    if let Some(members) = head.strip_prefix('{') {
        return of_json(members);
    }
    let lines = numbered_lines(head).map(|(_, line)| line);
    let mut lines = lines.take_while(|line| !line.contains(['\0', '\u{1a}'])).take(4).peekable();
    let first = *lines.peek()?;
    let is_atlas_field = |line: &str| {
        let key = line.split_once(':').map(|(key, _)| key.trim_end());
        matches!(key, Some("size" | "format" | "filter" | "bounds" | "xy"))
    };
    match first.split_whitespace().next()? {
        "info" | "common" if first.contains('=') => Some(Format::BitmapFont),
        "version" if first.contains("git-lfs") => Some(Format::GitLfsPointer),
        "[gd_resource" | "[gd_scene" => Some(Format::Unsupported("a Godot resource")),
        _ => lines.any(is_atlas_field).then_some(Format::GdxAtlas),
    }
}

/// Goes by the name of the root element.
fn of_xml(mut head: &str) -> Option<Format> {
    while head.starts_with("<?") || head.starts_with("<!") {
        let end = if head.starts_with("<!--") { "-->" } else { ">" };
        let rest = head.split_once(end)?.1;
        head = &rest[rest.find('<')?..];
    }
    let root = head[1..].split([' ', '\t', '\r', '\n', '/', '>']).next()?;
    Some(match root {
        "map" | "tileset" | "template" => Format::Tiled,
        "font" => Format::BitmapFont,
        "TextureAtlas" if head.contains("<sprite ") => {
            Format::Unsupported("TexturePacker's generic XML (export it as JSON or for Starling)")
        }
        "TextureAtlas" => Format::StarlingAtlas,
        "svg" => Format::Unsupported("an SVG image"),
        "plist" => Format::Unsupported("a property list (plist)"),
        "html" => Format::Unsupported("a web page"),
        "spriter_data" => Format::Unsupported("a Spriter project"),
        _ => return None,
    })
}

/// Goes by the first key, since a later one may be the name of a frame or a property.
fn of_json(members: &str) -> Option<Format> {
    let (key, _) = members.trim_start().strip_prefix('"')?.split_once('"')?;
    Some(match key {
        "frames" | "textures" => Format::JsonSheet,
        "compressionlevel" | "backgroundcolor" | "columns" => Format::Tiled,
        "__header__" | "jsonVersion" => Format::Ldtk,
        "ogmoVersion" => Format::Unsupported("an Ogmo Editor file"),
        "skeleton" => Format::Unsupported("a Spine skeleton"),
        "maps" | "patterns" => Format::TiledWorld,
        "pages" | "chars" | "info" | "common" if members.contains("\"xadvance\"") => {
            Format::Unsupported("a BMFont file in JSON (export it as text or XML)")
        }
        _ => return None,
    })
}

/// TGA has no signature at its start, but few other files have a header that fits it.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<18>() else { return false };
    let has_known_type = matches!(header[1..7], [0, 2 | 3 | 10 | 11, 0, 0, 0, 0] | [1, 1 | 9, ..]);
    has_known_type && matches!(header[16], 8 | 15 | 16 | 24 | 32)
}
