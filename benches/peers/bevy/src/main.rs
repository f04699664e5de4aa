//! Draws the sprite and text scenes with Bevy, into an off-screen image.
//!
//! The scene runs twice. `frame_ms` comes from the real adapter. `cpu_ms` is the whole process's
//! processor time on wgpu's noop backend, where nothing is rasterised. It includes writing the
//! components, and the culling and sorting that Bevy always does.

mod stage;

use std::sync::{Arc, mpsc};
use std::time::Instant;

use bevy::app::SubApps;
use bevy::asset::RenderAssetUsages;
use bevy::camera::{CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{
    Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::RenderCreation;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::tasks::block_on;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use cpu_time::ProcessTime;
use peer_common::scene::{self, HEIGHT, Scene, WIDTH};
use peer_common::{Failure, Job, Row, Sample};

fn main() -> Result<(), Failure> {
    let job = peer_common::job(&[
        Scene::Sprites,
        Scene::ManyImages,
        Scene::TextStatic,
        Scene::TextChanging,
    ])?;
    let mut real = Bevy::new(&job, RenderCreation::default());
    let on_adapter = real.time(&job)?;
    let rgba = real.screenshot()?;
    drop(real);
    let Row { cpu_ms, cpu_p99_ms, .. } = Bevy::new(&job, noop()?).time(&job)?;
    peer_common::finish(&job, &Row { cpu_ms, cpu_p99_ms, ..on_adapter }, &rgba)
}

struct Bevy {
    apps: SubApps,
    target: Handle<Image>,
}

impl Bevy {
    fn new(job: &Job, render_creation: RenderCreation) -> Self {
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                render_creation,
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(ImagePlugin::default_nearest())
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            // Pipelining is off because the other renderers finish each frame before the next.
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins);
        stage::add(&mut app, job);
        app.finish();
        app.cleanup();

        let size = Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 };
        let mut image = Image::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        );
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let [r, g, b] = scene::BACKGROUND;
        let camera = Camera { clear_color: Color::srgb_u8(r, g, b).into(), ..default() };
        // Multisampling and tone mapping are off, because the other renderers do neither.
        app.world_mut().spawn((
            Camera2d,
            camera,
            RenderTarget::from(target.clone()),
            Msaa::Off,
            Tonemapping::None,
            CompositingSpace::Srgb,
        ));
        Self { apps: std::mem::take(app.sub_apps_mut()), target }
    }

    fn time(&mut self, job: &Job) -> Result<Row, Failure> {
        let mut samples = Vec::new();
        for number in job.frame_numbers() {
            stage::simulate(self.apps.main.world_mut(), number);
            let (started, process) = (Instant::now(), ProcessTime::now());
            self.frame()?;
            samples.push(Sample { cpu: process.elapsed(), frame: started.elapsed(), ..default() });
        }
        let adapter = self.apps.main.world().resource::<RenderAdapterInfo>();
        Ok(job.row(
            "bevy",
            &format!("{}, {:?}, Bevy 0.19.1", adapter.name, adapter.backend),
            &samples,
        ))
    }

    fn frame(&mut self) -> Result<(), Failure> {
        self.apps.update();
        self.apps.main.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
        Ok(())
    }

    /// Renders the last frame again and returns its pixels. Bevy delivers them a few frames later.
    fn screenshot(&mut self) -> Result<Vec<u8>, Failure> {
        let (sender, receiver) = mpsc::channel();
        let world = self.apps.main.world_mut();
        world.spawn(Screenshot::image(self.target.clone())).observe(
            move |captured: On<ScreenshotCaptured>| {
                sender.send(captured.image.data.clone()).ok();
            },
        );
        for _ in 0..100 {
            self.frame()?;
            if let Ok(Some(rgba)) = receiver.try_recv() {
                return Ok(rgba);
            }
        }
        Err("Bevy took no screenshot".into())
    }
}

fn noop() -> Result<RenderCreation, Failure> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = wgpu::Backends::NOOP;
    descriptor.backend_options.noop.enable = true;
    let instance = wgpu::Instance::new(descriptor);
    let adapter = block_on(instance.request_adapter(&default()))?;
    let (device, queue) = block_on(adapter.request_device(&default()))?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
