//! The text stage: glyphon's atlas, and a glyphon renderer for each batch of text in each list.

use foldhash::HashSet;
use glam::{UVec2, Vec2, vec2};
use glyphon::{ColorMode, PrepareError, TextArea, TextAtlas, TextBounds, TextRenderer, fontdb};

use crate::draw::text_layout::{MAX_RUN_PX, PlacedRun};
use crate::gpu::encoder::FrameEncoder;
use crate::math::{Color, Rect, Viewport};
use crate::text::fonts::Fonts;
use crate::text::shaped::glyph_color;
use crate::text::system::TextSystem;

/// The size of one glyph quad in glyphon's vertex buffer.
const GLYPH_BYTES: usize = 28;
/// glyphon's atlas is trimmed once its new glyphs take this much, plus twice what was in use after
/// the last trim. A trim lets it evict any glyph, so every batch must then be prepared again.
const BYTES_BETWEEN_TRIMS: usize = 4 << 20;
/// glyphon uploads all of a renderer's text if any changes. So once a batch has changed only in
/// part, it is split among renderers with this many runs each.
const RUNS_PER_PART: usize = 32;
/// The parts are joined again after this many frames with no such change.
const FRAMES_SPLIT: u32 = 300;
/// The atlas never shrinks, so it is replaced after this many uploads in a row that need under an
/// eighth of the most that any has.
const UPLOADS_BEFORE_SHRINKING: u32 = 300;
/// How many batches are kept for reuse in a frame that needs fewer.
const SPARE_BATCHES: usize = 16;
/// glyphon keeps blank glyphs until its atlas fills, so the atlas is replaced past this many sizes.
const MAX_SIZES: usize = 1024;
/// glyphon's atlas has room for about 10,000 rasters however large it grows, and each primed glyph
/// takes four.
const MAX_PRIMED_GLYPHS: usize = 1500;
/// glyphon rasterises a glyph for each quarter of a pixel across.
const SUBPIXEL_OFFSETS: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

type DeviceAndQueue<'a> = (&'a wgpu::Device, &'a wgpu::Queue);

#[derive(Default)]
struct TextBatch {
    parts: Vec<BatchPart>,
    split_frames_left: u32,
}

/// One draw call.
struct BatchPart {
    renderer: TextRenderer,
    /// The runs that are in its vertex buffer. While this is empty, the part must not be drawn.
    prepared: Vec<PlacedRun>,
}

/// The text of one draw list.
struct ListText {
    viewport: glyphon::Viewport,
    batches: Vec<TextBatch>,
}

pub(crate) struct TextStage {
    cache: glyphon::Cache,
    format: wgpu::TextureFormat,
    glyphs: Glyphs,
    lists: Vec<ListText>,
    /// What the glyphs took once the first list after the last trim was prepared.
    bytes_after_trim: Option<usize>,
    /// How many texts have been primed, and at what scale. `None` if this stage never primes.
    primed: Option<(usize, f32)>,
}

struct Glyphs {
    atlas: TextAtlas,
    sizes_px: HashSet<u32>,
    /// The font, id and size of each glyph that was prepared since the last trim, and their bytes.
    in_use: HashSet<(fontdb::ID, u16, u32)>,
    bytes_in_use: usize,
    /// The most that the glyphs of one list have taken, and for how long they have taken far less.
    peak_bytes: usize,
    small_uploads: u32,
}

