//! Loads assets again when their files change.

use foldhash::HashSet;

use super::Assets;
use super::watcher::Watcher;
use crate::error::Error;
use crate::system::IS_WEB;

impl Assets {
    /// Turns on hot reload for the images, sheets, maps and shaders that are loaded by path, before
    /// or after this call.
    ///
    /// Existing handles show the new pixels, and a [`Sheet`](crate::Sheet) or a map has its new
    /// contents. An [`Image`](crate::Image) keeps its size and a [`Clip`](crate::Clip) its timing,
    /// so get them again to update those. A broken or half-written file logs a warning and leaves
    /// the asset as it was. On the web, where files never change, it does nothing.
    pub fn watch_files(&mut self) -> Result<(), Error> {
        if self.cache.watcher.is_none() && !IS_WEB {
            let mut watcher = Watcher::new()?;
            let sources = self.cache.iter().flat_map(|(_, loaded)| &loaded.sources);
            sources.for_each(|source| watcher.watch(source));
            self.cache.watcher = Some(watcher);
        }
        Ok(())
    }

    /// Reloads whatever has changed, and returns the errors of those that failed. Runners call it
    /// before each frame. While nothing changes it costs one uncontended lock, and a look at each
    /// watched folder four times a second.
    pub fn reload_changed(&mut self) -> Vec<Error> {
        let cache = &mut self.cache;
        let changed = cache.watcher.as_mut().map(Watcher::changed).unwrap_or_default();
        let mut errors = Vec::new();
        if changed.is_empty() {
            return errors;
        }
        cache.files.prefer_disk(&changed);
        let changed: HashSet<_> = changed.into_iter().collect();
        let stale = cache.iter().filter(|(_, it)| it.sources.iter().any(|it| changed.contains(it)));
        for key in stale.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            let loaded = cache.remove(&key).filter(|loaded| loaded.asset.is_whole(&self.atlas));
            let Some(mut loaded) = loaded else { continue };
            match cache.build(&mut self.atlas, &key.0, &loaded.path, Some(&loaded.asset)) {
                (Ok(asset), sources) => {
                    log::info!("reloaded {}", loaded.path.display());
                    (loaded.asset, loaded.sources) = (asset, sources);
                    cache.reloads += 1;
                    self.targets.has_new_art = true;
                }
                (Err(error), sources) => {
                    log::warn!("keeping the old version: {error}");
                    // Watch both the old files and the new ones, since the fix may be in either.
                    loaded.sources.retain(|source| !sources.contains(source));
                    loaded.sources.extend(sources);
                    errors.push(error);
                }
            }
            cache.insert(key, loaded);
        }
        errors
    }

    /// How many reloads have succeeded. When it grows, rebuild whatever you derived from assets.
    pub fn reload_count(&self) -> u64 {
        self.cache.reloads
    }
}
