use std::collections::VecDeque;

use sprightly::prelude::*;

use super::BODY;
use crate::content::{content, fill};
use crate::rules::{Actor, Cause, Event, Item, Refusal, Run};
use crate::view::Board;
use crate::view::palette::{ATTACK, DIM_TEXT, FLAME, SAFE, TEXT};

const LINES: usize = 11;
const LINE_PX: f32 = 10.0;
/// For lines from before the latest turn.
const OLD_OPACITY: f32 = 0.7;

struct Line {
    template: &'static str,
    name: &'static str,
    count: u8,
    color: Color,
    turn: u64,
}

/// The latest things that happened, worded when they are shown.
#[derive(Default)]
pub(super) struct Log(VecDeque<Line>);

impl Log {
    pub const HEIGHT: f32 = LINES as f32 * LINE_PX;

    /// What happens out of sight is left out, unless it is heard.
    pub fn record(&mut self, event: &Event, run: &Run, board: &Board) {
        let (strings, thief) = (&content().strings, content().bestiary.named.thief);
        let words = &strings.events;
        let name = |who: Actor| who.kind.words().name.as_str();
        let is_seen = |who: Actor| who.kind.is_creature() && board.shows(who);
        let (template, name, count, color) = match *event {
            Event::Hurt { who, damage, cause } if who.kind == thief => {
                let is_attack = matches!(cause, Cause::Attack(_));
                let template = if is_attack { &words.hits_you } else { &words.hazard_hurts };
                (template, strings.cause(cause), damage, ATTACK)
            }
            Event::Hurt { who, damage, cause: Cause::Attack(by) } if by.kind == thief => {
                (&words.you_hit, name(who), damage, TEXT)
            }
            Event::Hurt { who, damage, .. } if is_seen(who) => {
                (&words.is_hurt, name(who), damage, TEXT)
            }
            Event::Unharmed { who } if is_seen(who) => (&words.unharmed, name(who), 0, DIM_TEXT),
            Event::Spattered { who } if who.kind == thief => (&words.spattered, "", 0, ATTACK),
            Event::Missed { who } => (&words.misses, name(who), 0, DIM_TEXT),
            Event::Died { who, .. } if is_seen(who) => (&words.dies, name(who), 0, FLAME),
            Event::Noticed { who } if is_seen(who) => (&words.notices, name(who), 0, TEXT),
            Event::Snuffed { what } if board.shown.in_sight.contains(what.tile) => {
                (&words.snuffed, name(what), 0, TEXT)
            }
            Event::Entered { who } => (&words.enters, name(who), 0, TEXT),
            Event::Cried { who } => (&words.cries, name(who), 0, ATTACK),
            Event::Used { tool } => (&words.used, &*strings.item(Item::Tool(tool)).name, 0, TEXT),
            Event::Took { item } => (&words.took, &*strings.item(item).name, 0, SAFE),
            Event::Kindling { turns_left } => (&words.kindling, "", turns_left, TEXT),
            Event::Kindled { .. } => (&words.kindled, "", 0, FLAME),
            Event::StairOpened => (&words.stair, "", 0, SAFE),
            Event::TideRose => (&words.tide, "", 0, ATTACK),
            Event::Descended if run.outcome().is_none() => {
                (&words.descended, "", run.floor(), SAFE)
            }
            _ => return,
        };
        self.push(Line { template, name, count, color, turn: run.turn() });
    }

    pub fn record_refusal(&mut self, refusal: Refusal, turn: u64) {
        // Leaning on a wall must not scroll the fight away.
        self.0.pop_back_if(|last| last.template == refusal.message());
        self.push(Line { template: refusal.message(), name: "", count: 0, color: DIM_TEXT, turn });
    }

    pub fn draw(&self, list: &mut DrawList, corner: Vec2, turn: u64) {
        for (row, line) in self.0.iter().enumerate() {
            let style = BODY.size(7.5).color(line.color).opacity(if line.turn == turn {
                1.0
            } else {
                OLD_OPACITY
            });
            let words = fill(line.template, line.name, line.count);
            list.draw(
                Text::format(format_args!("{words}"))
                    .like(style)
                    .at(corner.x, corner.y + row as f32 * LINE_PX),
            );
        }
    }

    fn push(&mut self, line: Line) {
        if self.0.len() == LINES {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }
}
