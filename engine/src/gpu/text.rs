//! The text stage: glyphon's atlas, and one of its renderers for each text step of the plan.

use glam::{UVec2, Vec2, vec2};
use glyphon::{ColorMode, PrepareError, TextArea, TextAtlas, TextBounds, TextRenderer};

use crate::draw::plan::{Plan, Step};
use crate::draw::text_layout::{Area, MAX_TEXT_PX, TextLayout};
use crate::text::shaped::glyph_color;
use crate::{Assets, Color, Rect, Viewport};

/// The size of glyphon's instance.
const GLYPH_BYTES: usize = 28;
/// Glyphs stay pinned in the atlas, which lets unchanged steps skip all work, until this many
/// frames have changed some text. Then all are released and the ones in use are pinned again.
const CHANGES_BETWEEN_TRIMS: u32 = 64;
/// glyphon rasterises a glyph for each quarter of a pixel across.
const SUBPIXEL_OFFSETS: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

struct Batch {
    renderer: TextRenderer,
    /// What its vertex buffer holds. While this is empty, it must not be drawn.
    prepared: Vec<Area>,
}

pub(super) struct TextStage {
    atlas: TextAtlas,
    viewport: glyphon::Viewport,
    batches: Vec<Batch>,
    changes_since_trim: u32,
    /// How many of the assets' primers have been rasterised, and at what scale.
    primed: (usize, f32),
}

impl TextStage {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let cache = glyphon::Cache::new(device);
        Self {
            atlas: TextAtlas::with_color_mode(device, queue, &cache, format, ColorMode::Web),
            viewport: glyphon::Viewport::new(device, &cache),
            batches: Vec::new(),
            changes_since_trim: 0,
            primed: (0, 0.0),
        }
    }

    /// Uploads the text steps that have changed, and returns how many bytes that was.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        assets: &mut Assets,
        plan: &Plan,
        layout: &TextLayout,
        viewport: &Viewport,
    ) -> Result<usize, PrepareError> {
        let UVec2 { x: width, y: height } = viewport.window_size();
        let resolution = glyphon::Resolution { width, height };
        if self.viewport.resolution() != resolution
            || self.changes_since_trim >= CHANGES_BETWEEN_TRIMS
        {
            self.viewport.update(queue, resolution);
            self.trim();
            // Primed glyphs were released with the rest, and would be evicted before the atlas grew.
            self.primed.0 = 0;
        }
        self.prime(device, queue, assets, viewport.scale());
        self.prepare_steps(device, queue, assets, plan, layout).or_else(|_| {
            self.trim();
            self.prepare_steps(device, queue, assets, plan, layout)
        })
    }

    /// Draws the plan's text step with this number.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, number: usize) {
        if let Some(batch) = self.batches.get(number).filter(|batch| !batch.prepared.is_empty())
            && let Err(cause) = batch.renderer.render(&self.atlas, &self.viewport, pass)
        {
            log::warn!("text was not drawn: {cause}");
        }
    }

    fn trim(&mut self) {
        self.atlas.trim();
        self.changes_since_trim = 0;
        self.batches.iter_mut().for_each(|batch| batch.prepared.clear());
    }

    fn prepare_steps(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        assets: &mut Assets,
        plan: &Plan,
        layout: &TextLayout,
    ) -> Result<usize, PrepareError> {
        let steps = plan.steps().iter().filter_map(|step| match step {
            Step::Texts(texts) => Some(layout.areas(texts.clone())),
            Step::Sprites { .. } => None,
        });
        let mut glyphs = 0;
        for (number, areas) in steps.enumerate() {
            if number == self.batches.len() {
                let renderer = self.new_renderer(device);
                self.batches.push(Batch { renderer, prepared: Vec::new() });
            }
            let batch = &mut self.batches[number];
            if batch.prepared == areas {
                continue;
            }
            batch.prepared.clear();
            prepare_areas(
                &mut batch.renderer,
                device,
                queue,
                &mut self.atlas,
                &self.viewport,
                assets,
                areas,
            )?;
            batch.prepared.extend(areas);
            glyphs +=
                areas.iter().map(|area| assets.shapes.get(area.shaped).glyph_count).sum::<usize>();
        }
        self.changes_since_trim += u32::from(glyphs > 0);
        Ok(glyphs * GLYPH_BYTES)
    }

    fn prime(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        assets: &mut Assets,
        scale: f32,
    ) {
        let first = if self.primed.1 == scale { self.primed.0 } else { 0 };
        self.primed = (assets.primers.len(), scale);
        let mut areas = Vec::new();
        for index in first..assets.primers.len() {
            let (wording, _) = assets.primers.get(index);
            if wording.shape.size * scale <= MAX_TEXT_PX
                && let Some(shaped) = assets.shapes.shape(&mut assets.fonts, wording)
            {
                // Tall enough to reach every line, and too narrow to leave any quad.
                let clip_px = Rect { min: vec2(0.0, -1e9), max: vec2(0.0, 1e9) };
                areas.extend(SUBPIXEL_OFFSETS.map(|x| Area {
                    shaped,
                    corner_px: Vec2::X * x,
                    scale,
                    clip_px,
                    color: Color::WHITE,
                }));
            }
        }
        if !areas.is_empty()
            && let Err(cause) = prepare_areas(
                &mut self.new_renderer(device),
                device,
                queue,
                &mut self.atlas,
                &self.viewport,
                assets,
                &areas,
            )
        {
            log::warn!("not every primed glyph fits: {cause}");
        }
    }

    fn new_renderer(&mut self, device: &wgpu::Device) -> TextRenderer {
        TextRenderer::new(&mut self.atlas, device, Default::default(), None)
    }
}

fn prepare_areas(
    renderer: &mut TextRenderer,
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    atlas: &mut TextAtlas,
    viewport: &glyphon::Viewport,
    assets: &mut Assets,
    areas: &[Area],
) -> Result<(), PrepareError> {
    let Assets { shapes, fonts, .. } = assets;
    let areas = areas.iter().map(|area| {
        let (min, max) = (area.clip_px.min.as_ivec2(), area.clip_px.max.as_ivec2());
        TextArea {
            buffer: &shapes.get(area.shaped).buffer,
            left: area.corner_px.x,
            top: area.corner_px.y,
            scale: area.scale,
            bounds: TextBounds { left: min.x, top: min.y, right: max.x, bottom: max.y },
            default_color: glyph_color(area.color),
            custom_glyphs: &[],
        }
    });
    renderer.prepare(
        device,
        queue,
        &mut fonts.system,
        atlas,
        viewport,
        areas,
        &mut fonts.rasterizer,
    )
}
