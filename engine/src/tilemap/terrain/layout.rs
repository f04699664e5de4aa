use super::{Kind, Pattern, TerrainSet};

/// The order of a terrain's tiles in a sheet, for
/// [`Tileset::with_terrain`](crate::Tileset::with_terrain).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TerrainLayout {
    /// 16 tiles. Each one's place is the sum of the sides that it joins on: top 1, right 2,
    /// bottom 4 and left 8.
    Edges16,
    /// 16 tiles. Each one's place is the sum of the corners that the terrain covers: top right 1,
    /// bottom right 2, bottom left 4 and top left 8. The first is not used.
    Corners16,
    /// 47 tiles, in rising order of the sum of the neighbours that each joins: top 1, top right 2,
    /// right 4, and so on clockwise. A corner counts only if both sides next to it do.
    Blob47,
    /// 16 tiles that join on their sides, as in the first four columns of Godot's 12 by 4 template.
    Edges4x4,
    /// 16 tiles that cover corners, as in Godot's "2x2" template and most dual-grid sheets.
    Corners4x4,
    /// 48 tiles, as in Godot's "3x3 minimal" template. The eleventh of the second row is not used.
    Blob12x4,
}

/// Bits for the places of a pattern, clockwise from the top.
const TOP: u8 = 1;
const RIGHT: u8 = 4;
const BOTTOM: u8 = 16;
const LEFT: u8 = 64;

const CORNERS_4X4: [u8; 16] = [4, 3, 14, 6, 10, 7, 15, 13, 1, 9, 11, 12, 0, 2, 5, 8];
/// The gap in the template.
const UNUSED: u8 = 2;
#[rustfmt::skip]
const BLOB_12X4: [u8; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125,    124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, UNUSED, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255,    221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199,    215, 193,
];

impl TerrainLayout {
    pub(in crate::tilemap) fn terrain_set(
        self,
        name: &str,
        ids: impl IntoIterator<Item = u32>,
        exists: impl Fn(u32) -> bool,
    ) -> Result<TerrainSet, String> {
        let (kind, masks) = self.masks();
        let ids: Vec<u32> = ids.into_iter().take(masks.len()).collect();
        if ids.len() < masks.len() {
            return Err(format!("{self:?} needs {} tiles, and has {}", masks.len(), ids.len()));
        }
        let mut set = TerrainSet::new(name.to_owned(), kind, vec![name.to_owned()]);
        for (id, mask) in ids.into_iter().zip(masks) {
            if !exists(id) {
                return Err(format!("there is no tile {id}"));
            }
            let is_unused = if kind == Kind::Corners { mask == 0 } else { !is_blob(mask) };
            if !is_unused {
                set.add_tile(id, Pattern(std::array::from_fn(|place| mask >> place & 1)), 1.0);
            }
        }
        Ok(set)
    }

    fn masks(self) -> (Kind, Vec<u8>) {
        let sides = |sum: u8| {
            let bits = [TOP, RIGHT, BOTTOM, LEFT].into_iter().enumerate();
            bits.map(|(index, bit)| (sum >> index & 1) * bit).sum::<u8>()
        };
        let corners = |sum: u8| sides(sum) << 1;
        match self {
            Self::Edges16 => (Kind::Edges, (0..16).map(sides).collect()),
            Self::Corners16 => (Kind::Corners, (0..16).map(corners).collect()),
            Self::Blob47 => (Kind::Mixed, (0..=u8::MAX).filter(|&mask| is_blob(mask)).collect()),
            Self::Edges4x4 => {
                (Kind::Edges, BLOB_12X4.chunks(12).flat_map(|row| &row[..4]).copied().collect())
            }
            Self::Corners4x4 => (Kind::Corners, CORNERS_4X4.map(corners).to_vec()),
            Self::Blob12x4 => (Kind::Mixed, BLOB_12X4.to_vec()),
        }
    }
}

/// Whether each of its corners has both sides next to it.
fn is_blob(mask: u8) -> bool {
    let corners = mask & !(TOP | RIGHT | BOTTOM | LEFT);
    corners & mask.rotate_left(1) & mask.rotate_right(1) == corners
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_template_has_every_pattern_once() {
        use TerrainLayout::*;
        for (template, counted) in
            [(Edges4x4, Edges16), (Corners4x4, Corners16), (Blob12x4, Blob47)]
        {
            let mut masks = template.masks().1;
            masks.retain(|&mask| template != Blob12x4 || mask != UNUSED);
            masks.sort_unstable();
            assert_eq!(masks, counted.masks().1, "{template:?}");
        }
    }
}
