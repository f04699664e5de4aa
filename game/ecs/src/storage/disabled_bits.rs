//! Records which components are disabled in which rows of one table.

/// One bit for each component of each row, set while it is disabled. A `position` is the index of
/// the component among its table's members.
///
/// Bits past the end of `words` count as clear, so a table with nothing disabled needs no memory.
pub struct DisabledBits {
    /// One word for each column for rows 0 to 63, then one for each for rows 64 to 127, and so on.
    words: Vec<u64>,
    columns: u32,
    count: usize,
}

impl DisabledBits {
    pub fn new(columns: u32) -> Self {
        Self { words: Vec::new(), columns, count: 0 }
    }

    #[inline]
    pub fn any(&self) -> bool {
        self.count != 0
    }

    /// Returns one column's bits for the 64 rows that start at `64 * block`.
    #[inline]
    pub fn word(&self, position: usize, block: usize) -> u64 {
        self.words.get(block * self.columns as usize + position).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_set(&self, position: usize, row: usize) -> bool {
        self.word(position, row / 64) >> (row % 64) & 1 != 0
    }

    pub fn set(&mut self, position: usize, row: usize, disabled: bool) {
        if self.is_set(position, row) == disabled {
            return;
        }
        let index = row / 64 * self.columns as usize + position;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
        }
        self.words[index] ^= 1 << (row % 64);
        self.count = if disabled { self.count + 1 } else { self.count - 1 };
    }

    /// Mirrors a swap-remove in the table: moves the bits of row `last` to `row`.
    pub fn swap_remove(&mut self, row: usize, last: usize) {
        for position in 0..self.columns as usize {
            self.set(position, row, self.is_set(position, last));
            self.set(position, last, false);
        }
    }

    pub fn reserve(&mut self, total_rows: usize) {
        let words = total_rows.div_ceil(64) * self.columns as usize;
        self.words.reserve(words.saturating_sub(self.words.len()));
    }
}

impl Clone for DisabledBits {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.columns);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.columns = source.columns;
        self.count = source.count;
        self.words.clear();
        if source.any() {
            self.words.extend_from_slice(&source.words);
        }
    }
}
