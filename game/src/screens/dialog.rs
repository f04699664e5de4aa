use std::time::Duration;

use sprightly::prelude::*;

use super::{BODY, MAP, SCREEN};
use crate::content::{content, fill};
use crate::rules::{Cause, Outcome, Run};
use crate::view::Art;
use crate::view::palette::{ATTACK, DIM_TEXT, FLAME, INK, SAFE};

const FADE_IN: Duration = Duration::from_millis(150);
/// Lets the last blow be seen before the verdict covers it.
const VERDICT_DELAY: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Welcome,
    Pause,
    Verdict,
}

/// A box standing alone over the dimmed board.
pub(super) struct Dialog {
    pub topic: Topic,
    text_box: TextBox,
    fade: Track<f32>,
    age: Duration,
}

impl Dialog {
    pub fn welcome(assets: &mut Assets, art: &Art) -> Self {
        let strings = &content().strings;
        Self::new(
            assets,
            art,
            Topic::Welcome,
            (&strings.title, FLAME),
            &strings.dialogs.welcome,
            &strings.dialogs.begin,
        )
    }

    pub fn pause(assets: &mut Assets, art: &Art) -> Self {
        let words = &content().strings.dialogs;
        Self::new(assets, art, Topic::Pause, (&words.paused, FLAME), &words.choices, "")
    }

    pub fn verdict(assets: &mut Assets, art: &Art, outcome: Outcome, run: &Run) -> Self {
        let words = &content().strings.dialogs;
        let (heading, detail) = match outcome {
            Outcome::Won => ((words.won.as_str(), SAFE), fill(&words.won_detail, "", run.turn())),
            Outcome::Lost(cause) => {
                let is_attack = matches!(cause, Cause::Attack(_));
                let detail = if is_attack { &words.lost_detail } else { &words.lost_to_hazard };
                let killer = content().strings.cause(cause);
                ((words.lost.as_str(), ATTACK), fill(detail, killer, u64::from(run.floor())))
            }
        };
        Self::new(assets, art, Topic::Verdict, heading, &detail.to_string(), &words.again)
    }

    fn new(
        assets: &mut Assets,
        art: &Art,
        topic: Topic,
        (heading, color): (&str, Color),
        body: &str,
        prompt: &str,
    ) -> Self {
        let spans = [
            Span::new(heading).color(color).bold(),
            Span::new("\n"),
            Span::new(body),
            Span::new("\n"),
            Span::new(prompt).color(DIM_TEXT),
        ];
        let style =
            BoxStyle::new(art.panel).padding(Borders { left: 16, top: 10, right: 16, bottom: 12 });
        let text = Text::spans(&spans)
            .like(BODY)
            .size(11.0)
            .line_height(1.5)
            .wrap(300.0)
            .align(Align::Center);
        let delay = if topic == Topic::Verdict { VERDICT_DELAY } else { Duration::ZERO };
        Self {
            topic,
            text_box: TextBox::new(assets, style, text),
            fade: Track::new(0.0).hold(delay).to(1.0, FADE_IN, Ease::Out),
            age: Duration::ZERO,
        }
    }

    pub fn advance(&mut self, delta: Duration) {
        self.age += delta;
    }

    pub fn is_shown(&self) -> bool {
        self.fade.value_at(self.age) == 1.0
    }

    pub fn draw(&self, list: &mut DrawList) {
        let opacity = self.fade.value_at(self.age);
        let corner = (MAP.center() - self.text_box.size() / 2.0).round().max(SCREEN.min);
        list.draw(MAP.filled(INK).opacity(0.55 * opacity));
        list.draw(self.text_box.at(corner.x, corner.y).opacity(opacity));
    }
}
