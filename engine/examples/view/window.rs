//! The viewer's window: pan, zoom, clip choice and live reload.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use sprightly::prelude::*;

use crate::subject::Subject;
use crate::{Failure, Flags};

const BACKGROUND: Color = Color::hex(0x20_2028);
const PAPER: Color = Color::hex(0x3a_3a46);
const BAR_HEIGHT: f32 = 26.0;
/// How fast the keys pan, in logical pixels a second.
const PAN_SPEED: f32 = 600.0;

struct Viewer {
    path: PathBuf,
    subject: Subject,
    /// The reload count that `subject` was fetched at.
    reloads: u64,
    /// The clip to play. With `None`, every frame plays in turn.
    clip: Option<String>,
    /// The frame that is held still, if there is one.
    held: Option<usize>,
    time: Duration,
    is_paused: bool,
    center: Vec2,
    zoom: f32,
    wants_fit: bool,
    last_mouse: Option<Vec2>,
}

pub fn open(Flags { file: path, frame: held, clip, .. }: Flags) -> Result<(), Failure> {
    // Loaded first, so that a bad file is reported even where there is no display.
    let mut loaded = Assets::new();
    loaded.watch_files()?;
    let subject = Subject::load(&mut loaded, &path)?;
    subject.check_frame(&path, held.unwrap_or(0))?;
    match (&subject, &clip) {
        (Subject::Sheet(sheet), Some(name)) => _ = sheet.clip(name)?,
        (_, Some(_)) => return Err(format!("{}: it has no clips", path.display()).into()),
        _ => {}
    }
    let app = App::new(format!("{} - view", path.display()));
    let viewer = Viewer {
        path,
        subject,
        reloads: 0,
        clip,
        held,
        time: Duration::ZERO,
        is_paused: false,
        center: Vec2::ZERO,
        zoom: 1.0,
        wants_fit: true,
        last_mouse: None,
    };
    Ok(app.run(|assets| {
        *assets = loaded;
        Ok(viewer)
    })?)
}

impl Game for Viewer {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        if frame.input().pressed(Key::Escape) {
            frame.quit();
        }
        self.follow_reloads(frame.assets());
        self.choose(frame);
        self.move_camera(frame);
        self.draw(frame);
    }
}

impl Viewer {
    /// An image's handle keeps its old size, so it is fetched again.
    fn follow_reloads(&mut self, assets: &mut Assets) {
        if mem::replace(&mut self.reloads, assets.reload_count()) != self.reloads
            && let Ok(subject) = Subject::load(assets, &self.path)
        {
            self.held = self.held.filter(|&held| held < subject.count());
            self.clip
                .take_if(|name| !matches!(&subject, Subject::Sheet(new) if new.clip(name).is_ok()));
            self.subject = subject;
        }
    }

    fn playing(&self) -> Option<Clip> {
        let Subject::Sheet(sheet) = &self.subject else { return None };
        let named = self.clip.as_ref().and_then(|name| sheet.clip(name).ok());
        Some(named.unwrap_or_else(|| sheet.to_clip()))
    }

    fn frame_index(&self) -> usize {
        let shown = self.playing().map(|clip| clip.frame_at(self.time));
        let playing = self.subject.frames().iter().position(|&frame| Some(frame) == shown);
        self.held.or(playing).unwrap_or(0)
    }

    fn choose(&mut self, frame: &Frame<'_>) {
        let pressed = |key| isize::from(frame.input().pressed(key));
        let wrapped = |at: usize, step: isize, count: usize| {
            (at as isize + step).rem_euclid(count as isize) as usize
        };
        let is_world = matches!(self.subject, Subject::World(_));
        if frame.input().pressed(Key::Space) {
            let end = self.playing().and_then(|clip| clip.duration());
            if self.held.take_if(|_| !is_world).is_some() || end.is_some_and(|end| self.time >= end)
            {
                (self.time, self.is_paused) = (Duration::ZERO, false);
            } else {
                self.is_paused = !self.is_paused;
            }
        }
        if !self.is_paused {
            self.time += frame.delta();
        }
        if let step @ (-1 | 1) = pressed(Key::ArrowRight) - pressed(Key::ArrowLeft)
            && self.subject.count() > 1
        {
            self.held = Some(wrapped(self.frame_index(), step, self.subject.count()));
            self.wants_fit = is_world;
        }
        let Subject::Sheet(sheet) = &self.subject else { return };
        if let step @ (-1 | 1) = pressed(Key::ArrowDown) - pressed(Key::ArrowUp) {
            let choices: Vec<_> = [None].into_iter().chain(sheet.clip_names().map(Some)).collect();
            let at = choices.iter().position(|name| *name == self.clip.as_deref()).unwrap_or(0);
            self.clip = choices[wrapped(at, step, choices.len())].map(str::to_owned);
            (self.held, self.time, self.is_paused) = (None, Duration::ZERO, false);
        }
    }

