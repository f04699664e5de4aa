//! Checks that a JPEG holds data for every block. The decoder pads what is missing with grey
//! instead of failing, so the scans' codes are counted here first. No pixels are made.
//! The decoder's strict mode would notice only after allocating, and also refuses harmless quirks.

use std::iter;

use glam::{UVec2, uvec2};

const CUT_SHORT: &str = "it is cut short";
const BROKEN_HEADER: &str = "a header is broken";
const MISSING_DATA: &str = "its picture data is damaged or cut short";
/// A scan of a few bytes can cover every block. Encoders write about ten.
const MAX_SCANS: usize = 256;

/// The work before a refusal follows the file's length, not the size that it claims.
pub(super) fn check_is_whole(mut bytes: &[u8]) -> Result<(), String> {
    let mut file = File::default();
    loop {
        let marker = next_marker(&mut bytes).ok_or(CUT_SHORT)?;
        match marker {
            0xd9 if file.components.iter().all(|component| component.has_data) => return Ok(()),
            0xd9 => return Err(MISSING_DATA.into()),
            // These have no length.
            0x01 | 0xd0..=0xd8 => continue,
            _ => {}
        }
        let length = u16::from_be_bytes(*bytes.first_chunk().ok_or(CUT_SHORT)?);
        let segment = bytes.split_off(..usize::from(length.max(2))).ok_or(CUT_SHORT)?;
        match (marker, &segment[2..]) {
            (0xc0..=0xc2, body) => file.read_frame(body, marker == 0xc2).ok_or(BROKEN_HEADER)?,
            (0xc4, body) => file.read_tables(body).ok_or(BROKEN_HEADER)?,
            (0xdd, &[high, low]) => file.restart_interval = u16::from_be_bytes([high, low]).into(),
            // Other codings than these three frames' leave no components, and are not checked.
            (0xda, header) if !file.components.is_empty() => file.read_scan(header, &mut bytes)?,
            _ => {}
        }
    }
}

/// Moves past the next marker and returns its code.
fn next_marker(bytes: &mut &[u8]) -> Option<u8> {
    let at = bytes.windows(2).position(|pair| matches!(pair, [0xff, 0x01..=0xfe]))?;
    bytes.split_off(..at + 2)?.last().copied()
}

#[derive(Default)]
struct File {
    size: UVec2,
    is_progressive: bool,
    components: Vec<Component>,
    /// Four for the first coefficient of a block, then four for the others.
    tables: [Option<Table>; 8],
    /// In units. Zero means none.
    restart_interval: usize,
    scan_count: usize,
}

struct Component {
    id: u8,
    /// Its blocks in each unit of a scan that has several components.
    sampling: UVec2,
    has_data: bool,
    /// For each block of a progressive file, a bit for each coefficient that is not zero.
    nonzero: Vec<u64>,
}

impl File {
    fn read_frame(&mut self, body: &[u8], is_progressive: bool) -> Option<()> {
        let (&[_, y_high, y_low, x_high, x_low, count], rest) = body.split_first_chunk()?;
        let side = |high, low| u16::from_be_bytes([high, low]).into();
        self.size = uvec2(side(x_high, x_low), side(y_high, y_low));
        self.is_progressive = is_progressive;
        let components =
            rest.as_chunks().0.get(..count.into())?.iter().map(|&[id, sampling, _]| {
                let sampling =
                    uvec2((sampling >> 4).into(), (sampling & 15).into()).max(UVec2::ONE);
                Component { id, sampling, has_data: false, nonzero: Vec::new() }
            });
        self.components = components.collect();
        Some(())
    }

    fn read_tables(&mut self, mut body: &[u8]) -> Option<()> {
        while let Some((&[slot, ref counts @ ..], rest)) = body.split_first_chunk::<17>() {
            let symbols;
            (symbols, body) =
                rest.split_at_checked(counts.iter().map(|&n| usize::from(n)).sum())?;
            let slot = self.tables.get_mut(usize::from((slot >> 4) * 4 + (slot & 3)))?;
            *slot = Some(Table { counts: *counts, symbols: symbols.to_vec() });
        }
        Some(())
    }

