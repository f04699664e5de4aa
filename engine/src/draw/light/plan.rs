//! Lays out a light map, and pairs each quadrant of each light with the walls that can shade it.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use glam::{Affine2, Mat2, UVec2, Vec2, vec2};

use super::lighting::{Light, StoredLighting};
use super::lit_area::{LitArea, LitBlocks};
use super::shadows::Segment;
use crate::math::rect_grid::RectGrid;
use crate::math::{Rect, Viewport};

/// The fraction of a cone's width over which its edges fade.
const CONE_FEATHER: f32 = 0.25;
/// A smaller light could fall between the texels of the light map.
const MIN_RADIUS_TEXELS: f32 = 1.5;
/// Past this many lights, rounding errors in their sum would show, so the shader dithers each.
const MAX_UNDITHERED: usize = 32;
/// The least that a translucent wall lets through of a channel. It shows as under one level.
const MIN_PASSED: f32 = 1.0 / 8192.0;
/// Multiples of the golden ratio spread evenly from 0 to 1, however many there are.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// The most walls that each version of the light shader tests. The last reads them in a loop, which
/// costs several times as much for each.
pub(crate) const WALL_CLASSES: [u32; 5] = [0, 2, 4, 8, u32::MAX];

/// A quarter of a light's square. It must match the struct of this name in `light.wgsl`.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quadrant {
    /// In texels of the map.
    pub area: [Vec2; 2],
    pub circle: [f32; 4],
    pub cone: [f32; 4],
    pub color: [f32; 4],
    pub segments: [u32; 4],
    pub dither: f32,
    pub height: f32,
}

/// The light shader's uniform. It must match the struct of this name in `light.wgsl`.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct LightMapUniform {
    pub corner: Vec2,
    pub size: Vec2,
    pub mask_corner: Vec2,
    pub mask_cell: Vec2,
    pub mask_size: UVec2,
    pub texel: f32,
    pub bands: f32,
    /// In linear colour. Its last number is the most light that there can be.
    pub ambient: [f32; 4],
}

#[derive(Default)]
pub(crate) struct LightPlan {
    pub map: LightMapUniform,
    /// The light map's size in texels.
    pub size: UVec2,
    /// From window pixels to texels.
    pub texel_from_px: Affine2,
    pub max_brightness: f32,
    /// Whether it needs the slower shaders, for bright light, normal maps or translucent walls.
    pub is_rich: bool,
    /// By the first of the [`WALL_CLASSES`] that has room for their walls.
    pub quadrants: [Vec<Quadrant>; WALL_CLASSES.len()],
    /// The areas that anything reads, in texels. The rest of the map is left as it is.
    pub patches: Vec<[Vec2; 2]>,
    /// The shader's lookup table: the mask's visible cells, then each quadrant's wall segments.
    pub table: Vec<[u32; 4]>,
    blocks: LitBlocks,
    in_view: Vec<Segment>,
    in_view_bounds: RectGrid,
    in_reach: Vec<(Rect, Segment)>,
}

impl LightPlan {
    pub fn rebuild(
        &mut self,
        lighting: &StoredLighting,
        lights: &[Light],
        viewport: &Viewport,
        area: &LitArea,
        has_normals: bool,
    ) {
        self.quadrants.iter_mut().for_each(Vec::clear);
        self.table.clear();
        let covered = self.lay_out(lighting, viewport);
        self.blocks.rebuild(area, self.texel_from_px, self.size);
        self.patches.clear();
        self.blocks.for_each_patch(|patch| self.patches.push([patch.min, patch.max]));
        self.add_mask(lighting, covered);
        let min_radius = MIN_RADIUS_TEXELS * self.map.texel;
        let lights = lights.iter().map(|light| light.at_least(min_radius)).zip(0..);
        let visible = lights.filter(|(light, _)| light.bounds().overlaps(covered));
        let extent = |light: &Light| light.bounds().grown(light.softness.abs());
        let reached = visible.clone().map(|(light, _)| extent(&light));
        let reached = reached.fold(Rect::NOTHING, Rect::union);
        self.in_view.clear();
        self.in_view_bounds.reset(reached);
        let segments = lighting.shadows.as_ref().map_or(&[][..], |shadows| &shadows.segments);
        for segment in segments.iter().filter(|segment| segment.bounds().overlaps(reached)) {
            self.in_view.push(*segment);
            self.in_view_bounds.push(segment.bounds());
        }
        self.max_brightness = lighting.max_brightness;
        self.is_rich = has_normals
            || lighting.max_brightness > 1.0
            || self.in_view.iter().any(|segment| segment.filter.is_some());
        let is_dithered = visible.clone().count() > MAX_UNDITHERED;
        for (light, number) in visible {
            self.in_reach.clear();
            if light.has_shadows {
                self.in_view_bounds.find(extent(&light), |index| {
                    let segment = self.in_view[index];
                    let (bounds, source) = (segment.bounds(), light.softness.abs());
                    let distance =
                        light.position.clamp(bounds.min, bounds.max).distance(light.position);
                    if distance <= light.radius + source
                        && segment.stops_light_from(light.position, source)
                    {
                        self.in_reach.push((bounds, segment));
                    }
                    false
                });
            }
            let dither = (f64::from(number) * GOLDEN_RATIO).fract() as f32;
            self.add_quadrants(&light, if is_dithered { dither } else { -1.0 }, covered);
        }
    }

