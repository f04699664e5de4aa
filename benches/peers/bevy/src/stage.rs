//! The scenes as entities, spawned once and then updated in place.

use std::fmt::Write;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use bevy::text::LineHeight;
use peer_common::Job;
use peer_common::scene::{self, HEIGHT, LABEL_SIZE, Pose, SPRITE_SIDE, Scene, WIDTH};

#[derive(Resource)]
struct Stage {
    scene: Scene,
    count: u32,
    frame: u32,
    poses: Vec<Pose>,
}

#[derive(Component)]
struct Item(u32);

pub fn add(app: &mut App, job: &Job) {
    app.insert_resource(Stage {
        scene: job.scene,
        count: job.count(),
        frame: 0,
        poses: Vec::new(),
    });
    match job.scene {
        Scene::TextStatic => app.add_systems(Startup, spawn_labels),
        Scene::TextChanging => {
            app.add_systems(Startup, spawn_labels).add_systems(Update, change_labels)
        }
        _ => app.add_systems(Startup, spawn_sprites).add_systems(Update, pose_sprites),
    };
}

/// Computes this frame's poses. This stands for game logic, so it is not timed.
pub fn simulate(world: &mut World, frame: u32) {
    let stage = world.resource_mut::<Stage>().into_inner();
    stage.frame = frame;
    scene::pose_sprites(stage.scene, stage.count, frame, &mut stage.poses);
}

/// Bevy's origin is the middle of the screen, and its y runs up.
fn translation(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x - WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0 - y, z)
}

/// Loose images are packed into one atlas first, as a Bevy game that cares for speed would do.
fn spawn_sprites(
    mut commands: Commands,
    mut assets: ResMut<Assets<Image>>,
    stage: Res<Stage>,
) -> Result {
    let load = |(side, rgba)| {
        let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
        Image::new(
            size,
            TextureDimension::D2,
            rgba,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        )
    };
    let images: Vec<Image> = scene::images(stage.scene).into_iter().map(load).collect();
    let (places, atlas) = if let [sheet] = images.as_slice() {
        (vec![URect::default()], sheet.clone())
    } else {
        let mut builder = TextureAtlasBuilder::default();
        for image in &images {
            builder.add_texture(None, image);
        }
        let (layout, _, atlas) = builder.build()?;
        (layout.textures, atlas)
    };
    let atlas = assets.add(atlas);
    for (pose, item) in stage.poses.iter().zip(0..) {
        let (image, corner) = peer_common::source(stage.scene, pose.image);
        let corner = (places[image].min + UVec2::from(corner)).as_vec2();
        let rect = Some(Rect::from_corners(corner, corner + SPRITE_SIDE as f32));
        commands.spawn((Sprite { image: atlas.clone(), rect, ..default() }, Item(item)));
    }
    Ok(())
}

fn pose_sprites(mut sprites: Query<(&Item, &mut Transform, &mut Sprite)>, stage: Res<Stage>) {
    for (&Item(item), mut transform, mut sprite) in &mut sprites {
        let pose = stage.poses[item as usize];
        let depth = if stage.scene == Scene::ManyImages {
            pose.y
        } else {
            item as f32 / stage.count as f32
        };
        transform.translation = translation(pose.x, pose.y, depth);
        transform.rotation = Quat::from_rotation_z(-pose.radians);
        sprite.color = LinearRgba::WHITE.with_alpha(pose.opacity).into();
    }
}

fn spawn_labels(mut commands: Commands, mut fonts: ResMut<Assets<Font>>, stage: Res<Stage>) {
    let font = fonts.add(Font::from_bytes(notosans::REGULAR_TTF.to_vec()));
    let font = TextFont { font: font.into(), font_size: LABEL_SIZE.into(), ..default() };
    for item in 0..stage.count {
        let [x, y] = scene::label_corner(item);
        let text = Text2d::new(scene::label(stage.scene, stage.count, item, 0).to_string());
        commands.spawn((
            text,
            font.clone(),
            LineHeight::RelativeToFont(1.3),
            Anchor::TOP_LEFT,
            Transform::from_translation(translation(x, y, 0.0)),
            Item(item),
        ));
    }
}

fn change_labels(mut labels: Query<(&Item, &mut Text2d)>, stage: Res<Stage>) -> Result {
    for (&Item(item), mut text) in &mut labels {
        text.0.clear();
        write!(text.0, "{}", scene::label(stage.scene, stage.count, item, stage.frame))?;
    }
    Ok(())
}