    fn read_scan(&mut self, header: &[u8], bytes: &mut &[u8]) -> Result<(), String> {
        self.scan_count += 1;
        if self.scan_count > MAX_SCANS {
            return Err(format!("it passes the limit of {MAX_SCANS} scans"));
        }
        let &[_, ref listed @ .., first, last, precision] = header else {
            return Err(BROKEN_HEADER.into());
        };
        let (first, last) = (u32::from(first), u32::from(last.min(63)));
        let pass = match (self.is_progressive, first, precision >> 4) {
            (false, ..) => Pass::Whole,
            (_, 0, 0) => Pass::Average,
            (_, 0, _) => Pass::FinerAverage,
            (_, _, 0) => Pass::Band(first, last),
            _ => Pass::FinerBand(first, last),
        };
        let mut members: Vec<(usize, u8)> = Vec::new();
        for &[id, tables] in listed.as_chunks().0 {
            // Some encoders give every component the same id.
            let index = (0..self.components.len()).find(|&index| {
                self.components[index].id == id && members.iter().all(|other| other.0 != index)
            });
            let index = index.ok_or(BROKEN_HEADER)?;
            self.components[index].has_data |= matches!(pass, Pass::Whole | Pass::Average);
            members.push((index, tables));
        }
        let mut scan = Scan { bytes, buffer: 0, count: 0, ended_blocks: 0 };
        self.walk(pass, &members, &mut scan).ok_or(MISSING_DATA)?;
        *bytes = scan.bytes;
        Ok(())
    }

    /// Each of `members` is a component's index and its choice of tables.
    fn walk(&mut self, pass: Pass, members: &[(usize, u8)], scan: &mut Scan<'_>) -> Option<()> {
        let max = self.components.iter().map(|component| component.sampling).reduce(UVec2::max)?;
        // A unit of a scan with one component is a single block.
        let is_alone = members.len() == 1;
        let sampling = self.components[members.first()?.0].sampling;
        let span = self.size * if is_alone { sampling } else { UVec2::ONE };
        let units = ((span + 8 * max - 1) / (8 * max)).element_product() as usize;
        let mut unit_blocks = Vec::new();
        for &(index, choice) in members {
            let table = |slot: u8| self.tables[usize::from(slot)].as_ref();
            let tables = [table((choice >> 4) & 3), table(4 + (choice & 3))];
            if matches!(pass, Pass::Whole) && tables.iter().any(Option::is_none) {
                // A frame from a video relies on the decoder's own tables. No block is under 2 bits.
                return (scan.bytes.len() >= units / 4).then_some(());
            }
            let component = &mut self.components[index];
            if matches!(pass, Pass::Band(..) | Pass::FinerBand(..)) {
                // Its averages took a bit a block, which bounds this memory by the file's length.
                (is_alone && component.has_data).then_some(())?;
                component.nonzero.resize(units, 0);
            }
            let count = if is_alone { 1 } else { component.sampling.element_product() };
            unit_blocks.extend(iter::repeat_n(tables, count as usize));
        }
        let mut nonzero = self.components[members[0].0].nonzero.iter_mut();
        for unit in 0..units {
            if unit > 0 && unit.is_multiple_of(self.restart_interval) {
                scan.restart()?;
            }
            for &[averages, details] in &unit_blocks {
                match pass {
                    Pass::Whole => scan.average(averages?).and_then(|()| scan.details(details?)),
                    Pass::Average => scan.average(averages?),
                    Pass::FinerAverage => scan.take(1).map(drop),
                    Pass::Band(first, last) => scan.band(details?, first, last, nonzero.next()?),
                    Pass::FinerBand(first, last) => {
                        scan.finer_band(details?, first, last, nonzero.next()?)
                    }
                }?;
            }
        }
        Some(())
    }
}

/// What a scan holds of each block. Only a progressive file has any but the first.
#[derive(Clone, Copy)]
enum Pass {
    Whole,
    /// The first coefficient.
    Average,
    /// One more bit of it.
    FinerAverage,
    /// The coefficients from one to another.
    Band(u32, u32),
    /// One more bit of them.
    FinerBand(u32, u32),
}

/// A Huffman table.
struct Table {
    /// How many codes have each length, from 1 bit.
    counts: [u8; 16],
    symbols: Vec<u8>,
}

/// A scan's bits. Reading gives `None` at a marker, or at a code that means nothing.
struct Scan<'a> {
    bytes: &'a [u8],
    /// The next `count` bits, from the top.
    buffer: u64,
    count: u32,
    /// How many more blocks have no new coefficient in this band.
    ended_blocks: u32,
}