    /// Returns the world area that the map covers. Its texels are aligned to the world, so that
    /// light does not shimmer as the camera moves.
    fn lay_out(&mut self, lighting: &StoredLighting, viewport: &Viewport) -> Rect {
        let is_valid = viewport.projection(lighting.camera).is_valid();
        let camera = if is_valid { lighting.camera } else { Default::default() };
        let projection = viewport.projection(camera);
        let finest = if lighting.bands > 0 { 1.0 } else { 0.0 };
        let texel = camera.zoom.recip().max(finest).max(projection.scale.recip());
        let corner = (viewport.visible_world(camera).min / texel).floor() * texel;
        let texel_px = texel * projection.scale;
        let area_px = projection.unwarped(viewport.scissor_px(camera.area));
        self.size = (area_px.size() / texel_px).ceil().as_uvec2() + 1;
        let first_px = corner * projection.scale + projection.offset_px;
        let per_px = Mat2::IDENTITY * texel_px.recip();
        let upright = Affine2::from_mat2_translation(per_px, -first_px / texel_px);
        self.texel_from_px = projection.warp.map_or(upright, |warp| upright * warp.inverse());
        let [red, green, blue, _] = lighting.ambient.to_floats();
        self.map = LightMapUniform {
            corner,
            size: self.size.as_vec2(),
            mask_cell: Vec2::ONE,
            texel,
            bands: lighting.bands.into(),
            ambient: [red, green, blue, lighting.max_brightness].map(linear_from_srgb),
            ..LightMapUniform::default()
        };
        Rect::from_corner(corner, self.map.size * texel)
    }

    fn add_mask(&mut self, lighting: &StoredLighting, covered: Rect) {
        let Some(mask) = lighting.mask.as_ref().filter(|mask| mask.area.overlaps(covered)) else {
            return;
        };
        let cell = mask.area.size() / mask.size.as_vec2();
        let first = ((covered.min - mask.area.min) / cell).floor().as_uvec2().min(mask.size);
        let end = ((covered.max - mask.area.min) / cell).ceil().as_uvec2().clamp(first, mask.size);
        self.map.mask_corner = mask.area.min + first.as_vec2() * cell;
        (self.map.mask_cell, self.map.mask_size) = (cell, end - first);
        for row in first.y..end.y {
            let cells = &mask.cells[row as usize * mask.size.x as usize..];
            self.table.extend(cells[first.x as usize..end.x as usize].iter().map(|limits| {
                let [min, max] = limits.map(|color| color.to_bits());
                [min, max, 0, 0]
            }));
        }
    }

    fn add_quadrants(&mut self, light: &Light, dither: f32, covered: Rect) {
        let (direction, half) = (Vec2::from_angle(light.direction), light.spread / 2.0);
        let (outer, inner) = if light.spread >= TAU {
            // Below any cosine, so that every direction is lit.
            (-3.0, -2.0)
        } else {
            (half.cos() - 1e-6, (half * (1.0 - CONE_FEATHER)).cos())
        };
        let source = light.softness.abs().max(1e-3 * self.map.texel);
        let [red, green, blue, alpha] = light.color.to_floats();
        for toward in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let far = light.position + toward * light.radius;
            let area = Rect { min: light.position.min(far), max: light.position.max(far) };
            let is_outside_cone =
                direction.dot(toward.normalize()) < (half + FRAC_PI_4).min(PI).cos();
            if !area.overlaps(covered) || (is_outside_cone && half + FRAC_PI_4 < PI) {
                continue;
            }
            let texels = area.intersection(covered).moved(-covered.min);
            let texels =
                Rect { min: texels.min / self.map.texel, max: texels.max / self.map.texel };
            let texels = texels.intersection(self.blocks.bounds_within(texels));
            if texels.is_empty() {
                continue;
            }
            let first = self.table.len() as u32;
            let near = self.in_reach.iter().filter(|it| it.0.overlaps(area.grown(source)));
            let solid = near.clone().filter(|(_, it)| it.filter.is_none());
            self.table.extend(solid.map(|(_, it)| bytemuck::cast::<_, [u32; 4]>(it.ends)));
            let solid_end = self.table.len() as u32;
            if self.is_rich {
                // Logarithms add, so the parts of joined walls do, and two walls multiply.
                let log = |level: f32| linear_from_srgb(level).max(MIN_PASSED).log2().to_bits();
                for (ends, filter) in near.filter_map(|(_, it)| Some((it.ends, it.filter?))) {
                    self.table.extend([bytemuck::cast(ends), filter.to_floats().map(log)]);
                }
            }
            let class =
                WALL_CLASSES.partition_point(|&most| most < self.table.len() as u32 - first);
            self.quadrants[class].push(Quadrant {
                area: [texels.min, texels.max],
                circle: [light.position.x, light.position.y, light.radius, source],
                cone: [direction.x, direction.y, outer, inner],
                color: [red, green, blue, alpha * light.intensity],
                segments: [first, solid_end, self.table.len() as u32, 0],
                dither,
                height: light.height,
            });
        }
    }
}

fn linear_from_srgb(level: f32) -> f32 {
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}