impl TextStage {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        primes_glyphs: bool,
    ) -> Self {
        let cache = glyphon::Cache::new(device);
        let glyphs = Glyphs::new((device, queue), &cache, format);
        let primed = primes_glyphs.then_some((0, 0.0));
        let lists = Vec::new();
        Self { cache, format, glyphs, lists, bytes_after_trim: None, primed }
    }

    /// Uploads those of a list's batches that have changed. `list_index` counts this stage's
    /// lists in a frame from zero. On an error, some batches are left undrawn.
    pub fn upload<'a>(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        list_index: usize,
        text: &mut TextSystem,
        batches: impl Iterator<Item = &'a [PlacedRun]> + Clone,
        viewport: &Viewport,
    ) -> Result<(), PrepareError> {
        let gpu = (encoder.device, encoder.queue);
        while self.lists.len() <= list_index {
            let viewport = glyphon::Viewport::new(gpu.0, &self.cache);
            self.lists.push(ListText { viewport, batches: Vec::new() });
        }
        let UVec2 { x: width, y: height } = viewport.window_size();
        let resolution = glyphon::Resolution { width, height };
        let is_resized = self.lists[list_index].viewport.resolution() != resolution;
        if is_resized {
            self.lists[list_index].viewport.update(gpu.1, resolution);
            self.lists[list_index].invalidate();
        }
        // Trim only before a frame's first list, or glyphs of the earlier lists could be evicted.
        let may_trim = list_index == 0;
        let bytes = batches.clone().map(|runs| bitmap_bytes(text, runs)).sum();
        let is_wasteful = self.glyphs.is_wasteful(bytes);
        let limit = self.bytes_after_trim.map(|after| BYTES_BETWEEN_TRIMS + 2 * after);
        let is_due = limit.is_some_and(|limit| self.glyphs.bytes_in_use > limit);
        if may_trim && (is_resized || is_wasteful || is_due) {
            if is_wasteful {
                self.glyphs = Glyphs::new(gpu, &self.cache, self.format);
            }
            self.trim();
            // The trim made primed glyphs evictable too, so prime them again.
            self.primed = self.primed.map(|(_, scale)| (0, scale));
        }
        // A window that is being dragged may have a new scale in every frame, so that waits.
        if !is_resized || self.primed.is_some_and(|(_, scale)| scale == 0.0) {
            self.prime(gpu, text, viewport.scale());
        }
        let mut uploaded = self.upload_batches(gpu, list_index, text, batches.clone());
        if uploaded.is_err() && may_trim {
            self.trim();
            uploaded = self.upload_batches(gpu, list_index, text, batches);
        }
        self.bytes_after_trim.get_or_insert(self.glyphs.bytes_in_use);
        let (bytes, extra_calls) = uploaded?;
        encoder.stats.upload_bytes += bytes;
        encoder.stats.draw_calls += extra_calls;
        Ok(())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, list_index: usize, batch_index: usize) {
        let ListText { viewport, batches } = &self.lists[list_index];
        let parts = batches.get(batch_index).into_iter().flat_map(|batch| &batch.parts);
        for part in parts.filter(|part| !part.prepared.is_empty()) {
            if let Err(cause) = part.renderer.render(&self.glyphs.atlas, viewport, pass) {
                log::warn!("text was not drawn: {cause}");
            }
        }
    }

    fn trim(&mut self) {
        self.glyphs.atlas.trim();
        self.glyphs.in_use.clear();
        (self.glyphs.bytes_in_use, self.bytes_after_trim) = (0, None);
        self.lists.iter_mut().for_each(ListText::invalidate);
    }

    /// Returns how many bytes it uploaded, and how many draw calls split batches have added.
    fn upload_batches<'a>(
        &mut self,
        gpu: DeviceAndQueue<'_>,
        list_index: usize,
        text: &mut TextSystem,
        contents: impl Iterator<Item = &'a [PlacedRun]>,
    ) -> Result<(usize, usize), PrepareError> {
        let ListText { viewport, batches } = &mut self.lists[list_index];
        let (mut glyphs, mut count, mut extra_calls) = (0, 0, 0);
        for (batch_index, runs) in contents.enumerate() {
            count += 1;
            batches.resize_with(batches.len().max(count), TextBatch::default);
            let batch = &mut batches[batch_index];
            let parts = runs.chunks(batch.part_length(runs));
            let new_part =
                || BatchPart { renderer: self.glyphs.renderer(gpu.0), prepared: Vec::new() };
            batch.parts.resize_with(parts.len(), new_part);
            extra_calls += parts.len().saturating_sub(1);
            for (part, runs) in
                batch.parts.iter_mut().zip(parts).filter(|(it, runs)| it.prepared != *runs)
            {
                part.prepared.clear();
                if let Err(cause) =
                    self.glyphs.prepare(gpu, &mut part.renderer, viewport, text, runs)
                {
                    // The later parts still hold an earlier frame's text, so hide them too.
                    batches[batch_index..].iter_mut().for_each(TextBatch::invalidate);
                    return Err(cause);
                }
                part.prepared.extend(runs);
                glyphs +=
                    runs.iter().map(|run| text.cache.get(run.shaped).glyph_count).sum::<usize>();
            }
        }
        batches.truncate(2 * count + SPARE_BATCHES);
        Ok((glyphs * GLYPH_BYTES, extra_calls))
    }

    fn prime(&mut self, gpu: DeviceAndQueue<'_>, text: &mut TextSystem, scale: f32) {
        let Some(primed) = &mut self.primed else { return };
        let first = if primed.1 == scale { primed.0 } else { 0 };
        *primed = (text.to_prime.len(), scale);
        let (mut runs, mut glyphs) = (Vec::new(), 0);
        for index in (first..text.to_prime.len()).rev() {
            let (input, _) = text.to_prime.get(index);
            if input.options.size * scale <= MAX_RUN_PX
                && let Some(shaped) = text.cache.shape(&mut text.fonts, input)
                && !text.cache.get(shaped).needs_sprites
            {
                glyphs += text.cache.get(shaped).glyph_count;
                if glyphs > MAX_PRIMED_GLYPHS {
                    break;
                }
                // A clip of zero width makes glyphon rasterise every line, but emit no quads.
                let clip_px = Rect { min: vec2(0.0, -1e9), max: vec2(0.0, 1e9) };
                runs.extend(SUBPIXEL_OFFSETS.map(|x| PlacedRun {
                    shaped,
                    corner_px: Vec2::X * x,
                    scale,
                    clip_px,
                    color: Color::WHITE,
                }));
            }
        }
        if !runs.is_empty() {
            let (mut renderer, viewport) = (self.glyphs.renderer(gpu.0), &self.lists[0].viewport);
            if let Err(cause) = self.glyphs.prepare(gpu, &mut renderer, viewport, text, &runs) {
                log::warn!("not every primed glyph fits: {cause}");
            }
        }
    }
}

