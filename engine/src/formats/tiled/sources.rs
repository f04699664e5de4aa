//! Reads the files that a map names, within its budget.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::project::{Class, Classes, read_classes};
use super::properties::parse_color;
use super::schema;
use super::tileset::SharedTileset;
use crate::formats::linked_image::read_linked_image;
use crate::formats::map_budget::Budget;
use crate::formats::{ReadFile, StoreImage};
use crate::image::Image;
use crate::math::Color;

/// The budget's charge for opening a file.
const FILE_BYTES: usize = 4096;

/// Where the files of a map or a world come from, and where its images go.
pub(super) struct Sources<'a> {
    map: PathBuf,
    pub files: &'a mut dyn ReadFile,
    pub images: &'a mut dyn StoreImage,
    pub budget: Budget,
    /// By referring file, link and colour key, so that an image that many tiles name is read once.
    images_by_link: HashMap<(PathBuf, String, Option<Color>), Image>,
    /// The images that have been charged to the budget.
    counted: HashSet<Image>,
    /// By file, since each of a map's templates names its tileset again.
    pub tilesets: HashMap<PathBuf, SharedTileset>,
    /// The project is looked for only once something in the map has a class.
    classes: Option<Classes>,
}

impl<'a> Sources<'a> {
    pub fn new(map: &Path, files: &'a mut dyn ReadFile, images: &'a mut dyn StoreImage) -> Self {
        let (budget, images_by_link, counted, tilesets) = Default::default();
        let map = map.to_owned();
        Self { map, files, images, budget, images_by_link, counted, tilesets, classes: None }
    }

    /// Moves on to another map of a world, whose file is this long.
    pub fn start_map(&mut self, path: &Path, bytes: usize) -> Result<(), String> {
        if path.parent() != self.map.parent() {
            self.classes = None;
        }
        self.map = path.to_owned();
        self.budget.spend(FILE_BYTES + bytes / 4)
    }

    /// The class with this name in the map's project, if there are both.
    pub fn class(&mut self, name: &str) -> Result<Option<Rc<Class>>, String> {
        if name.is_empty() {
            return Ok(None);
        }
        let classes = match &self.classes {
            Some(classes) => classes,
            None => self.classes.insert(read_classes(&self.map, self.files)?),
        };
        Ok(classes.get(name).cloned())
    }

    /// `key` is the colour to make transparent.
    pub fn image(
        &mut self,
        referrer: &Path,
        link: &str,
        key: Option<&str>,
    ) -> Result<Image, String> {
        let key = key.map(parse_color).transpose()?;
        let name = (referrer.to_owned(), link.to_owned(), key);
        if let Some(&image) = self.images_by_link.get(&name) {
            return Ok(image);
        }
        let (path, bytes) = read_linked_image(self.files, referrer, link)?;
        let image = self.images.add(&path, &bytes, key).map_err(|cause| cause.to_string())?;
        self.images_by_link.insert(name, image);
        if self.counted.insert(image) {
            self.budget.spend(FILE_BYTES)?;
            self.budget.spend_on_image(image)?;
        } else {
            self.budget.spend(FILE_BYTES + bytes.len())?;
        }
        Ok(image)
    }

    /// Reads a tileset or a template and hands it to `use_file`. Any error names the file.
    pub fn with_file<File: serde::de::DeserializeOwned, T>(
        &mut self,
        path: &Path,
        kind: &str,
        use_file: impl FnOnce(&mut Self, File) -> Result<T, String>,
    ) -> Result<T, String> {
        let bytes = self.files.read(path).map_err(|cause| cause.to_string())?;
        // Parsing a byte is several times the work of copying it.
        self.budget.spend(FILE_BYTES + 4 * bytes.len())?;
        let used = schema::parse(&bytes, kind).and_then(|file| use_file(self, file));
        used.map_err(|cause| format!("{}: {cause}", path.display()))
    }
}