impl Scan<'_> {
    fn restart(&mut self) -> Option<()> {
        (self.buffer, self.count, self.ended_blocks) = (0, 0, 0);
        matches!(next_marker(&mut self.bytes)?, 0xd0..=0xd7).then_some(())
    }

    fn refill(&mut self) {
        while self.count <= 56 {
            let (byte, rest) = match self.bytes {
                [0xff, 0, rest @ ..] => (0xff, rest),
                [byte @ 0..=0xfe, rest @ ..] => (*byte, rest),
                _ => return,
            };
            self.buffer |= u64::from(byte) << (56 - self.count);
            (self.bytes, self.count) = (rest, self.count + 8);
        }
    }

    /// At most 16 bits.
    fn take(&mut self, bits: u32) -> Option<u32> {
        if self.count < bits {
            self.refill();
        }
        self.count = self.count.checked_sub(bits)?;
        let value = (self.buffer >> 32 >> (32 - bits)) as u32;
        self.buffer <<= bits;
        Some(value)
    }

    /// The next symbol's halves: a run of zeros, and the bits in the value after them.
    fn symbol(&mut self, table: &Table) -> Option<(u32, u32)> {
        if self.count < 16 {
            self.refill();
        }
        let (mut length, mut first_code, mut first_index) = (0, 0, 0);
        while length < 16 {
            let count = table.counts[length] as usize;
            length += 1;
            let rank = (self.buffer >> (64 - length)) as usize - first_code;
            if rank < count {
                self.take(length as u32)?;
                let symbol = u32::from(table.symbols[first_index + rank]);
                return Some((symbol >> 4, symbol & 15));
            }
            (first_code, first_index) = (2 * (first_code + count), first_index + count);
        }
        None
    }

    fn average(&mut self, table: &Table) -> Option<()> {
        let (_, bits) = self.symbol(table)?;
        self.take(bits).map(drop)
    }

    fn details(&mut self, table: &Table) -> Option<()> {
        let mut at = 1;
        while at < 64 {
            let (zeros, bits) = self.symbol(table)?;
            if bits == 0 && zeros < 15 {
                break;
            }
            self.take(bits)?;
            at += zeros + 1;
        }
        Some(())
    }

    fn band(&mut self, table: &Table, mut at: u32, last: u32, nonzero: &mut u64) -> Option<()> {
        while self.ended_blocks == 0 && at <= last {
            match self.symbol(table)? {
                (power @ ..15, 0) => self.ended_blocks = (1 << power) + self.take(power)?,
                (zeros, bits) => {
                    self.take(bits)?;
                    *nonzero |= u64::from(bits > 0) << (at + zeros).min(63);
                    at += zeros + 1;
                }
            }
        }
        self.ended_blocks = self.ended_blocks.saturating_sub(1);
        Some(())
    }

    fn finer_band(
        &mut self,
        table: &Table,
        first: u32,
        last: u32,
        nonzero: &mut u64,
    ) -> Option<()> {
        let mut ahead = u64::MAX.unbounded_shl(first) & (u64::MAX >> (63 - last));
        // Each coefficient that already has a value gets a bit.
        let mut bits = (*nonzero & ahead).count_ones();
        while self.ended_blocks == 0 && ahead != 0 {
            let (zeros, size) = self.symbol(table)?;
            if size == 0 && zeros < 15 {
                self.ended_blocks = (1 << zeros) + self.take(zeros)?;
                break;
            }
            // A run counts only the coefficients that are still zero, and lands on one.
            let free = (0..zeros).fold(ahead & !*nonzero, |free, _| free & free.wrapping_sub(1));
            let landing = free & free.wrapping_neg();
            let passed = ahead & (landing | landing.wrapping_sub(1));
            let corrections = (*nonzero & passed).count_ones();
            self.skip(size.min(1) + corrections)?;
            *nonzero |= if size == 0 { 0 } else { landing };
            (ahead, bits) = (ahead & !passed, bits - corrections);
        }
        self.ended_blocks = self.ended_blocks.saturating_sub(1);
        self.skip(bits)
    }

    fn skip(&mut self, mut bits: u32) -> Option<()> {
        while bits > 0 {
            let some = bits.min(16);
            self.take(some)?;
            bits -= some;
        }
        Some(())
    }
}