    fn move_camera(&mut self, frame: &Frame<'_>) {
        let (input, screen, mouse) = (frame.input(), frame.screen(), frame.mouse());
        if mem::take(&mut self.wants_fit) || input.pressed(Key::Digit0) {
            let bounds = self.subject.bounds(self.frame_index());
            let room = (screen.size() - 3.0 * BAR_HEIGHT).max(Vec2::ONE);
            let fit = (room / bounds.size()).min_element();
            (self.center, self.zoom) = (bounds.center(), if fit < 1.0 { fit } else { fit.floor() });
        }
        let axis = |less, more| f32::from(input.held(more)) - f32::from(input.held(less));
        let mut pan = vec2(axis(Key::A, Key::D), axis(Key::W, Key::S))
            * PAN_SPEED
            * frame.delta().as_secs_f32();
        let is_dragging = input.held(MouseButton::Left) || input.held(MouseButton::Middle);
        if let Some((last, now)) = self.last_mouse.zip(mouse).filter(|_| is_dragging) {
            pan += last - now;
        }
        self.last_mouse = mouse.filter(|_| is_dragging);
        self.center += pan / self.zoom;

        let typed = |letter| match letter {
            '+' | '=' => 1.0,
            '-' => -1.0,
            _ => 0.0,
        };
        let notches = input.wheel().y + input.typed().map(typed).sum::<f32>();
        let zoom = (self.zoom * (notches / 2.0).exp2()).clamp(1.0 / 256.0, 256.0);
        // Zoom about the mouse, so that the point under it stays there.
        let from_center = mouse.map_or(Vec2::ZERO, |mouse| mouse - screen.center());
        self.center += from_center / self.zoom - from_center / zoom;
        self.zoom = zoom;
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        frame.set_background(BACKGROUND);
        frame.set_camera(Camera::centered_on(self.center).zoom(self.zoom));
        let index = self.frame_index();
        let bounds = self.subject.bounds(index);
        let Vec2 { x: width, y: height } = bounds.size();
        let mut status = format!("{width}x{height}    {:.0}%", self.zoom * 100.0);
        if let Subject::World(world) = &self.subject {
            frame.draw_list().set_time(self.time);
            if let Some(map) = world.maps().get(index) {
                draw_level(frame, world, map);
                let (layers, objects) = (map.layers().len(), map.objects().count());
                status += &format!("    {layers} layers    {objects} objects");
                if let last @ 1.. = world.maps().len() - 1 {
                    status +=
                        &format!("    {}: level {index} of 0-{last} (Left, Right)", map.name());
                }
            }
        } else {
            frame.draw(bounds.filled(PAPER));
            frame.draw(self.subject.frames()[index].filling(bounds));
        }
        if let Subject::Sheet(sheet) = &self.subject {
            let (last, clip) =
                (sheet.frames().len() - 1, self.clip.as_deref().unwrap_or("all frames"));
            status += &format!("    {clip} (Up, Down)    frame {index} of 0-{last} (Left, Right)");
        }
        if self.is_paused || (self.held.is_some() && !self.subject.frames().is_empty()) {
            status += "    paused (Space)";
        }

        let screen = frame.screen();
        let bar = Rect { min: vec2(0.0, screen.max.y - BAR_HEIGHT), ..screen };
        frame.set_camera(Camera::SCREEN);
        frame.draw(bar.filled(Color::BLACK.faded(0.8)));
        frame.draw(Text::new(&status).size(14.0).pivot(0.0, 0.5).at(8.0, bar.center().y));
    }
}

/// Draws a level among the others of its world and depth, which are dimmed.
fn draw_level(frame: &mut Frame<'_>, world: &MapWorld, chosen: &TileMap) {
    let visible = frame.viewport().visible_world(frame.camera());
    let place = |map: &TileMap| (map.world_name().to_owned(), map.depth());
    let others = world.maps().iter().filter(|&map| map != chosen && place(map) == place(chosen));
    for map in others.filter(|map| map.bounds().overlaps(visible)).chain([chosen]) {
        frame.draw(map.bounds().filled(map.background().unwrap_or(PAPER)));
        frame.draw(map);
        if map != chosen {
            frame.draw(map.bounds().filled(BACKGROUND.faded(0.6)));
        }
    }
}
