//! Decodes a tile layer's data, in any of Tiled's encodings, into a list of non-empty cells.

use std::io::Read;

use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2, ivec2, uvec2, vec2};
use ruzstd::decoding::StreamingDecoder;

use super::gid::Gid;
use super::schema::{Data, Layer};
use crate::formats::linked_image::decode_base64;
use crate::formats::map_budget::Budget;
use crate::tilemap::cell_grid::MAX_COORDINATE;

/// Returns the layer's non-empty cells, sorted by row and then column.
pub(super) fn read(
    layer: &Layer,
    is_infinite: bool,
    budget: &mut Budget,
) -> Result<Vec<(IVec2, Gid)>, String> {
    // An infinite layer with no tiles has a size, but no data to fill it.
    let whole = layer.data.as_ref().filter(|data| !(is_infinite && is_blank(data)));
    let whole = whole.map(|data| (IVec2::ZERO, uvec2(layer.width, layer.height), data));
    let chunks = layer.chunks.iter().map(|c| (ivec2(c.x, c.y), uvec2(c.width, c.height), &c.data));
    let mut cells = Vec::new();
    for (corner, size, data) in whole.into_iter().chain(chunks) {
        let corner = corner.saturating_add(vec2(layer.x, layer.y).as_ivec2());
        budget.spend_on_cells(size)?;
        if corner.x.unsigned_abs().max(corner.y.unsigned_abs()) > MAX_COORDINATE {
            return Err(format!("it starts at {corner}, past the limit of {MAX_COORDINATE}"));
        }
        let gids = decode(layer, data, size)?;
        let filled = gids.iter().copied().map(Gid).zip(0..).filter(|(gid, _)| gid.number() != 0);
        budget.spend_on_tiles(filled.clone().count(), cells.len())?;
        cells.extend(
            filled.map(|(gid, at)| (corner + uvec2(at % size.x, at / size.x).as_ivec2(), gid)),
        );
    }
    cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
    cells.dedup_by_key(|(cell, _)| *cell);
    budget.spend_on_chunks(cells.iter().map(|&(cell, _)| cell))?;
    Ok(cells)
}

fn is_blank(data: &Data) -> bool {
    match data {
        Data::Numbers(numbers) => numbers.is_empty(),
        Data::Text(text) => text.trim().is_empty(),
    }
}

fn decode(layer: &Layer, data: &Data, size: UVec2) -> Result<Vec<u32>, String> {
    let count = size.element_product() as usize;
    let gids = match (data, layer.encoding.as_deref().unwrap_or("base64")) {
        (Data::Numbers(numbers), _) => numbers.clone(),
        (Data::Text(text), "csv") => text
            .split(|letter: char| letter == ',' || letter.is_whitespace())
            .filter(|field| !field.is_empty())
            .map(|field| field.parse().map_err(|_| format!("\"{field:.20}\" is not a tile number")))
            .collect::<Result<_, _>>()?,
        (Data::Text(text), "base64") => {
            let bytes = decode_base64(text)?;
            let compression = layer.compression.as_deref().unwrap_or_default();
            // Read one tile too many, to detect data that is longer than the layer.
            let bytes = decompress(&bytes, compression, 4 * (count as u64 + 1))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        (_, encoding) => return Err(format!("the encoding {encoding:?} is not supported")),
    };
    if gids.len() != count {
        let amount = if gids.len() < count { "few" } else { "many" };
        return Err(format!("it has too {amount} tiles for {}x{} cells", size.x, size.y));
    }
    Ok(gids)
}

fn decompress(bytes: &[u8], compression: &str, max: u64) -> Result<Vec<u8>, String> {
    let broken = |cause: &dyn std::fmt::Display| format!("broken {compression} data: {cause}");
    let source: Box<dyn Read> = match compression {
        "" => Box::new(bytes),
        "zlib" => Box::new(ZlibDecoder::new(bytes)),
        "gzip" => Box::new(GzDecoder::new(bytes)),
        "zstd" => Box::new(StreamingDecoder::new(bytes).map_err(|cause| broken(&cause))?),
        _ => return Err(format!("the compression {compression:?} is not supported")),
    };
    let mut plain = Vec::new();
    source.take(max).read_to_end(&mut plain).map_err(|cause| broken(&cause))?;
    Ok(plain)
}