impl ListText {
    fn invalidate(&mut self) {
        self.batches.iter_mut().for_each(TextBatch::invalidate);
    }
}

impl TextBatch {
    fn invalidate(&mut self) {
        self.parts.iter_mut().for_each(|part| part.prepared.clear());
    }

    /// How many of `runs` go in each part.
    fn part_length(&mut self, runs: &[PlacedRun]) -> usize {
        if runs.len() <= 2 * RUNS_PER_PART {
            return runs.len().max(1);
        }
        let prepared = self.parts.iter().flat_map(|part| &part.prepared);
        let same = prepared.zip(runs).filter(|(old, new)| old == new).count();
        self.split_frames_left = if (runs.len() / 2..runs.len()).contains(&same) {
            FRAMES_SPLIT
        } else {
            self.split_frames_left.saturating_sub(1)
        };
        if self.split_frames_left > 0 { RUNS_PER_PART } else { runs.len() }
    }
}

impl Glyphs {
    fn new(
        (device, queue): DeviceAndQueue<'_>,
        cache: &glyphon::Cache,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            atlas: TextAtlas::with_color_mode(device, queue, cache, format, ColorMode::Web),
            sizes_px: HashSet::default(),
            in_use: HashSet::default(),
            bytes_in_use: 0,
            peak_bytes: 0,
            small_uploads: 0,
        }
    }

    /// Notes how much a list needs, and returns whether the atlas should be replaced.
    fn is_wasteful(&mut self, bytes: usize) -> bool {
        self.peak_bytes = self.peak_bytes.max(bytes);
        let is_small = self.peak_bytes > BYTES_BETWEEN_TRIMS / 4 && bytes < self.peak_bytes / 8;
        self.small_uploads = if is_small { self.small_uploads + 1 } else { 0 };
        self.small_uploads > UPLOADS_BEFORE_SHRINKING || self.sizes_px.len() > MAX_SIZES
    }

    fn renderer(&mut self, device: &wgpu::Device) -> TextRenderer {
        TextRenderer::new(&mut self.atlas, device, Default::default(), None)
    }

    fn prepare(
        &mut self,
        (device, queue): DeviceAndQueue<'_>,
        renderer: &mut TextRenderer,
        viewport: &glyphon::Viewport,
        TextSystem { cache, fonts, .. }: &mut TextSystem,
        runs: &[PlacedRun],
    ) -> Result<(), PrepareError> {
        let areas = runs.iter().map(|run| {
            let (min, max) = (run.clip_px.min.as_ivec2(), run.clip_px.max.as_ivec2());
            let buffer = &cache.get(run.shaped).buffer;
            self.sizes_px.insert((buffer.metrics().font_size * run.scale).to_bits());
            self.bytes_in_use += note_glyphs(&mut self.in_use, buffer, run);
            TextArea {
                buffer,
                left: run.corner_px.x,
                top: run.corner_px.y,
                scale: run.scale,
                bounds: TextBounds { left: min.x, top: min.y, right: max.x, bottom: max.y },
                default_color: glyph_color(run.color),
                custom_glyphs: &[],
            }
        });
        let Fonts { system, rasterizer, .. } = fonts;
        renderer.prepare(device, queue, system, &mut self.atlas, viewport, areas, rasterizer)
    }
}

/// Adds the glyphs of a run's visible lines to `known`. Returns about what the new ones take.
fn note_glyphs(
    known: &mut HashSet<(fontdb::ID, u16, u32)>,
    buffer: &glyphon::Buffer,
    run: &PlacedRun,
) -> usize {
    let size_px = buffer.metrics().font_size * run.scale;
    let shown = run.clip_px.moved(-run.corner_px).scaled(run.scale.recip());
    let lines = buffer.layout_runs().skip_while(|it| it.line_top + it.line_height < shown.min.y);
    let glyphs = lines.take_while(|it| it.line_top <= shown.max.y).flat_map(|it| it.glyphs);
    let new = glyphs.filter(|it| known.insert((it.font_id, it.glyph_id, size_px.to_bits())));
    new.count() * SUBPIXEL_OFFSETS.len() * (size_px * size_px / 2.0).ceil() as usize
}

/// About the most that the runs' glyphs take in the atlas, which glyphon does not report.
fn bitmap_bytes(text: &TextSystem, runs: &[PlacedRun]) -> usize {
    let bytes = |run: &PlacedRun| {
        let shaped = text.cache.get(run.shaped);
        let size_px = shaped.buffer.metrics().font_size * run.scale;
        let all = shaped.glyph_count as f32 * size_px * size_px / 2.0;
        all.min(run.clip_px.size().element_product()) as usize
    };
    runs.iter().map(bytes).sum()
}
