//! One table's record of which components are switched off.

/// One bit for each row of each lane (a lane is a column's position in its table), set while off.
///
/// Bits past the end of `words` are clear, so a table that never uses a switch pays nothing.
pub struct Switches {
    /// Rows 0 to 63 of every lane, then rows 64 to 127 of every lane, and so on.
    words: Vec<u64>,
    lanes: u32,
    off_count: usize,
}

impl Switches {
    pub fn new(lanes: u32) -> Self {
        Self { words: Vec::new(), lanes, off_count: 0 }
    }

    #[inline]
    pub fn any_off(&self) -> bool {
        self.off_count != 0
    }

    /// The bits of the 64 rows from `64 * block`.
    #[inline]
    pub fn word(&self, lane: usize, block: usize) -> u64 {
        self.words.get(block * self.lanes as usize + lane).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_off(&self, lane: usize, row: usize) -> bool {
        self.word(lane, row / 64) >> (row % 64) & 1 != 0
    }

    pub fn set_off(&mut self, lane: usize, row: usize, off: bool) {
        if self.is_off(lane, row) == off {
            return;
        }
        let index = row / 64 * self.lanes as usize + lane;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
        }
        self.words[index] ^= 1 << (row % 64);
        self.off_count = if off { self.off_count + 1 } else { self.off_count - 1 };
    }

    /// Follows a swap-remove of `row`, whose place `last` takes.
    pub fn swap_remove(&mut self, row: usize, last: usize) {
        for lane in 0..self.lanes as usize {
            self.set_off(lane, row, self.is_off(lane, last));
            self.set_off(lane, last, false);
        }
    }

    pub fn reserve(&mut self, total_rows: usize) {
        let words = total_rows.div_ceil(64) * self.lanes as usize;
        self.words.reserve(words.saturating_sub(self.words.len()));
    }
}

impl Clone for Switches {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.lanes);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.lanes = source.lanes;
        self.off_count = source.off_count;
        self.words.clear();
        if source.any_off() {
            self.words.extend_from_slice(&source.words);
        }
    }
}
