//! Writes a playback, or a stretch of a run, as an animated GIF.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::{UVec2, uvec2};

use super::Recording;
use crate::error::Error;
use crate::image::Pixels;
use crate::runner::{Game, Headless};

/// A GIF counts time in hundredths of a second. Four of them give 25 frames a second.
const TICKS_PER_FRAME: u64 = 4;
/// How long the last picture stays before the loop starts again.
const LAST_TICKS: u64 = 100;
/// NeuQuant looks at one pixel in this many.
const SAMPLING: i32 = 10;

impl<G: Game> Headless<G> {
    /// Like [`play`](Self::play), and writes what is shown as a looping GIF, at 25 frames a second.
    ///
    /// It has the size of the recording's first window. Each frame holds only the pixels that have
    /// changed, exactly if they have no more than 255 colours.
    pub fn play_to_gif(
        &mut self,
        recording: &Recording,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        let failed = |source| Error::Write { path: path.to_owned(), source };
        let mut file = Some(BufWriter::new(File::create(path).map_err(failed)?));
        let mut writer: Option<Writer> = None;
        let (now, mut due) = (Cell::new(0), 0);
        let is_shown = |time: Duration| {
            now.set(time.as_millis() as u64 / 10 / TICKS_PER_FRAME * TICKS_PER_FRAME);
            std::mem::replace(&mut due, now.get() + 1) <= now.get()
        };
        self.play_frames(recording, is_shown, |run, is_rendered| {
            if is_rendered {
                let pixels = run.pixels()?;
                if let Some(file) = file.take() {
                    writer = Some(Writer::new(file, pixels.size()).map_err(failed)?);
                }
                writer.as_mut().map_or(Ok(()), |it| it.add(&pixels, now.get())).map_err(failed)?;
            }
            Ok(())
        })?;
        let writer = writer.ok_or_else(|| io::Error::other("the recording has no frames"));
        writer.and_then(Writer::finish).map_err(failed)
    }

    /// Runs the game at 25 frames a second until `is_done`, and writes what is shown as
    /// [`play_to_gif`](Self::play_to_gif) does. At least one frame runs.
    pub fn run_to_gif(
        &mut self,
        path: impl AsRef<Path>,
        mut is_done: impl FnMut(&G) -> bool,
    ) -> Result<(), Error> {
        let path = path.as_ref();
        let failed = |source| Error::Write { path: path.to_owned(), source };
        let file = BufWriter::new(File::create(path).map_err(failed)?);
        self.frame(Duration::ZERO)?;
        let first = self.pixels()?;
        let mut writer = Writer::new(file, first.size()).map_err(failed)?;
        writer.add(&first, 0).map_err(failed)?;
        while !is_done(self.game()) {
            self.frame(Duration::from_millis(10 * TICKS_PER_FRAME))?;
            writer.add(&self.pixels()?, writer.latest_tick + TICKS_PER_FRAME).map_err(failed)?;
        }
        writer.finish().map_err(failed)
    }
}

struct Writer {
    encoder: Encoder<BufWriter<File>>,
    size: UVec2,
    /// What the frames so far add up to. It starts transparent, so the first is written whole.
    shown: Vec<[u8; 4]>,
    /// A frame and its tick. Its length is not known until another differs from it.
    waiting: Option<(Frame<'static>, u64)>,
    latest_tick: u64,
}

impl Writer {
    fn new(file: BufWriter<File>, size: UVec2) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(file, size.x as u16, size.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![[0; 4]; size.element_product() as usize];
        Ok(Self { encoder, size, shown, waiting: None, latest_tick: 0 })
    }

    /// A picture of another size is stretched.
    fn add(&mut self, pixels: &Pixels, tick: u64) -> io::Result<()> {
        let (mut min, mut end) = (self.size, UVec2::ZERO);
        let mut changes = vec![[0; 4]; self.shown.len()];
        for (index, (shown, change)) in (0..).zip(self.shown.iter_mut().zip(&mut changes)) {
            let at = uvec2(index % self.size.x, index / self.size.x);
            let source = at * pixels.size() / self.size;
            let [r, g, b, _] = pixels.get(source.x, source.y).to_array();
            if *shown != [r, g, b, 255] {
                (*shown, *change) = ([r, g, b, 255], [r, g, b, 255]);
                (min, end) = (min.min(at), end.max(at + 1));
            }
        }
        self.latest_tick = tick;
        if end == UVec2::ZERO {
            return Ok(());
        }
        let rows = changes.chunks(self.size.x as usize).take(end.y as usize).skip(min.y as usize);
        let mut changes: Vec<_> =
            rows.flat_map(|row| &row[min.x as usize..end.x as usize]).copied().collect();
        let frame =
            Frame { left: min.x as u16, top: min.y as u16, ..indexed(&mut changes, end - min) };
        self.flush(tick)?;
        self.waiting = Some((frame, tick));
        Ok(())
    }

    fn flush(&mut self, until: u64) -> io::Result<()> {
        let Some((frame, since)) = self.waiting.take() else { return Ok(()) };
        // Browsers slow down a frame of under two ticks.
        let delay = (until - since).clamp(2, u16::MAX.into()) as u16;
        let frame = Frame { delay, dispose: DisposalMethod::Keep, ..frame };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    fn finish(mut self) -> io::Result<()> {
        self.flush(self.latest_tick + LAST_TICKS)?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

/// A frame whose transparent pixels leave the earlier ones showing.
fn indexed(changes: &mut [[u8; 4]], size: UVec2) -> Frame<'static> {
    Frame::from_rgba_speed(size.x as u16, size.y as u16, changes.as_flattened_mut(), SAMPLING)
}
