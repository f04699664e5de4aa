//! Matches one frame's widgets to the next's, as a diff matches lines, in linear time.

use foldhash::{HashMap, HashSet};

use super::{Entry, KIND_COUNT, Kind};

/// Whether no interactive widget has come or gone, so that each is still in its own position.
pub(super) fn keeps_positions(old: &[Entry], new: &[Entry]) -> bool {
    let [old, new] = [old, new].map(|entries| entries.iter().filter(|it| it.kind != Kind::Inert));
    let [old_names, new_names] = [&old, &new].map(|entries| entries.clone().map(|it| it.name));
    if old.clone().next().is_none() || old_names.clone().eq(new_names.clone()) {
        return true;
    }
    if !old.clone().map(|it| it.kind).eq(new.map(|it| it.kind)) {
        return false;
    }
    // With as many widgets as before, labels that repeat or trade places are states, as on a board
    // or among radio buttons. Otherwise one widget may have gone while another came.
    let [old_names, new_names]: [HashSet<_>; 2] = [old_names, new_names].map(Iterator::collect);
    let count = old.count();
    old_names.len() < count || new_names.len() < count || old_names == new_names
}

/// For each old entry, the index of the new one that it has become.
pub(super) fn align(old: &[Entry], new: &[Entry]) -> Vec<Option<usize>> {
    let mut pairs =
        Pairs { old, new, to_new: vec![None; old.len()], to_old: vec![None; new.len()] };
    pairs.match_unique_names();
    for crosses_groups in [false, true] {
        pairs.extend_forwards(crosses_groups);
        pairs.extend_backwards(crosses_groups);
    }
    pairs.match_renamed();
    pairs.to_new
}

/// Maps each name to its entry's index, or to `None` if several have it.
pub(super) fn index_names(entries: &[Entry], names: &mut HashMap<u64, Option<usize>>) {
    for (index, entry) in entries.iter().enumerate() {
        names.entry(entry.name).and_modify(|only| *only = None).or_insert(Some(index));
    }
}

struct Pairs<'a> {
    old: &'a [Entry],
    new: &'a [Entry],
    to_new: Vec<Option<usize>>,
    to_old: Vec<Option<usize>>,
}

impl Pairs<'_> {
    fn match_unique_names(&mut self) {
        let (mut old_names, mut new_names) = Default::default();
        index_names(self.old, &mut old_names);
        index_names(self.new, &mut new_names);
        for (name, old) in old_names {
            if let (Some(old), Some(&Some(new))) = (old, new_names.get(&name)) {
                self.pair(old, new);
            }
        }
    }

    /// Matches entries with one name that follow a matched pair, or that are both first.
    fn extend_forwards(&mut self, crosses_groups: bool) {
        for old in 0..self.old.len() {
            let new = if old == 0 { Some(0) } else { self.to_new[old - 1].map(|it| it + 1) };
            if let Some(new) = new
                && self.can_pair(old, new)
                && (crosses_groups || !self.old[old].starts_group && !self.new[new].starts_group)
            {
                self.pair(old, new);
            }
        }
    }

    /// Matches entries with one name that come before a matched pair, or that are both last.
    fn extend_backwards(&mut self, crosses_groups: bool) {
        let ends_group = |entries: &[Entry], index: usize| {
            entries.get(index + 1).is_none_or(|next| next.starts_group)
        };
        for old in (0..self.old.len()).rev() {
            let next = self.to_new.get(old + 1).copied().unwrap_or(Some(self.new.len()));
            if let Some(new) = next.and_then(|next| next.checked_sub(1))
                && self.can_pair(old, new)
                && (crosses_groups || !ends_group(self.old, old) && !ends_group(self.new, new))
            {
                self.pair(old, new);
            }
        }
    }

    /// Matches what is left by its kind and its order after the nearest matched widget.
    fn match_renamed(&mut self) {
        let old = unmatched(self.old, |index| self.to_new[index]);
        let new = unmatched(self.new, |index| self.to_old[index].map(|_| index));
        for (place, old) in old {
            if let Some(&new) = new.get(&place) {
                self.pair(old, new);
            }
        }
    }

    fn can_pair(&self, old: usize, new: usize) -> bool {
        self.to_new[old].is_none()
            && self.to_old.get(new) == Some(&None)
            && self.old[old].name == self.new[new].name
    }

    fn pair(&mut self, old: usize, new: usize) {
        (self.to_new[old], self.to_old[new]) = (Some(new), Some(old));
    }
}

/// The new index of the matched interactive widget before an entry, the entry's kind, and how many
/// unmatched ones of that kind there are from there to it.
type Place = (Option<usize>, Kind, u32);

fn unmatched(
    entries: &[Entry],
    new_index: impl Fn(usize) -> Option<usize>,
) -> HashMap<Place, usize> {
    let (mut places, mut anchor, mut counts) = (HashMap::default(), None, [0; KIND_COUNT]);
    for (index, entry) in entries.iter().enumerate() {
        if new_index(index).is_none() {
            counts[entry.kind as usize] += 1;
            places.insert((anchor, entry.kind, counts[entry.kind as usize]), index);
        } else if entry.kind != Kind::Inert {
            (anchor, counts) = (new_index(index), [0; KIND_COUNT]);
        }
    }
    places
}
