//! The text stage: glyphon's atlas, and a glyphon renderer for each batch of text in each list.

use foldhash::HashSet;
use glam::{UVec2, Vec2, vec2};
use glyphon::{ColorMode, PrepareError, TextArea, TextAtlas, TextBounds, TextRenderer};

use crate::draw::text_layout::{MAX_RUN_PX, PlacedRun};
use crate::gpu::encoder::FrameEncoder;
use crate::math::{Color, Rect, Viewport};
use crate::text::fonts::Fonts;
use crate::text::shaped::glyph_color;
use crate::text::system::TextSystem;

/// The size of one glyph quad in glyphon's vertex buffer.
const GLYPH_BYTES: usize = 28;
/// glyphon's atlas is trimmed after this many uploads have changed some text. A trim lets it evict
/// any glyph, so every batch must then be prepared again, even an unchanged one.
const CHANGES_BETWEEN_TRIMS: u32 = 64;
/// It is also trimmed once the glyphs uploaded take this much, plus four times those in view.
const BYTES_BETWEEN_TRIMS: usize = 4 << 20;
/// The atlas never shrinks, so it is replaced after this many uploads in a row that need under an
/// eighth of the most that any has.
const UPLOADS_BEFORE_SHRINKING: u32 = 300;
/// How many batches are kept for reuse in a frame that needs fewer.
const SPARE_BATCHES: usize = 16;
/// glyphon keeps blank glyphs until its atlas fills, so the atlas is replaced past this many sizes.
const MAX_SIZES: usize = 1024;
/// glyphon rasterises a glyph for each quarter of a pixel across.
const SUBPIXEL_OFFSETS: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

type DeviceAndQueue<'a> = (&'a wgpu::Device, &'a wgpu::Queue);

struct TextBatch {
    renderer: TextRenderer,
    /// The runs that are in its vertex buffer. While this is empty, the batch must not be drawn.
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
    changes_since_trim: u32,
    bytes_since_trim: usize,
    /// How many texts have been primed, and at what scale. `None` if this stage never primes.
    primed: Option<(usize, f32)>,
}

struct Glyphs {
    atlas: TextAtlas,
    sizes_px: HashSet<u32>,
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
        Self { cache, format, glyphs, lists, changes_since_trim: 0, bytes_since_trim: 0, primed }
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
        let is_due = self.changes_since_trim >= CHANGES_BETWEEN_TRIMS
            || self.bytes_since_trim > BYTES_BETWEEN_TRIMS + 4 * bytes;
        if may_trim && (is_resized || is_wasteful || is_due) {
            if is_wasteful {
                self.glyphs = Glyphs::new(gpu, &self.cache, self.format);
            }
            self.trim();
            // The trim made primed glyphs evictable too, so prime them again.
            self.primed = self.primed.map(|(_, scale)| (0, scale));
        }
        self.prime(gpu, text, viewport.scale());
        let mut uploaded = self.upload_batches(gpu, list_index, text, batches.clone());
        if uploaded.is_err() && may_trim {
            self.trim();
            uploaded = self.upload_batches(gpu, list_index, text, batches);
        }
        encoder.stats.upload_bytes += uploaded?;
        Ok(())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, list_index: usize, batch_index: usize) {
        let ListText { viewport, batches } = &self.lists[list_index];
        if let Some(batch) = batches.get(batch_index).filter(|batch| !batch.prepared.is_empty())
            && let Err(cause) = batch.renderer.render(&self.glyphs.atlas, viewport, pass)
        {
            log::warn!("text was not drawn: {cause}");
        }
    }

    fn trim(&mut self) {
        self.glyphs.atlas.trim();
        (self.changes_since_trim, self.bytes_since_trim) = (0, 0);
        self.lists.iter_mut().for_each(ListText::invalidate);
    }

    /// Returns how many bytes it uploaded.
    fn upload_batches<'a>(
        &mut self,
        gpu: DeviceAndQueue<'_>,
        list_index: usize,
        text: &mut TextSystem,
        contents: impl Iterator<Item = &'a [PlacedRun]>,
    ) -> Result<usize, PrepareError> {
        let ListText { viewport, batches } = &mut self.lists[list_index];
        let (mut glyphs, mut count) = (0, 0);
        for (batch_index, runs) in contents.enumerate() {
            count += 1;
            if batch_index == batches.len() {
                let renderer = self.glyphs.renderer(gpu.0);
                batches.push(TextBatch { renderer, prepared: Vec::new() });
            }
            let batch = &mut batches[batch_index];
            if batch.prepared == runs {
                continue;
            }
            batch.prepared.clear();
            if let Err(cause) = self.glyphs.prepare(gpu, &mut batch.renderer, viewport, text, runs)
            {
                // The later batches still hold an earlier frame's text, so hide them too.
                batches[batch_index..].iter_mut().for_each(|batch| batch.prepared.clear());
                return Err(cause);
            }
            batch.prepared.extend(runs);
            self.bytes_since_trim += bitmap_bytes(text, runs);
            glyphs += runs.iter().map(|run| text.cache.get(run.shaped).glyph_count).sum::<usize>();
        }
        batches.truncate(2 * count + SPARE_BATCHES);
        self.changes_since_trim += u32::from(glyphs > 0);
        Ok(glyphs * GLYPH_BYTES)
    }

    fn prime(&mut self, gpu: DeviceAndQueue<'_>, text: &mut TextSystem, scale: f32) {
        let Some(primed) = &mut self.primed else { return };
        let first = if primed.1 == scale { primed.0 } else { 0 };
        *primed = (text.to_prime.len(), scale);
        let mut runs = Vec::new();
        for index in first..text.to_prime.len() {
            let (input, _) = text.to_prime.get(index);
            if input.options.size * scale <= MAX_RUN_PX
                && let Some(shaped) = text.cache.shape(&mut text.fonts, input)
                && !text.cache.get(shaped).needs_sprites
            {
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
        self.batches.iter_mut().for_each(|batch| batch.prepared.clear());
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
