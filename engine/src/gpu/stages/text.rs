//! The text stage: glyphon's atlas, and one of its renderers for each text step of each plan.

use foldhash::HashSet;
use glam::{UVec2, Vec2, vec2};
use glyphon::{ColorMode, PrepareError, TextArea, TextAtlas, TextBounds, TextRenderer};

use crate::assets::Assets;
use crate::draw::plan::{Batch, Plan};
use crate::draw::text_layout::{MAX_TEXT_PX, PlacedRun, TextLayout};
use crate::math::{Color, Rect, Viewport};
use crate::text::custom_glyphs::CustomGlyphs;
use crate::text::shaped::{Shaped, glyph_color};

/// The size of glyphon's instance.
const GLYPH_BYTES: usize = 28;
/// Glyphs stay pinned in the atlas, which lets unchanged steps skip all work, until this many
/// frames have changed some text. Then all are released and the ones in use are pinned again.
const CHANGES_BETWEEN_TRIMS: u32 = 64;
/// glyphon never forgets a blank glyph, so its atlas is replaced after this many font sizes.
const MAX_SIZES: usize = 1024;
/// glyphon rasterises a glyph for each quarter of a pixel across.
const SUBPIXEL_OFFSETS: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

type Gpu<'a> = (&'a wgpu::Device, &'a wgpu::Queue);

struct TextBatch {
    renderer: TextRenderer,
    /// What its vertex buffer holds. While this is empty, it must not be drawn.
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
    /// How many of the assets' primers have been rasterised, and at what scale, if it primes.
    primed: Option<(usize, f32)>,
}

struct Glyphs {
    atlas: TextAtlas,
    stamps: CustomGlyphs,
    sizes_px: HashSet<u32>,
    /// The stamps of the areas being prepared, and where each area's end.
    placed: Vec<glyphon::CustomGlyph>,
    ends: Vec<usize>,
    no_text: Shaped,
}

impl TextStage {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: wgpu::TextureFormat,
        primes: bool,
    ) -> Self {
        let cache = glyphon::Cache::new(device);
        let glyphs = Glyphs::new((device, queue), &cache, format);
        let primed = primes.then_some((0, 0.0));
        Self { cache, format, glyphs, lists: Vec::new(), changes_since_trim: 0, primed }
    }

    /// Uploads the text steps that have changed, and returns how many bytes that was.
    /// `list_index` counts the lists of a frame from zero.
    pub fn prepare(
        &mut self,
        gpu: Gpu<'_>,
        list_index: usize,
        assets: &mut Assets,
        plan: &Plan,
        layout: &TextLayout,
        viewport: &Viewport,
    ) -> Result<usize, PrepareError> {
        while self.lists.len() <= list_index {
            let viewport = glyphon::Viewport::new(gpu.0, &self.cache);
            self.lists.push(ListText { viewport, batches: Vec::new() });
        }
        let UVec2 { x: width, y: height } = viewport.window_size();
        let resolution = glyphon::Resolution { width, height };
        let is_resized = self.lists[list_index].viewport.resolution() != resolution;
        if is_resized {
            self.lists[list_index].viewport.update(gpu.1, resolution);
            self.lists[list_index].forget();
        }
        // Releasing glyphs any later would take them from the pages already prepared.
        let may_trim = list_index == 0;
        let is_full = self.glyphs.stamps.is_full() || self.glyphs.sizes_px.len() > MAX_SIZES;
        if may_trim && (is_resized || is_full || self.changes_since_trim >= CHANGES_BETWEEN_TRIMS) {
            if is_full {
                self.glyphs = Glyphs::new(gpu, &self.cache, self.format);
            }
            self.trim();
            // Primed glyphs were released with the rest, and would be evicted before the atlas grew.
            self.primed = self.primed.map(|(_, scale)| (0, scale));
        }
        self.prime(gpu, assets, viewport.scale());
        let outcome = self.prepare_steps(gpu, list_index, assets, plan, layout);
        if outcome.is_err() && may_trim {
            self.trim();
            return self.prepare_steps(gpu, list_index, assets, plan, layout);
        }
        outcome
    }

    /// Draws a page's text step with this number.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, list_index: usize, number: usize) {
        let ListText { viewport, batches } = &self.lists[list_index];
        if let Some(batch) = batches.get(number).filter(|batch| !batch.prepared.is_empty())
            && let Err(cause) = batch.renderer.render(&self.glyphs.atlas, viewport, pass)
        {
            log::warn!("text was not drawn: {cause}");
        }
    }

    fn trim(&mut self) {
        self.glyphs.atlas.trim();
        self.changes_since_trim = 0;
        self.lists.iter_mut().for_each(ListText::forget);
    }

    fn prepare_steps(
        &mut self,
        gpu: Gpu<'_>,
        list_index: usize,
        assets: &mut Assets,
        plan: &Plan,
        layout: &TextLayout,
    ) -> Result<usize, PrepareError> {
        let steps = plan.batches().iter().filter_map(|step| match step {
            Batch::Texts(texts) => Some(layout.areas(texts.clone())),
            _ => None,
        });
        let ListText { viewport, batches } = &mut self.lists[list_index];
        let mut glyphs = 0;
        for (number, areas) in steps.enumerate() {
            if number == batches.len() {
                batches.push(TextBatch {
                    renderer: self.glyphs.renderer(gpu.0),
                    prepared: Vec::new(),
                });
            }
            let batch = &mut batches[number];
            if batch.prepared == areas {
                continue;
            }
            batch.prepared.clear();
            if let Err(cause) =
                self.glyphs.prepare(gpu, &mut batch.renderer, viewport, assets, areas)
            {
                // The later batches still hold an earlier frame's text.
                batches[number..].iter_mut().for_each(|batch| batch.prepared.clear());
                return Err(cause);
            }
            batch.prepared.extend(areas);
            glyphs +=
                areas.iter().map(|area| assets.shapes.get(area.shaped).glyph_count).sum::<usize>();
        }
        self.changes_since_trim += u32::from(glyphs > 0);
        Ok(glyphs * GLYPH_BYTES)
    }

    fn prime(&mut self, gpu: Gpu<'_>, assets: &mut Assets, scale: f32) {
        let Some(primed) = &mut self.primed else { return };
        let first = if primed.1 == scale { primed.0 } else { 0 };
        *primed = (assets.primers.len(), scale);
        let mut areas = Vec::new();
        for index in first..assets.primers.len() {
            let (input, _) = assets.primers.get(index);
            if input.options.size * scale <= MAX_TEXT_PX
                && let Some(shaped) = assets.shapes.shape(&mut assets.fonts, input)
            {
                // Tall enough to reach every line, and too narrow to leave any quad.
                let clip_px = Rect { min: vec2(0.0, -1e9), max: vec2(0.0, 1e9) };
                areas.extend(SUBPIXEL_OFFSETS.map(|x| PlacedRun {
                    shaped,
                    corner_px: Vec2::X * x,
                    scale,
                    clip_px,
                    color: Color::WHITE,
                    custom_effect: None,
                }));
            }
        }
        if !areas.is_empty() {
            let (mut renderer, viewport) = (self.glyphs.renderer(gpu.0), &self.lists[0].viewport);
            if let Err(cause) = self.glyphs.prepare(gpu, &mut renderer, viewport, assets, &areas) {
                log::warn!("not every primed glyph fits: {cause}");
            }
        }
    }
}

