//! Health, the floor, its beacons and the tide.

use std::time::Duration;

use sprightly::prelude::*;

use super::attempt::Attempt;
use super::{ASIDE, BODY, HEADING, MARGIN, SIDE_PANEL, TOP_BAR};
use crate::content::{content, fill};
use crate::view::Art;
use crate::view::palette::{ATTACK, FLAME, TEXT};

const HEART_LINGER: Duration = Duration::from_millis(400);
const TIDE_WARNING_TURNS: u64 = 20;

pub(super) fn draw(list: &mut DrawList, art: &Art, attempt: &Attempt) {
    let (words, run, dungeon) = (&content().strings.bars, attempt.run(), attempt.run().dungeon());
    let middle = TOP_BAR.center().y + 1.0;
    let mut label = |template, name, count: u64, style: Text<'_>, x, pivot| {
        let words = fill(template, name, count);
        list.draw(
            Text::format(format_args!("{words}")).like(style.at(x, middle).pivot(pivot, 0.5)),
        );
    };
    label(&words.place, content().biome_name(run.floor()), run.floor().into(), HEADING, 212.0, 0.5);
    label(&words.turn, "", run.turn(), BODY, SIDE_PANEL.min.x + MARGIN, 0.0);
    label(&words.seed, "", run.seed(), ASIDE.size(7.0), TOP_BAR.max.x - MARGIN - 4.0, 1.0);
    match dungeon.level().tide_turn.saturating_sub(dungeon.turn()) {
        0 => label(&words.tide_risen, "", 0, BODY.bold().color(ATTACK), 404.0, 0.0),
        turns => {
            let color = if turns <= TIDE_WARNING_TURNS { FLAME } else { TEXT };
            label(&words.tide_in, "", turns, BODY.color(color), 404.0, 0.0);
        }
    }
    list.draw(art.icons.tide.at(393.0, middle));
    for index in 0..dungeon.beacons().count() as u8 {
        let is_kindled = index < dungeon.progress().kindled;
        let icon = if is_kindled { art.icons.beacon_lit } else { art.icons.beacon_cold };
        list.draw(icon.at(332.0 + 16.0 * f32::from(index), middle));
    }
    draw_hearts(list, art, attempt, middle);
}

fn draw_hearts(list: &mut DrawList, art: &Art, attempt: &Attempt, middle: f32) {
    let dungeon = attempt.run().dungeon();
    let (health, icons) = (dungeon.health(), &art.icons);
    let safe = health.saturating_sub(attempt.preview.as_ref().map_or(0, |it| it.health_lost));
    let faded = Ease::In.apply(attempt.board.since_turn().div_duration_f32(HEART_LINGER));
    for heart in 0..dungeon.kit().max_health {
        let place = vec2(MARGIN + 8.5 + 10.0 * f32::from(heart), middle + 0.5);
        list.draw(Sprite::new(
            if heart < safe { icons.heart_full } else { icons.heart_empty },
            place,
        ));
        let pale = Sprite::new(icons.heart_full, place).flash(1.0);
        if (safe..health).contains(&heart) {
            list.draw(pale.opacity(0.75));
        } else if (health..attempt.health_before).contains(&heart) {
            list.draw(pale.opacity(1.0 - faded));
        }
    }
}
