use std::collections::VecDeque;

use sprightly::prelude::*;

use super::BODY;
use crate::content::{content, fill};
use crate::rules::{Actor, Event, Refusal};
use crate::view::palette::{ATTACK, DIM_TEXT, FLAME, TEXT};

const LINES: usize = 9;
const LINE_PX: f32 = 11.0;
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

    pub fn record(&mut self, event: &Event, turn: u64) {
        let words = &content().strings.events;
        let is_player = |actor: Actor| actor.kind == content().bestiary.thief;
        let (template, subject, count, color) = match *event {
            Event::Attacked { who, hit: Some((victim, 1)), .. } if is_player(who) => {
                (&words.you_strike, victim, 1, TEXT)
            }
            Event::Attacked { who, hit: Some((victim, damage)), .. } if is_player(who) => {
                (&words.you_slam, victim, damage, TEXT)
            }
            Event::Attacked { who, hit: Some((victim, damage)), .. } if is_player(victim) => {
                (&words.hits_you, who, damage, ATTACK)
            }
            Event::Attacked { who, hit: Some((_, damage)), .. } => {
                (&words.hits_friend, who, damage, TEXT)
            }
            Event::Attacked { who, hit: None, .. } => (&words.misses, who, 0, DIM_TEXT),
            Event::Died { who } if !is_player(who) => (&words.dies, who, 0, FLAME),
            Event::Died { .. }
            | Event::Stepped { .. }
            | Event::Pushed { .. }
            | Event::Marked { .. } => return,
        };
        self.push(Line { template, name: subject.kind.name(), count, color, turn });
    }

    pub fn record_refusal(&mut self, refusal: Refusal, turn: u64) {
        // Leaning on a wall must not scroll the fight away.
        self.0.pop_back_if(|last| last.template == refusal.message());
        self.push(Line { template: refusal.message(), name: "", count: 0, color: DIM_TEXT, turn });
    }

    pub fn draw(&self, list: &mut DrawList, corner: Vec2, turn: u64) {
        for (row, line) in self.0.iter().enumerate() {
            let style =
                BODY.color(line.color).opacity(if line.turn == turn { 1.0 } else { OLD_OPACITY });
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
