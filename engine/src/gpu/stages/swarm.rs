//! The swarm stage: the GPU's copy of each swarm, and the vertex shaders that animate it.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use wgpu::BindingResource::TextureView;

use crate::draw::shape::table::Texel;
use crate::draw::swarm_data::{Record, SwarmData};
use crate::error::Error;
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{self, bind_group, bind_group_layout, shader_module};
use crate::gpu::table_copy::{TableCopy, WIDTH, scatter_pipeline};

pub(crate) struct SwarmStage {
    pub module: wgpu::ShaderModule,
    pub layout: wgpu::BindGroupLayout,
    scatter: wgpu::RenderPipeline,
    /// By the address of their identity, which the weak pointer keeps from being reused.
    copies: HashMap<usize, SwarmCopy>,
}

struct SwarmCopy {
    owner: Weak<()>,
    records: TableCopy,
    kinds: TableCopy,
    bind_group: Option<wgpu::BindGroup>,
}

impl SwarmStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let wgsl = [sprightly_shaders::SPRITE, sprightly_shaders::SWARM].concat();
        let table = (wgpu::ShaderStages::VERTEX, pipeline::TABLE);
        Self {
            module: shader_module(device, "swarm", &wgsl),
            layout: bind_group_layout(device, "swarm", [table, table]),
            scatter: scatter_pipeline(device),
            copies: HashMap::default(),
        }
    }

    pub fn drop_unused(&mut self) {
        self.copies.retain(|_, copy| copy.owner.strong_count() > 0);
    }

    pub fn bytes(&self) -> usize {
        self.copies.values().map(|copy| copy.records.bytes() + copy.kinds.bytes()).sum()
    }

    /// Brings the swarm's copy up to date.
    pub fn upload(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        swarm: &SwarmData,
    ) -> Result<(), Error> {
        let device = encoder.device;
        let max_bytes =
            (WIDTH * device.limits().max_texture_dimension_2d) as usize * size_of::<Texel>();
        if size_of_val(swarm.records.rows()).max(size_of_val(swarm.kinds.rows())) > max_bytes {
            let (count, max) = (swarm.records.rows().len(), max_bytes / size_of::<Record>());
            let cause = format!("a swarm has {count} sprites and gaps, and at most {max} fit");
            return Err(Error::Gpu { cause });
        }
        let copy = self.copies.entry(address(swarm)).or_insert_with(|| SwarmCopy {
            owner: Arc::downgrade(&swarm.identity.0),
            records: TableCopy::new(device),
            kinds: TableCopy::new(device),
            bind_group: None,
        });
        let has_new_records = copy.records.update(encoder, &self.scatter, &swarm.records);
        let has_new_kinds = copy.kinds.update(encoder, &self.scatter, &swarm.kinds);
        if has_new_records || has_new_kinds || copy.bind_group.is_none() {
            let tables = [TextureView(&copy.records.view), TextureView(&copy.kinds.view)];
            copy.bind_group = Some(bind_group(device, &self.layout, tables));
        }
        Ok(())
    }

    pub fn bind_group(&self, swarm: &SwarmData) -> &wgpu::BindGroup {
        self.copies[&address(swarm)].bind_group.as_ref().expect("uploading a swarm binds it")
    }
}

fn address(swarm: &SwarmData) -> usize {
    Arc::as_ptr(&swarm.identity.0).addr()
}
