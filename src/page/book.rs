//! A file's pages, one at a time.

use std::sync::Arc;

use image::GrayImage;

use super::decode::{Document, Picture};
use super::error::{Cause, Error};
use super::framing::Framing;
use super::layout;
use super::lines::Passage;
use super::origin::Origin;

/// A picture or a PDF.
pub struct File {
    /// For messages.
    pub name: String,
    /// All of it.
    pub bytes: Arc<Vec<u8>>,
}

/// A file whose pages have been counted.
pub struct Book {
    name: Arc<str>,
    document: Document,
}

/// A page that has been decoded, or has failed to be.
pub struct Page {
    origin: Origin,
    picture: Result<Picture, Cause>,
}

/// What has been read on a page, before it is joined to the others.
#[derive(Clone)]
pub struct Findings {
    pub(super) origin: Origin,
    pub(super) passages: Result<Vec<Passage>, Cause>,
}

impl Book {
    /// # Errors
    ///
    /// If it is no picture, or its pages cannot be found.
    pub fn open(file: &File) -> Result<Self, Error> {
        let document = Document::open(Arc::clone(&file.bytes));
        Ok(Self {
            name: file.name.as_str().into(),
            document: document.map_err(|cause| cause.in_file(&file.name))?,
        })
    }

    pub fn pages(&self) -> usize {
        self.document.pages()
    }

    /// They count from 1.
    pub fn page(&self, number: usize) -> Page {
        let count = self.pages();
        Page {
            origin: Origin {
                file: Arc::clone(&self.name),
                page: (count > 1).then_some(number),
                cap: 0.0,
            },
            picture: match (1..=count).contains(&number) {
                true => self.document.picture(number - 1),
                false => Err(Cause::NoSuchPage(number, count)),
            },
        }
    }
}

impl Page {
    /// How it looks.
    pub fn grey(&self) -> Option<&GrayImage> {
        self.picture.as_ref().ok().map(|picture| &picture.grey)
    }

    /// The part of it that someone has marked, held as they hold it.
    #[must_use]
    pub fn framed(&self, framing: Framing) -> Self {
        let picture = self.picture.as_ref().map_err(Cause::clone);
        Self {
            origin: self.origin.clone(),
            picture: picture.and_then(|picture| framing.apply(picture)),
        }
    }

    pub fn read(self) -> Findings {
        let Self { origin, picture } = self;
        let mut first_row = 1;
        let passage = |block: layout::Block| {
            let rows = block.rows.len();
            first_row += rows;
            Passage::of(block, &origin, first_row - rows)
        };
        let blocks = picture.and_then(layout::blocks);
        Findings {
            passages: blocks.map(|blocks| blocks.into_iter().map(passage).collect()),
            origin,
        }
    }
}
