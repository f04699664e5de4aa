//! Tells which widget of the previous frame each widget of this frame is.
//!
//! An id is a position, so it changes when a widget is added above. A widget needs its events and
//! its scrolling while it is being added, before the rest of the pane is known, so `add` guesses
//! from its label. Once the pane is complete, `matching` compares the two frames as a whole. The
//! focus follows that answer, and so do the events that the guess could not place.

mod matching;

use std::mem;

use foldhash::HashMap;

use super::layout::Id;
use super::pane::hash;

/// Each kind of widget is counted apart, so a widget is never taken for one of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Inert,
    Button,
    Checkbox,
    Slider,
    Choice,
    Field,
    TitleBar,
    List,
    /// `KIND_COUNT` takes this to be the last.
    VirtualList,
}

const KIND_COUNT: usize = Kind::VirtualList as usize + 1;

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: Id,
    kind: Kind,
    /// A hash of its kind and label.
    name: u64,
    /// Whether a row starts or ends just before it.
    starts_group: bool,
    /// Whether a new label is likely in the next frame: it has just changed, or it had input.
    may_change: bool,
}

/// What a widget was in the previous frame, if that is not simply the one with its id.
#[derive(Clone, Copy, Debug)]
enum Guess {
    Moved(Id),
    /// It may be new, or the one with its id under another label.
    Unsure,
}

/// The widgets of one pane, or of one row of a long list, in this frame and the previous one.
#[derive(Debug, Default)]
pub(super) struct Scope {
    id: Id,
    old: Vec<Entry>,
    new: Vec<Entry>,
    counts: [u32; KIND_COUNT],
    starts_group: bool,
    /// Whether `new` has differed from `old` yet. Only then are the two indexes filled.
    has_changed: bool,
    old_by_id: HashMap<Id, usize>,
    /// `None` for a name that several have.
    old_by_name: HashMap<u64, Option<usize>>,
}

#[derive(Debug, Default)]
pub(super) struct Identities {
    /// The scopes of the previous frame that have not been opened yet, and this frame's.
    old_scopes: HashMap<Id, Scope>,
    new_scopes: HashMap<Id, Scope>,
    guesses: HashMap<Id, Guess>,
    /// The new id of each old widget whose id has changed, or `None` if it has gone.
    moves: HashMap<Id, Option<Id>>,
}

impl Identities {
    pub fn begin_frame(&mut self) {
        mem::swap(&mut self.old_scopes, &mut self.new_scopes);
        self.new_scopes.clear();
        self.guesses.clear();
        self.moves.clear();
    }

    pub fn open(&mut self, id: Id) -> Scope {
        let mut scope = self.old_scopes.remove(&id).unwrap_or_default();
        mem::swap(&mut scope.old, &mut scope.new);
        scope.new.clear();
        Scope { id, counts: [0; KIND_COUNT], starts_group: true, has_changed: false, ..scope }
    }

    /// Adds a widget, and returns its id. `has_events` is asked about ids of the previous frame.
    pub fn add(
        &mut self,
        scope: &mut Scope,
        kind: Kind,
        label: &str,
        has_events: impl Fn(Id) -> bool,
    ) -> Id {
        scope.counts[kind as usize] += 1;
        let id = hash((scope.id, kind, scope.counts[kind as usize]));
        let starts_group = mem::take(&mut scope.starts_group);
        let mut entry =
            Entry { id, kind, name: hash((kind, label)), starts_group, may_change: false };
        match scope.guess(&entry) {
            None => entry.may_change = has_events(id),
            Some(Guess::Moved(old)) => {
                entry.may_change = has_events(old);
                self.guesses.insert(id, Guess::Moved(old));
            }
            Some(Guess::Unsure) => {
                let old = scope.old_by_id.get(&id).map(|&index| &scope.old[index]);
                entry.may_change = old.is_some();
                if !old.is_some_and(|old| old.may_change) {
                    self.guesses.insert(id, Guess::Unsure);
                }
            }
        }
        scope.new.push(entry);
        id
    }

    pub fn close(&mut self, scope: Scope) {
        let (old, new) = (&scope.old, &scope.new);
        if !matching::keeps_positions(old, new) {
            for (entry, index) in old.iter().zip(matching::align(old, new)) {
                self.moves.insert(entry.id, index.map(|index| new[index].id));
            }
        }
        self.new_scopes.insert(scope.id, scope);
    }

    /// The id that this widget most likely had in the previous frame.
    pub fn likely_old_id(&self, id: Id) -> Id {
        self.sure_old_id(id).unwrap_or(id)
    }

    /// The id that this widget had in the previous frame, if that is sure enough to give it events.
    pub fn sure_old_id(&self, id: Id) -> Option<Id> {
        match self.guesses.get(&id) {
            None => Some(id),
            Some(Guess::Moved(old)) => Some(*old),
            Some(Guess::Unsure) => None,
        }
    }

    /// The id that a widget of the previous frame has now. Its scope must have been closed.
    pub fn new_id(&self, old: Id) -> Option<Id> {
        self.moves.get(&old).copied().unwrap_or(Some(old))
    }
}

impl Scope {
    /// Marks the edge of a row, whose widgets are likely to come and go together.
    pub fn end_group(&mut self) {
        self.starts_group = true;
    }

    /// `None` if `entry`, which is about to be added, is the old widget with its id.
    fn guess(&mut self, entry: &Entry) -> Option<Guess> {
        if !self.has_changed {
            if self.old.get(self.new.len()).is_some_and(|old| old.name == entry.name) {
                return None;
            }
            self.has_changed = true;
            self.old_by_id.clear();
            self.old_by_id.extend(self.old.iter().zip(0..).map(|(old, index)| (old.id, index)));
            self.old_by_name.clear();
            matching::index_names(&self.old, &mut self.old_by_name);
        }
        if entry.kind == Kind::Inert {
            return None;
        }
        if let Some(&Some(index)) = self.old_by_name.get(&entry.name) {
            let old = self.old[index].id;
            return (old != entry.id).then_some(Guess::Moved(old));
        }
        // Widgets that share a label are told apart by what comes before them.
        let name_before = |entries: &[Entry]| entries.last().map(|entry| entry.name);
        let is_same = self.old_by_id.get(&entry.id).is_some_and(|&index| {
            self.old[index].name == entry.name
                && name_before(&self.old[..index]) == name_before(&self.new)
        });
        (!is_same).then_some(Guess::Unsure)
    }
}
