//! The bars above and below the board, and the panel beside it.

use std::time::Duration;

use sprightly::prelude::*;

use super::log::Log;
use super::{ASIDE, BODY, BOTTOM_BAR, CAPTION, HEADING, SIDE_PANEL, TOP_BAR};
use crate::content::{content, fill};
use crate::rules::{Body, Run, Tile};
use crate::view::Art;
use crate::view::palette::{ATTACK, DIM_TEXT, FLAME, NIGHT};

const MARGIN: f32 = 8.0;
const THREAT_ROW_PX: f32 = 24.0;
const HEART_LINGER: Duration = Duration::from_millis(400);

pub(super) fn draw_top_bar(
    list: &mut DrawList,
    art: &Art,
    run: &Run,
    health_before: u8,
    since_turn: Duration,
) {
    let (strings, player, middle) = (&content().strings, run.player(), TOP_BAR.center().y + 1.0);
    for heart in 0..player.max_health() {
        let place = vec2(MARGIN + 8.5 + 10.0 * f32::from(heart), middle + 0.5);
        list.draw(Sprite::new(art.hearts[usize::from(heart < player.health)], place));
        if (player.health..health_before).contains(&heart) {
            list.draw(
                Sprite::new(art.hearts[1], place)
                    .flash(1.0)
                    .opacity(1.0 - Ease::In.apply(since_turn.div_duration_f32(HEART_LINGER))),
            );
        }
    }
    list.draw(
        Text::new(&strings.place).like(HEADING).at(SIDE_PANEL.min.x / 2.0, middle).pivot(0.5, 0.5),
    );
    list.draw(
        Text::format(format_args!("{}", fill(&strings.turn, "", run.turn())))
            .like(BODY)
            .at(SIDE_PANEL.min.x + MARGIN, middle)
            .pivot(0.0, 0.5),
    );
    list.draw(
        Text::format(format_args!("{}", fill(&strings.seed, "", run.seed())))
            .like(ASIDE)
            .size(7.0)
            .at(TOP_BAR.max.x - MARGIN - 4.0, middle)
            .pivot(1.0, 0.5),
    );
}

pub(super) fn draw_side_panel(
    list: &mut DrawList,
    art: &Art,
    run: &Run,
    creatures: &[Body],
    log: &Log,
    cursor: Option<Tile>,
) {
    let strings = &content().strings;
    let frame = Rect { max: SIDE_PANEL.max - vec2(4.0, 0.0), ..SIDE_PANEL };
    let inside = frame.grown(-MARGIN);
    list.draw(art.panel.filling(frame));
    list.draw(Text::new(&strings.threats).like(CAPTION).at(inside.min.x, inside.min.y - 1.0));
    let first_row = inside.min + vec2(0.0, 13.0);
    if creatures.is_empty() {
        list.draw(Text::new(&strings.no_threats).like(ASIDE).at(first_row.x, first_row.y));
    }
    for (index, body) in creatures.iter().enumerate() {
        let row = Rect::from_corner(
            first_row + vec2(0.0, index as f32 * THREAT_ROW_PX),
            vec2(inside.size().x, THREAT_ROW_PX - 2.0),
        );
        list.draw(row.filled(NIGHT).opacity(if cursor == Some(body.actor.tile) {
            0.9
        } else {
            0.3
        }));
        draw_threat(list, art, run, body, row);
    }
    let log_corner = vec2(inside.min.x, inside.max.y - Log::HEIGHT);
    list.draw(Rect::new(inside.min.x, log_corner.y - 18.0, inside.size().x, 1.0).filled(NIGHT));
    list.draw(Text::new(&strings.log).like(CAPTION).at(inside.min.x, log_corner.y - 13.0));
    log.draw(list, log_corner, run.turn());
}

fn draw_threat(list: &mut DrawList, art: &Art, run: &Run, body: &Body, row: Rect) {
    let (words, kind) = (&content().strings.intents, body.actor.kind);
    let (poses, pace) = (art.creature(kind), kind.line_up().pace.unwrap_or(0));
    let (intent, color) = match body.mark {
        Some(_) if run.marked_tile(body) == Some(run.player().actor.tile) => {
            (&words.aims_at_you, ATTACK)
        }
        Some(_) => (&words.aims_elsewhere, FLAME),
        None if pace > 1 => (&words.running, DIM_TEXT),
        None => (&words.closing, DIM_TEXT),
    };
    let portrait =
        if body.mark.is_some() { poses.windup } else { poses.idle.frame_at(Duration::ZERO) };
    let Vec2 { x, y } = row.min;
    list.draw(portrait.at(x + 11.0, y + 11.0));
    art.draw_pips(list, vec2(row.max.x - 10.0, y + 7.0), body.health, body.max_health());
    list.draw(Text::new(kind.name()).like(BODY).at(x + 23.0, y + 1.0));
    list.draw(
        Text::format(format_args!("{}", fill(intent, "", pace)))
            .like(BODY)
            .size(7.0)
            .color(color)
            .at(x + 23.0, y + 11.0),
    );
}

pub(super) fn draw_bottom_bar(frame: &mut Frame<'_>, art: &Art, can_read_on: bool) {
    let words = &content().strings.prompts;
    let corner = BOTTOM_BAR.min + vec2(MARGIN + 4.0, 1.0);
    for (index, key) in ["Q", "W", "E", "A", "S", "D", "Z", "X", "C"].into_iter().enumerate() {
        draw_key(frame, art, key, corner + vec2((index % 3) as f32, (index / 3) as f32) * 11.0);
    }
    let middle = BOTTOM_BAR.center().y;
    frame.draw(Text::new(&words.step).like(BODY).at(corner.x + 40.0, middle).pivot(0.0, 1.0));
    frame.draw(Text::new(&words.also).like(ASIDE).size(7.0).at(corner.x + 40.0, middle));

    let prompts = [
        ("S", &words.wait),
        ("Esc", &words.menu),
        ("F3", &words.statistics),
        ("Enter", &words.read),
    ];
    let mut x = 184.0;
    for (key, label) in &prompts[..if can_read_on { 4 } else { 3 }] {
        x += draw_key(frame, art, key, vec2(x, middle - 6.0)) + 4.0;
        let label = Text::new(label).like(BODY).at(x, middle - 0.5).pivot(0.0, 0.5);
        frame.draw(label);
        x += frame.assets().measure(label).x.ceil() + 16.0;
    }
}

/// Returns the keycap's width.
fn draw_key(frame: &mut Frame<'_>, art: &Art, name: &str, corner: Vec2) -> f32 {
    let label = Text::new(name).like(BODY).size(6.0).bold().pivot(0.5, 0.5);
    let cap = Rect::from_corner(
        corner,
        vec2((frame.assets().measure(label).x.floor() + 6.0).max(11.0), 11.0),
    );
    frame.draw(art.key.filling(cap));
    frame.draw(label.at(cap.center().x, cap.center().y - 0.5));
    cap.size().x
}
