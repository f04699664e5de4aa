//! An ordered map in one `Vec`. Unlike a `BTreeMap`, it can reserve capacity, clones in one
//! allocation and reuses its memory in `clone_from`.

use std::cmp::Ordering;
use std::iter;

/// The index of a node, or `NONE`.
type Link = u32;
const NONE: Link = Link::MAX;

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// A map this small keeps its memory, so that ordinary use does not allocate again and again.
const MIN_CAPACITY: usize = 256;

#[derive(Clone)]
struct Node<K, V> {
    key: K,
    value: V,
    children: [Link; 2],
    height: u8,
}

/// An AVL tree. Finding, inserting and removing take logarithmic time.
pub struct SortedMap<K, V> {
    /// In no order, and with no gaps, so that a clone copies only what is in use.
    nodes: Vec<Node<K, V>>,
    root: Link,
    /// The capacity that `reserve` has promised, which is never given back.
    reserved: usize,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { nodes: Vec::new(), root: NONE, reserved: 0 }
    }
}

impl<K: Clone, V: Clone> Clone for SortedMap<K, V> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), root: self.root, reserved: 0 }
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.root = source.root;
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Reserves capacity for `additional` more entries. Repeated calls add up.
    pub fn reserve(&mut self, additional: usize) {
        self.reserved = self.reserved.max(self.nodes.len()) + additional;
        self.nodes.reserve(self.reserved - self.nodes.len());
    }

    /// Returns the first entry whose key passes `test`. Every later key must pass it too.
    pub fn first_where(&self, test: impl Fn(&K) -> bool) -> Option<(&K, &V)> {
        let (mut at, mut first) = (self.root, None);
        while at != NONE {
            let node = self.node(at);
            if test(&node.key) {
                first = Some((&node.key, &node.value));
                at = node.children[LEFT];
            } else {
                at = node.children[RIGHT];
            }
        }
        first
    }

    /// Iterates in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        iter::successors(self.first_where(|_| true), |&(last, _)| {
            self.first_where(|key| key > last)
        })
    }

    /// Adds an entry. Its key must not be in the map.
    pub fn insert(&mut self, key: K, value: V) {
        assert!(self.nodes.len() < NONE as usize, "the world has too many timers");
        self.nodes.push(Node { key, value, children: [NONE; 2], height: 1 });
        self.root = self.attach(self.root, self.nodes.len() as Link - 1);
    }

    /// Removes an entry and returns its value. The key must be in the map.
    pub fn remove(&mut self, key: &K) -> V {
        let (root, removed) = self.detach(self.root, key);
        self.root = root;
        self.redirect(self.nodes.len() as Link - 1, removed);
        let node = self.nodes.swap_remove(removed as usize);

        let enough = (2 * self.nodes.len()).max(self.reserved).max(MIN_CAPACITY);
        if self.nodes.capacity() > 2 * enough {
            self.nodes.shrink_to(enough);
        }
        node.value
    }

    fn node(&self, at: Link) -> &Node<K, V> {
        count_steps!(1);
        &self.nodes[at as usize]
    }

    fn height(&self, at: Link) -> u8 {
        if at == NONE { 0 } else { self.node(at).height }
    }

    /// Which child of the node `at` leads to the node `target`.
    fn side_of(&self, at: Link, target: Link) -> usize {
        if self.node(target).key < self.node(at).key { LEFT } else { RIGHT }
    }

    /// Makes the link that leads to the node `from` lead to `to`.
    fn redirect(&mut self, from: Link, to: Link) {
        if from == to {
            return;
        }
        if self.root == from {
            self.root = to;
            return;
        }
        let mut at = self.root;
        loop {
            let side = self.side_of(at, from);
            let child = &mut self.nodes[at as usize].children[side];
            if *child == from {
                *child = to;
                return;
            }
            at = *child;
        }
    }

    /// Links the node `new` into the subtree `at`, and returns the subtree's root.
    fn attach(&mut self, at: Link, new: Link) -> Link {
        if at == NONE {
            return new;
        }
        let side = self.side_of(at, new);
        let child = self.attach(self.node(at).children[side], new);
        self.set_child(at, side, child);
        self.rebalance(at)
    }

    /// Unlinks the node with this key. Returns the subtree's root, and that node.
    fn detach(&mut self, at: Link, key: &K) -> (Link, Link) {
        let [left, right] = self.node(at).children;
        let side = match key.cmp(&self.node(at).key) {
            Ordering::Less => LEFT,
            Ordering::Greater => RIGHT,
            Ordering::Equal if right == NONE => return (left, at),
            Ordering::Equal => {
                let (right, successor) = self.detach_first(right);
                self.set_child(successor, LEFT, left);
                self.set_child(successor, RIGHT, right);
                return (self.rebalance(successor), at);
            }
        };
        let (child, detached) = self.detach([left, right][side], key);
        self.set_child(at, side, child);
        (self.rebalance(at), detached)
    }

    /// Like `detach`, for the subtree's first node.
    fn detach_first(&mut self, at: Link) -> (Link, Link) {
        let [left, right] = self.node(at).children;
        if left == NONE {
            return (right, at);
        }
        let (left, first) = self.detach_first(left);
        self.set_child(at, LEFT, left);
        (self.rebalance(at), first)
    }

    /// Replaces a child and updates the parent's height.
    fn set_child(&mut self, at: Link, side: usize, child: Link) {
        let sibling = self.node(at).children[1 - side];
        let height = 1 + self.height(child).max(self.height(sibling));
        let node = &mut self.nodes[at as usize];
        node.height = height;
        node.children[side] = child;
    }

    /// Rotates a subtree if its sides differ in height by two, and returns its root.
    fn rebalance(&mut self, at: Link) -> Link {
        let [left, right] = self.node(at).children;
        if self.height(left).abs_diff(self.height(right)) < 2 {
            return at;
        }
        let tall = if self.height(left) > self.height(right) { LEFT } else { RIGHT };
        let child = [left, right][tall];
        let grandchildren = self.node(child).children;
        if self.height(grandchildren[1 - tall]) > self.height(grandchildren[tall]) {
            let child = self.rotate(child, 1 - tall);
            self.set_child(at, tall, child);
        }
        self.rotate(at, tall)
    }

    /// Lifts the child on `side` above the node `at`, and returns that child.
    fn rotate(&mut self, at: Link, side: usize) -> Link {
        let child = self.node(at).children[side];
        self.set_child(at, side, self.node(child).children[1 - side]);
        self.set_child(child, 1 - side, at);
        child
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(0x5eed),
            failure_persistence: None,
            ..ProptestConfig::with_cases(32)
        })]

        #[test]
        fn it_agrees_with_a_btree_map_and_stays_balanced(keys in vec(any::<u8>(), 1..600)) {
            let (mut map, mut model) = (SortedMap::default(), BTreeMap::new());
            for (value, key) in keys.into_iter().enumerate() {
                if let Some(expected) = model.remove(&key) {
                    prop_assert_eq!(map.remove(&key), expected);
                } else {
                    map.insert(key, value);
                    model.insert(key, value);
                }
                prop_assert!(map.iter().eq(&model));
                for node in &map.nodes {
                    let [left, right] = node.children.map(|child| map.height(child));
                    prop_assert!(left.abs_diff(right) < 2 && node.height == 1 + left.max(right));
                }
            }
        }
    }
}
