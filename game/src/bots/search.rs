//! A beam search over the real rules. It has no time limit, so it plays the same on any machine.

use std::mem;

use super::evaluate::Evaluator;
use super::{BotKind, moves};
use crate::rules::{Command, Dungeon};

/// A search keeps `width` positions at each turn, and looks `depth` turns ahead.
#[derive(Clone, Copy)]
struct Budget {
    width: usize,
    depth: usize,
}

const IN_A_FIGHT: Budget = Budget { width: 5, depth: 5 };
const WHILE_SNEAKING: Budget = Budget { width: 3, depth: 3 };
const ALONE: Budget = Budget { width: 1, depth: 2 };
/// Tools and charges are tried for this many turns ahead.
const TOOL_DEPTH: usize = 2;
/// After this many turns without progress, the bot starts to hurry.
const PATIENCE: i32 = 4;
/// The bot also hurries if it would finish fewer than this many turns before the tide.
const TIDE_MARGIN: i32 = 20;
/// With less health than this, the bot skips the third beacon.
const THIRD_BEACON_HEALTH: u8 = 6;

/// A move is whether to have the shutter open, and then the action to take.
type Move = (bool, Command);

struct Node {
    dungeon: Dungeon,
    first: Move,
    /// The sum of the values of the positions that led here, with later ones weighted more.
    score: i32,
    state_hash: u64,
}

/// The best positions at one depth. Nodes past `len` are unused, and kept to reuse their memory.
#[derive(Default)]
struct Beam {
    nodes: Vec<Node>,
    len: usize,
}

impl Beam {
    /// Keeps `node` if it is among the best. To avoid a copy, it may swap a stale one into `node`.
    fn offer(&mut self, node: &mut Node, width: usize) {
        let kept = &self.nodes[..self.len];
        let duplicate = kept.iter().position(|other| other.state_hash == node.state_hash);
        let is_full = self.len == width;
        let replaced = match duplicate {
            None if is_full => (0..self.len).min_by_key(|&index| kept[index].score),
            _ => duplicate,
        };
        match replaced {
            Some(index) if kept[index].score >= node.score => {}
            Some(index) => mem::swap(&mut self.nodes[index], node),
            None => {
                match self.nodes.get_mut(self.len) {
                    Some(spare) => mem::swap(spare, node),
                    None => self.nodes.push(Node { dungeon: node.dungeon.clone(), ..*node }),
                }
                self.len += 1;
            }
        }
    }
}

#[derive(Default)]
pub struct Planner {
    beams: [Beam; 2],
    /// The floor number, the lowest estimate of turns left on it, and the turn of that estimate.
    best_so_far: (u8, i32, u64),
}

impl Planner {
    pub fn plan(&mut self, known: Dungeon, kind: BotKind) -> Move {
        let known = known.without_events();
        let mut evaluator = Evaluator::new(&known, kind, known.health() >= THIRD_BEACON_HEALTH);
        evaluator.add_urgency(self.urgency(&known, evaluator.turns_left(&known)));
        let Budget { width, depth } = budget(&known);
        let stay = (known.is_shutter_open(), Command::Wait);
        let mut with_shutter = known.clone();
        let mut child = Node { dungeon: known, first: stay, score: 0, state_hash: 0 };
        let mut actions = Vec::new();
        let [parents, children] = &mut self.beams;
        parents.len = 0;
        parents.offer(&mut child, 1);

        for ply in 0..depth {
            children.len = 0;
            for parent in &parents.nodes[..parents.len] {
                let mut offer = |child: &mut Node, played: Move| {
                    let (value, state_hash) = evaluator.value(&child.dungeon);
                    child.first = if ply == 0 { played } else { parent.first };
                    (child.score, child.state_hash) = (parent.score / 3 + value * 3, state_hash);
                    children.offer(child, width);
                };
                if parent.dungeon.ending().is_some() {
                    child.dungeon.clone_from(&parent.dungeon);
                    offer(&mut child, stay);
                    continue;
                }
                for &is_open in moves::shutters(kind) {
                    with_shutter.clone_from(&parent.dungeon);
                    // The bot cannot see future prizes, so it takes the third, which is healing.
                    with_shutter.play(Command::Take(2)).ok();
                    if is_open != with_shutter.is_shutter_open()
                        && with_shutter.play(Command::Shutter { is_open }).is_err()
                    {
                        continue;
                    }
                    moves::list(&with_shutter, kind, ply < TOOL_DEPTH, &mut actions);
                    for &action in &actions {
                        child.dungeon.clone_from(&with_shutter);
                        child.dungeon.play(action).ok();
                        offer(&mut child, (is_open, action));
                    }
                }
            }
            mem::swap(parents, children);
        }
        let best = parents.nodes[..parents.len].iter().max_by_key(|node| node.score);
        best.map_or(stay, |node| node.first)
    }

    fn urgency(&mut self, known: &Dungeon, turns_left: i32) -> i32 {
        let (floor, fewest, since) = self.best_so_far;
        if floor != known.level().number || turns_left < fewest || known.level().is_arena {
            self.best_so_far = (known.level().number, turns_left, known.turn());
            return 0;
        }
        let spare = known.level().tide_turn as i32 - known.turn() as i32 - turns_left;
        2 * ((known.turn() - since) as i32 - PATIENCE).max(0) + (TIDE_MARGIN - spare).clamp(0, 20)
    }
}

fn budget(known: &Dungeon) -> Budget {
    let has_hazards = known.blasts().next().is_some() || !known.fire().is_empty();
    if known.creatures().any(|(.., mind)| mind.is_alert()) {
        IN_A_FIGHT
    } else if has_hazards || known.creatures().next().is_some() || !known.tide().is_empty() {
        WHILE_SNEAKING
    } else {
        ALONE
    }
}
