//! A beam search over the real rules. It has no time limit, so it plays the same on any machine.

use std::mem;

use super::evaluate::Evaluator;
use super::impatience::Impatience;
use super::route::Wants;
use super::stances::{Stance, UNCHANGED};
use super::{BotKind, choices, moves, stances};
use crate::rules::{Command, Dungeon, Ending};

/// A search keeps `width` positions at each turn, and looks `depth` turns ahead.
#[derive(Clone, Copy)]
struct Budget {
    width: usize,
    depth: usize,
}

/// A bot's budgets when a creature is alert, when it sees a creature or a hazard, and otherwise.
type Budgets = [Budget; 3];

const fn budget(width: usize, depth: usize) -> Budget {
    Budget { width, depth }
}

const NOVICE: Budgets = [budget(2, 1); 3];
const CAREFUL: Budgets = [budget(3, 2), budget(2, 2), budget(1, 2)];
const PLANNER: Budgets = [budget(5, 5), budget(3, 3), budget(1, 2)];
/// The planner thinks harder when it has stopped getting anywhere.
const STUCK: Budget = budget(10, 7);
/// Tools and charges are tried for this many turns ahead.
const TOOL_DEPTH: usize = 2;
/// With less health than these, the bot skips the chest, and the third beacon.
const CHEST_HEALTH: u8 = 3;
const PRIZE_HEALTH: u8 = 7;

/// A move is what to do with the light, and then the action to take.
type Move = (Stance, Command);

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
    impatience: Impatience,
}

impl Planner {
    /// If it `slips`, the bot takes its second choice, unless that would kill it.
    pub fn plan(&mut self, known: Dungeon, kind: BotKind, slips: bool) -> Move {
        let known = known.without_events();
        let wants =
            Wants { chest: known.health() >= CHEST_HEALTH, prize: known.health() >= PRIZE_HEALTH };
        self.impatience.enter(known.level().number);
        let evaluator = Evaluator::new(&known, kind, wants, self.impatience.avoided(&known));
        self.impatience.update(&known, evaluator.turns_left(&known));
        let Budget { width, depth } = budget_for(&known, kind, self.impatience.is_stuck());
        let stay = (UNCHANGED, Command::Wait);
        let (mut with_offer, mut with_stance) = (known.clone(), known.clone());
        let mut child = Node { dungeon: known, first: stay, score: 0, state_hash: 0 };
        let (mut stances, mut actions) = (Vec::new(), Vec::new());
        let [parents, children] = &mut self.beams;
        parents.len = 0;
        parents.offer(&mut child, 1);

        for ply in 0..depth {
            children.len = 0;
            for parent in &parents.nodes[..parents.len] {
                let mut offer = |child: &mut Node, played: Move| {
                    let (value, state_hash) = evaluator.value(&child.dungeon, &self.impatience);
                    child.first = if ply == 0 { played } else { parent.first };
                    (child.score, child.state_hash) = (parent.score / 3 + value * 3, state_hash);
                    children.offer(child, width);
                };
                if parent.dungeon.ending().is_some() {
                    child.dungeon.clone_from(&parent.dungeon);
                    offer(&mut child, stay);
                    continue;
                }
                with_offer.clone_from(&parent.dungeon);
                while let Some(index) = choices::best_offered(&with_offer, kind) {
                    with_offer.play(Command::Take(index)).ok();
                }
                stances::list(&with_offer, kind, &evaluator.route, &mut stances);
                for &stance in &stances {
                    with_stance.clone_from(&with_offer);
                    if stance.into_iter().flatten().any(|it| with_stance.play(it).is_err()) {
                        continue;
                    }
                    moves::list(&with_stance, kind, ply < TOOL_DEPTH, &mut actions);
                    for &action in &actions {
                        child.dungeon.clone_from(&with_stance);
                        child.dungeon.play(action).ok();
                        offer(&mut child, (stance, action));
                    }
                }
            }
            mem::swap(parents, children);
        }
        let kept = &mut parents.nodes[..parents.len];
        kept.sort_by_key(|node| node.score);
        match kept {
            // The game asks before a fatal move, so a slip never makes one.
            [.., second, _]
                if slips && !matches!(second.dungeon.ending(), Some(Ending::Died(_))) =>
            {
                second.first
            }
            [.., best] => best.first,
            [] => stay,
        }
    }
}

fn budget_for(known: &Dungeon, kind: BotKind, is_stuck: bool) -> Budget {
    let [in_a_fight, while_sneaking, alone] = match kind {
        BotKind::Novice => NOVICE,
        BotKind::Careful => CAREFUL,
        _ if is_stuck => return STUCK,
        _ => PLANNER,
    };
    let has_hazards = known.blasts().next().is_some() || !known.fire().is_empty();
    if known.creatures().any(|(.., mind)| mind.is_alert()) {
        in_a_fight
    } else if has_hazards || known.creatures().next().is_some() || !known.tide().is_empty() {
        while_sneaking
    } else {
        alone
    }
}
