use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::{Actor, Cause, Command, Event, Gait, Refusal, Run, Tile, Tiles};
use crate::view::palette::{FLAME, INK, TEXT};
use crate::view::{ABOVE, DrawContext, Visible, center, draw_damage};

/// The number lies within its own tile, clear of the chains and of the neighbours' health.
const DAMAGE_OFFSET: Vec2 = vec2(2.5, 4.5);

/// What the previewed command would do to one creature, or to the thief.
struct Forecast {
    /// The actor, at its position before the command.
    who: Actor,
    damage: u8,
    dies: bool,
    notices: bool,
}

/// What a command would do. It is found by playing it on a copy of what the player knows.
pub struct Preview {
    pub command: Command,
    pub refusal: Option<Refusal>,
    pub health_lost: u8,
    thief_ends_at: Tile,
    newly_lit: Tiles,
    /// The tiles that the command would newly put inside a pending blast.
    pub new_blast_area: Tiles,
    forecasts: Vec<Forecast>,
    /// Who would wound the thief.
    attackers: Vec<Actor>,
    /// Where each body that would be pushed, pulled or run in a line starts and ends.
    pub slides: Vec<(Tile, Tile)>,
}

impl Preview {
    pub fn new(run: &Run, visible: &Visible, command: Command) -> Self {
        let thief = visible.thief.actor;
        let outcome = run.preview(command);
        let mut preview = Self {
            command,
            refusal: outcome.as_ref().err().copied(),
            health_lost: 0,
            thief_ends_at: thief.tile,
            newly_lit: Tiles::NONE,
            new_blast_area: Tiles::NONE,
            forecasts: Vec::new(),
            attackers: Vec::new(),
            slides: Vec::new(),
        };
        let Ok((after, events)) = outcome else { return preview };
        for who in visible.creatures.iter().map(|body| body.actor).chain([thief]) {
            let mut forecast = Forecast { who, damage: 0, dies: false, notices: false };
            let is_same = |other: Actor| other.entity == who.entity;
            for event in &events {
                match *event {
                    Event::Hurt { who, damage, .. } if is_same(who) => forecast.damage += damage,
                    Event::Died { who, .. } => forecast.dies |= is_same(who),
                    Event::Noticed { who } => forecast.notices |= is_same(who),
                    _ => {}
                }
            }
            if who == thief {
                preview.health_lost = forecast.damage;
            }
            preview.forecasts.push(forecast);
        }
        for event in &events {
            if let Event::Hurt { who, cause: Cause::Attack(by), .. } = *event
                && who.entity == thief.entity
            {
                preview.attackers.push(by);
            }
            if let Event::Moved { who, to, gait: Gait::Slide } = *event {
                match preview.slides.last_mut() {
                    Some((_, end)) if *end == who.tile => *end = to,
                    _ => preview.slides.push((who.tile, to)),
                }
            }
        }
        preview.new_blast_area =
            after.blast_area() - run.dungeon().blast_area() - after.map().walls;
        preview.thief_ends_at = after.thief().tile;
        if matches!(command, Command::Use(..) | Command::Cast(_)) {
            preview.newly_lit = after.lighting().lit - visible.lit;
        }
        preview
    }

    /// Previews a wait. Under an offer that must be answered first, it takes the last item, which
    /// is usually a rest.
    pub fn of_waiting(run: &Run, visible: &Visible) -> Self {
        let Some(offer) = run.dungeon().kit().offer.filter(|offer| !offer.can_wait) else {
            return Self::new(run, visible, Command::Wait);
        };
        let (mut answered, last) = (run.clone(), offer.items.iter().rposition(Option::is_some));
        match answered.play(Command::Take(last.unwrap_or(0) as u8)) {
            Ok(_) => Self::of_waiting(&answered, visible),
            Err(_) => Self::new(run, visible, Command::Wait),
        }
    }

    pub fn draw(&self, list: &mut DrawList, visible: &Visible, context: DrawContext<'_>) {
        let (thief, art, colors) = (visible.thief.actor, context.art, context.colors());
        list.set_layer(ABOVE);
        draw_dotted(list, art, self.newly_lit, Tiles::NONE, FLAME);
        context.with_signal_colors(list, |list| {
            for tile in self.new_blast_area.iter() {
                list.draw(Sprite::new(art.marks.blast, center(tile)).opacity(0.45));
            }
        });
        if self.thief_ends_at != thief.tile {
            let ghost = Sprite::new(art.poses(thief.kind).portrait(), center(self.thief_ends_at));
            list.draw(ghost.tint(colors.safe).opacity(0.6));
        }
        self.draw_outcome(list, thief, context, true);
    }

    /// Whether a creature's attack would come to nothing, and not only because the thief is dead.
    pub fn escapes(&self, attacker: Actor) -> bool {
        let dies = self.forecasts.iter().any(|it| it.who.kind.is_thief() && it.dies);
        !dies && self.attackers.iter().all(|it| it.entity != attacker.entity)
    }

    pub fn alerts_anyone(&self) -> bool {
        self.forecasts.iter().any(|it| it.notices)
    }

    /// Whether a creature would notice the thief.
    pub fn alerts(&self, who: Actor) -> bool {
        self.forecasts.iter().any(|it| it.who == who && it.notices)
    }

    /// Draws only what would be pushed, who would notice the thief, and whether he would die.
    pub fn draw_briefly(&self, list: &mut DrawList, visible: &Visible, context: DrawContext<'_>) {
        list.set_layer(ABOVE);
        self.draw_outcome(list, visible.thief.actor, context, false);
    }

    fn draw_outcome(
        &self,
        list: &mut DrawList,
        thief: Actor,
        context: DrawContext<'_>,
        is_whole: bool,
    ) {
        let (art, colors) = (context.art, context.colors());
        self.slides.iter().for_each(|&(from, to)| draw_arrow(list, center(from), center(to)));
        for &Forecast { who, damage, dies, notices } in
            self.forecasts.iter().filter(|it| is_whole || it.who == thief || it.notices)
        {
            let position = center(if who == thief { self.thief_ends_at } else { who.tile });
            if dies {
                let tint = if who == thief { colors.attack } else { Color::WHITE };
                list.draw(Sprite::new(art.icons.skull, position).tint(tint).opacity(0.9));
            } else if notices {
                list.draw(art.marks.alert.at(position.x - 4.5, position.y - 11.5));
            }
            // Damage stops at death, so that number would not add up.
            if is_whole && damage > 0 && !(dies && who == thief) {
                let (color, middle) =
                    (if who == thief { colors.attack } else { FLAME }, position + DAMAGE_OFFSET);
                // The plate keeps the number apart from a mark of the same colour.
                list.draw(
                    Shape::rounded_rect(Rect::from_center(middle, vec2(11.0, 7.0)), 2.0)
                        .filled(INK),
                );
                draw_damage(list, damage, color, 1.0, middle);
            }
        }
    }
}

fn draw_arrow(list: &mut DrawList, from: Vec2, to: Vec2) {
    let along = (to - from).normalize_or_zero();
    let (tail, neck, side) = (from + along * 5.0, to - along * 2.0, along.perp());
    let points = [
        tail + side,
        neck + side,
        neck + side * 3.5,
        to + along * 3.0,
        neck - side * 3.5,
        neck - side,
        tail - side,
    ];
    list.draw(Shape::polygon(&points).filled(TEXT).outlined(INK, 0.8));
}
