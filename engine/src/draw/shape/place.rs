//! Adds a shape to a draw list, as instances and the texels that they point at.

use std::f32::consts::SQRT_2;
use std::mem;

use glam::{Affine2, Mat2, Vec2};

use super::cells::{MAX_WORK, Splitter};
use super::table::{Kind, Point, flags, texel};
use super::trace::{Geometry, Oval, Tracer};
use super::{Cap, Join, Paint, Shape};
use crate::draw::instance::Instance;
use crate::draw::{DrawList, Drawable};
use crate::math::projection::{is_invertible, max_stretch};
use crate::math::{Blend, Color, Rect};

/// How far a curve's straight lines may stray from it, in real pixels.
const TOLERANCE_PX: f32 = 0.1;
/// Curves suit at least this many real pixels to a logical one, as a target may be drawn again larger.
const MIN_WINDOW_SCALE: f32 = 4.0;
/// How far a miter can reach, in half thicknesses. The shader has the same value.
pub(crate) const MITER_LIMIT: f32 = 4.0;

/// A shape's fill or its outline.
struct Part<'a> {
    paint: Paint<'a>,
    /// Half the outline's thickness, or zero for the fill.
    half_width: f32,
    style: u32,
    color: u32,
    /// To the world, from the space that it is measured in.
    transform: Option<Affine2>,
}

impl Drawable for Shape<'_> {
    fn draw_to(self, list: &mut DrawList) {
        if list.transform().is_some_and(|transform| !is_invertible(transform)) {
            return;
        }
        let (fill, outline) = match (self.fill, self.outline) {
            (None, None) if self.geometry.is_closed() => (Some(Color::WHITE.into()), None),
            (None, None) => (None, Some((Color::WHITE.into(), 1.0))),
            both => both,
        };
        list.blended(self.blend, |list| {
            // The fill and the outline sort as one, by the middle of whichever comes first.
            let sorts_alone = list.sorts_each_by_y();
            if let Some(paint) = fill {
                self.place(list, paint, 0.0);
            }
            if let Some((paint, thickness)) = outline.filter(|it| it.1 > 0.0 && it.1.is_finite()) {
                self.place(list, paint, thickness / 2.0);
            }
            if sorts_alone {
                list.sort_next_at(None);
            }
        });
    }
}

impl Shape<'_> {
    #[inline]
    fn place(&self, list: &mut DrawList, paint: Paint<'_>, half_width: f32) {
        let transform = list.transform();
        let is_thin = self.is_hard && half_width > 0.0 && half_width * stretch(transform) <= 0.501;
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let style = flag(self.is_hard, flags::HARD)
            | flag(is_thin, flags::THIN)
            | flag(paint.gradient.is_some(), flags::GRADIENT)
            | flag(self.blend == Blend::Add, Instance::ADDITIVE)
            | flag(self.is_self_lit, Instance::SELF_LIT);
        let color = paint.color.faded(self.opacity).to_bits();
        let part = Part { paint, half_width, style, color, transform };

        match self.geometry {
            Geometry::Rounded(area, radius) if radius > 0.0 => {
                part.add_rounded(list, area.center(), area.size() / 2.0, radius);
            }
            Geometry::Oval(oval) if !oval.is_valid() => {}
            Geometry::Oval(oval) => self.place_oval(list, oval, part),
            ref geometry => self.place_path(list, geometry, part),
        }
    }

    #[inline]
    fn place_oval(&self, list: &mut DrawList, oval: Oval, part: Part<'_>) {
        let Oval { center, radii, hole, .. } = oval;
        let (is_round, is_fill) = (radii.x == radii.y, part.half_width == 0.0);
        if oval.is_whole() && hole <= 0.0 && is_round {
            part.add_rounded(list, center, radii, radii.x);
        } else if oval.is_whole() && hole <= 0.0 && is_fill {
            // A circle, squeezed.
            let squeeze = Affine2::from_mat2_translation(Mat2::from_diagonal(radii), center);
            let transform = Some(part.transform.map_or(squeeze, |outer| outer * squeeze));
            Part { transform, ..part }.add_rounded(list, Vec2::ZERO, Vec2::ONE, 1.0);
        } else if oval.is_whole() && is_fill {
            let (half_width, radii) = (radii.x * (1.0 - hole) / 2.0, radii * (1.0 + hole) / 2.0);
            Part { half_width, ..part }.add_rounded(list, center, radii, radii.x);
        } else if oval.is_arc && !is_fill && self.cap == Cap::Butt && part.style & flags::THIN == 0
        {
            // Straight lines would tilt the ends, which must point at the centre.
            let outer = radii + part.half_width;
            let hole = (radii.x - part.half_width) / outer.x;
            let band = Geometry::Oval(Oval { radii: outer, hole, is_arc: false, ..oval });
            self.place_path(list, &band, Part { half_width: 0.0, ..part });
        } else {
            self.place_path(list, &self.geometry, part);
        }
    }

    fn place_path(&self, list: &mut DrawList, geometry: &Geometry<'_>, mut part: Part<'_>) {
        let is_stroke = part.half_width > 0.0;
        let (zoom, stretch) = (list.camera.zoom, stretch(part.transform));
        let window_scale = list.viewport.map_or(1.0, |it| it.scale());
        let tolerance = TOLERANCE_PX / (stretch * zoom * window_scale.max(MIN_WINDOW_SCALE));

        let (record, first) = (list.shapes.end(), list.shapes.texels.len() + 1);
        list.shapes.push([0; 4]);
        let tracer = Tracer::new(&mut list.shapes.texels, part.transform, tolerance, is_stroke);
        let traced = tracer.trace(geometry);
        let count = list.shapes.texels.len() - first;

        let is_smooth = geometry.is_smooth() || part.style & flags::THIN != 0;
        let join = if is_smooth { Join::Round } else { self.join };
        let cap = if geometry.is_closed() { Cap::Butt } else { self.cap };
        part.style |= (join as u32) << flags::JOIN_SHIFT | (cap as u32) << flags::CAP_SHIFT;
        let reach = match (join, cap) {
            (Join::Miter, _) if count > 2 => MITER_LIMIT,
            (_, Cap::Square) => SQRT_2,
            _ => 1.0,
        };
        let reach = reach * part.reach();
        let Some(bounds) = traced.map(|it| it.grown(reach)).filter(is_drawable) else {
            return list.shapes.texels.truncate(first - 1);
        };
        let kind = if is_stroke { Kind::Stroke } else { Kind::Fill };
        let header = |count: usize| [count as u32, 0, 0, part.half_width.to_bits()];
        let size = bounds.size() * zoom;
        if count as f32 * size.x * size.y <= MAX_WORK {
            list.shapes.texels[first - 1] = header(count);
            let shared = part.add_shared(list, bounds);
            return part.add_instance(list, (kind, shared), bounds, record, bounds);
        }

        let mut points = mem::take(&mut list.shapes.scratch);
        points.clear();
        points
            .extend(list.shapes.texels.drain(first - 1..).skip(1).map(bytemuck::cast::<_, Point>));
        // Edges are smoothed over a real pixel, and a hard pixel is a world unit.
        let pixel = (1.0 / (zoom * window_scale.min(1.0))).max(f32::from(self.is_hard));
        let visible = list.viewport.map_or(Rect::EVERYWHERE, |it| it.visible_world(list.camera));
        let area = bounds.intersection(visible).grown(pixel);
        if bounds.grown(pixel).overlaps(visible) && area.is_finite() {
            let cell_part = Part { style: part.style | flags::CELL, ..part };
            let shared = cell_part.add_shared(list, bounds);
            let emit = |cell: Rect, points: &[Point]| {
                let record = list.shapes.end();
                list.shapes.push(header(points.len()));
                list.shapes.texels.extend_from_slice(bytemuck::cast_slice(points));
                cell_part.add_instance(list, (kind, shared), cell, record, bounds);
            };
            Splitter { points: &mut points, is_stroke, reach: reach + pixel, zoom, emit }.run(area);
        }
        list.shapes.scratch = points;
    }
}

