//! The scene of shapes among sprites.

use sprightly::prelude::*;

use super::Content;
use super::sprites::{UNSNAPPED, posed};
use crate::shared::figures::{self, Figure, Outline};
use crate::shared::scene::{self, Pose, Scene};

pub struct Shapes {
    count: u32,
    images: Vec<Image>,
    poses: Vec<Pose>,
    figures: Vec<Figure>,
}

impl Shapes {
    pub fn new(count: u32, images: Vec<Image>) -> Self {
        Self { count, images, poses: Vec::new(), figures: Vec::new() }
    }
}

impl Content for Shapes {
    fn simulate(&mut self, frame: u32) {
        scene::pose_sprites(Scene::Shapes, self.count, frame, &mut self.poses);
        figures::place_figures(&self.poses, &mut self.figures);
    }

    fn draw(&mut self, list: &mut DrawList, _: u32) {
        list.set_camera(UNSNAPPED);
        for run in self.figures.chunks(figures::SHAPES_PER_SPRITE) {
            for &Figure { pose, ref outline, color: [r, g, b] } in run {
                let (middle, color) = (vec2(pose.x, pose.y), Color::rgb(r, g, b));
                match outline {
                    Outline::Circle => {
                        list.draw(Shape::circle(middle, figures::CIRCLE_RADIUS).filled(color))
                    }
                    Outline::RoundedRect => {
                        let area = Rect::from_center(middle, figures::RECT_SIZE.into());
                        list.draw(Shape::rounded_rect(area, figures::CORNER_RADIUS).filled(color));
                    }
                    Outline::Polyline(points) => {
                        let points = points.map(Vec2::from);
                        list.draw(
                            Shape::polyline(&points).outlined(color, figures::LINE_THICKNESS),
                        );
                    }
                    Outline::Polygon(points) => {
                        list.draw(Shape::polygon(&points.map(Vec2::from)).filled(color))
                    }
                }
            }
            list.draw(posed(&self.images, &run[run.len() - 1].pose));
        }
    }
}
