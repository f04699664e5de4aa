//! Loads assets again when their files change.

use super::Assets;
use super::watcher::Watcher;
use crate::error::Error;

impl Assets {
    /// Turns on hot reload for the images, sheets, maps and shaders that are loaded by path, before
    /// or after this call.
    ///
    /// Existing handles show the new pixels, and a [`Sheet`](crate::Sheet) or a map has its new
    /// contents. An [`Image`](crate::Image) keeps its size and a [`Clip`](crate::Clip) its timing,
    /// so get them again to update those. A broken or half-written file logs a warning and leaves
    /// the asset as it was.
    pub fn watch_files(&mut self) -> Result<(), Error> {
        if self.cache.watcher.is_none() {
            let watcher = self.cache.watcher.insert(Watcher::new()?);
            let sources = self.cache.loaded.values().flat_map(|loaded| &loaded.sources);
            sources.for_each(|source| watcher.watch(source));
        }
        Ok(())
    }

    /// Reloads whatever has changed, and returns the errors of those that failed. Runners call it
    /// before each frame. It costs one uncontended lock while nothing changes.
    pub fn reload_changed(&mut self) -> Vec<Error> {
        let cache = &mut self.cache;
        let changed = cache.watcher.as_ref().map(Watcher::changed).unwrap_or_default();
        let mut errors = Vec::new();
        if changed.is_empty() {
            return errors;
        }
        cache.files.prefer_disk(&changed);
        let stale = cache
            .loaded
            .extract_if(.., |_, loaded| loaded.sources.iter().any(|file| changed.contains(file)));
        for (key, mut loaded) in stale.collect::<Vec<_>>() {
            match cache.build(&mut self.atlas, key.0, &loaded.path, Some(&loaded.asset)) {
                (Ok(asset), sources) => {
                    log::info!("reloaded {}", loaded.path.display());
                    (loaded.asset, loaded.sources) = (asset, sources);
                    cache.reloads += 1;
                    self.targets.refresh();
                }
                (Err(error), sources) => {
                    log::warn!("keeping the old version: {error}");
                    // Watch both the old files and the new ones, since the fix may be in either.
                    loaded.sources.retain(|source| !sources.contains(source));
                    loaded.sources.extend(sources);
                    errors.push(error);
                }
            }
            cache.loaded.insert(key, loaded);
        }
        errors
    }

    /// How many reloads have succeeded. When it grows, rebuild whatever you derived from assets.
    pub fn reload_count(&self) -> u64 {
        self.cache.reloads
    }
}