impl Part<'_> {
    /// How far its line reaches to each side, in world units.
    #[inline]
    fn reach(&self) -> f32 {
        // A skew stretches some direction by up to this much more than it does either axis.
        let skew = |it: Affine2| if it.x_axis.dot(it.y_axis).abs() > 1e-6 { SQRT_2 } else { 1.0 };
        self.half_width * self.transform.map_or(1.0, |it| max_stretch(it) * skew(it))
    }

    #[inline]
    fn add_rounded(&self, list: &mut DrawList, center: Vec2, half: Vec2, radius: f32) {
        let (radius, width) = (radius.min(half.min_element()), self.half_width);
        let local = Rect { min: center - half - width, max: center + half + width };
        let bounds = self.transform.map_or(local, |it| local.transformed(it));
        if !half.cmpgt(Vec2::ZERO).all() || !is_drawable(&bounds) {
            return;
        }
        let record = list.shapes.end();
        // An outline that leaves no hole is a larger fill.
        list.shapes.push(texel(if width >= half.min_element() {
            [half.x + width, half.y + width, radius + width, 0.0]
        } else {
            [half.x, half.y, radius, width]
        }));
        let shared = self.add_shared(list, bounds);
        self.add_instance(list, (Kind::Rounded, shared), bounds, record, bounds);
    }

    /// Stores what all of a shape's cells share, unless none of it is needed. Returns its index
    /// plus one, or zero.
    #[inline]
    fn add_shared(&self, list: &mut DrawList, bounds: Rect) -> u32 {
        let transform = self.transform.filter(|it| it.matrix2 != Mat2::IDENTITY);
        if transform.is_none() && self.style & (flags::CELL | flags::GRADIENT) == 0 {
            return 0;
        }
        let (paint_transform, table) = (list.transform(), &mut list.shapes);
        let index = table.end();
        table.push(texel(
            transform.map_or(Mat2::IDENTITY, |it| it.matrix2.inverse()).to_cols_array(),
        ));
        table.push(texel([bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]));
        if let Some(gradient) = self.paint.gradient {
            gradient.store(table, paint_transform.unwrap_or_default());
        }
        index + 1
    }

    #[inline]
    fn add_instance(
        &self,
        list: &mut DrawList,
        (kind, shared): (Kind, u32),
        area: Rect,
        record: u32,
        whole: Rect,
    ) {
        if list.sorts_each_by_y() {
            list.sort_next_at(Some(whole.center().y));
        }
        list.push_shape(Instance::shape(kind, shared, area, record, self.style, self.color));
    }
}

#[inline]
fn stretch(transform: Option<Affine2>) -> f32 {
    transform.map_or(1.0, max_stretch)
}

/// Further out, the shader's squared lengths would overflow.
#[inline]
fn is_drawable(bounds: &Rect) -> bool {
    (bounds.min.cmpgt(Rect::EVERYWHERE.min) & bounds.max.cmplt(Rect::EVERYWHERE.max)).all()
}
