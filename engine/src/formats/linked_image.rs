//! The image that a sheet or a map refers to: a file, or bytes that it holds itself.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use foldhash::quality::FixedState;

use crate::assets::files::{Reader, resolve};

impl<'a> Reader<'a> {
    /// The path and the bytes of the image that `referrer` calls `written`, which may be a
    /// `data:` URL. Such an image gets a path that stands for its content.
    pub fn read_linked_image(
        &mut self,
        referrer: &Path,
        written: &str,
    ) -> Result<(PathBuf, Cow<'a, [u8]>), String> {
        let Some((_, text)) = written.strip_prefix("data:").and_then(|url| url.split_once(','))
        else {
            let path = resolve(referrer, written);
            let bytes = self.read(&path).map_err(|cause| cause.to_string())?;
            return Ok((path, bytes));
        };
        let bytes = decode_base64(text).map_err(|cause| format!("its embedded image: {cause}"))?;
        let name = format!("embedded image {:x}", FixedState::default().hash_one(&bytes));
        Ok((name.into(), bytes.into()))
    }
}

pub(crate) fn decode_base64(text: &str) -> Result<Vec<u8>, String> {
    let text: String = text.split_whitespace().collect();
    STANDARD.decode(text).map_err(|cause| format!("broken base64: {cause}"))
}
