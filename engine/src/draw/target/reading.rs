//! The game's requests for the pixels of a target or of the screen. Each stands until it is met, so
//! a lost device or a hidden window only delays it.

use glam::UVec2;

use super::history::{Serial, Snapshot, Targets};
use crate::image::atlas::{Atlas, AtlasError};
use crate::image::handle::ImageId;
use crate::image::{Image, PendingPixels, Pixels};

pub(crate) type RequestId = u64;

#[derive(Default)]
pub(crate) struct Requests {
    waiting: Vec<Request>,
    last_id: RequestId,
}

struct Request {
    id: RequestId,
    /// A version of a target, or `None` for the screen.
    source: Option<(ImageId, Serial)>,
    /// The corner and the size of the part that was asked for, unless all of it was.
    part: Option<(UVec2, UVec2)>,
    pixels: PendingPixels,
}

impl Requests {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn wants_a_target(&self) -> bool {
        self.waiting.iter().any(|request| request.source.is_some())
    }

    pub fn for_the_screen(&self) -> impl Iterator<Item = RequestId> {
        self.waiting.iter().filter(|request| request.source.is_none()).map(|request| request.id)
    }

    pub fn read_screen(&mut self) -> PendingPixels {
        self.add(None, None)
    }

    fn add(
        &mut self,
        source: Option<(ImageId, Serial)>,
        part: Option<(UVec2, UVec2)>,
    ) -> PendingPixels {
        let pixels = PendingPixels::new(None);
        self.last_id += 1;
        self.waiting.push(Request { id: self.last_id, source, part, pixels: pixels.clone() });
        pixels
    }
}

impl Targets {
    /// Any image but a target is in main memory, and is delivered at once.
    pub fn read_image(
        &mut self,
        atlas: &mut Atlas,
        image: Image,
    ) -> Result<PendingPixels, AtlasError> {
        let (whole, corner) = atlas.owner(image)?;
        let Some(serial) = self.hold_latest(whole) else {
            return Ok(PendingPixels::new(Some(atlas.pixels(image)?)));
        };
        whole.slots().for_each(|slot| atlas.pin(slot));
        let part = (image.id != whole).then(|| (corner, image.size().as_uvec2()));
        Ok(self.requests.add(Some((whole, serial)), part))
    }

    /// The requests that the atlas texture can meet, once it holds every version up to `painted`.
    pub fn due_requests(&self, painted: Serial) -> impl Iterator<Item = (RequestId, ImageId)> {
        self.requests.waiting.iter().filter_map(move |request| {
            let (target, serial) = request.source?;
            (serial <= painted && self.is_showing(target, serial)).then_some((request.id, target))
        })
    }

    pub fn deliver(
        &mut self,
        atlas: &mut Atlas,
        id: RequestId,
        Snapshot { size, texels }: Snapshot,
    ) {
        let Some(index) = self.requests.waiting.iter().position(|it| it.id == id) else { return };
        let Request { source, part, pixels, .. } = self.requests.waiting.remove(index);
        // Additive drawing leaves colour with no alpha, which straight alpha cannot hold.
        let covered = texels.into_iter().map(|[r, g, b, a]| [r, g, b, a.max(r).max(g).max(b)]);
        let whole = Pixels::from_premultiplied(size, covered);
        pixels.deliver(match part {
            Some((corner, size)) => whole.cropped(corner.x, corner.y, size.x, size.y),
            None => whole,
        });
        if let Some((target, serial)) = source {
            self.release(atlas, serial);
            target.slots().for_each(|slot| atlas.unpin(slot));
        }
    }
}