impl ListText {
    fn forget(&mut self) {
        self.batches.iter_mut().for_each(|batch| batch.prepared.clear());
    }
}

impl Glyphs {
    fn new((device, queue): Gpu<'_>, cache: &glyphon::Cache, format: wgpu::TextureFormat) -> Self {
        Self {
            atlas: TextAtlas::with_color_mode(device, queue, cache, format, ColorMode::Web),
            stamps: CustomGlyphs::default(),
            sizes_px: HashSet::default(),
            placed: Vec::new(),
            ends: Vec::new(),
            no_text: Shaped::new(),
        }
    }

    fn renderer(&mut self, device: &wgpu::Device) -> TextRenderer {
        TextRenderer::new(&mut self.atlas, device, Default::default(), None)
    }

    fn prepare(
        &mut self,
        (device, queue): Gpu<'_>,
        renderer: &mut TextRenderer,
        viewport: &glyphon::Viewport,
        Assets { shapes, fonts, .. }: &mut Assets,
        areas: &[PlacedRun],
    ) -> Result<(), PrepareError> {
        self.placed.clear();
        self.ends.clear();
        self.ends.push(0);
        for area in areas {
            let shaped = shapes.get(area.shaped);
            self.sizes_px.insert((shaped.buffer.metrics().font_size * area.scale).to_bits());
            if let Some(effect) = area.custom_effect {
                let (place, look) =
                    ((area.corner_px, area.scale), (effect, glyph_color(area.color)));
                let placed = self.stamps.place(fonts, shaped, place, look, &mut self.placed);
                placed.ok_or(PrepareError::AtlasFull)?;
            }
            self.ends.push(self.placed.len());
        }
        let areas = areas.iter().zip(self.ends.windows(2)).map(|(area, ends)| {
            let (min, max) = (area.clip_px.min.as_ivec2(), area.clip_px.max.as_ivec2());
            let (shaped, corner, scale) = match area.custom_effect {
                None => (shapes.get(area.shaped), area.corner_px, area.scale),
                Some(_) => (&self.no_text, Vec2::ZERO, 1.0),
            };
            TextArea {
                buffer: &shaped.buffer,
                left: corner.x,
                top: corner.y,
                scale,
                bounds: TextBounds { left: min.x, top: min.y, right: max.x, bottom: max.y },
                default_color: glyph_color(area.color),
                custom_glyphs: &self.placed[ends[0]..ends[1]],
            }
        });
        renderer.prepare_with_custom(
            device,
            queue,
            &mut fonts.system,
            &mut self.atlas,
            viewport,
            areas,
            &mut fonts.rasterizer,
            |request| self.stamps.pixels(request.id),
        )
    }
}
