//! The menu: a stack of screens, and the way through them.

mod browser;
mod draw;
mod gesture;
mod help;
mod page;
mod screens;
mod view;

use std::path::PathBuf;

use super::command::Command;
use super::picture::{Picture, Point};
use super::platform::Target;
use super::rewind::picture_of;
use super::screen::Screen;
use draw::{Layout, Spot};
pub use gesture::Gesture;
use page::Preview;
pub use screens::{Facts, progress_in_words};
use view::View;

#[derive(Default)]
pub struct Menu {
    /// Empty while it is closed.
    views: Vec<View>,
    /// The files that are to be opened together.
    pages: Vec<PathBuf>,
    preview: Option<(Preview, Option<Picture>)>,
    /// As it was last drawn.
    layout: Layout,
}

impl Menu {
    pub fn screen(&self) -> Option<&Screen> {
        self.views.last().map(|view| &view.screen)
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    pub fn back(&mut self) {
        self.views.pop();
        if self.views.is_empty() {
            self.close();
        }
    }

    /// One folder takes the place of another, so that the way back stays short.
    pub fn show(&mut self, screen: Screen, facts: &Facts) {
        let is_folder = |screen: &Screen| matches!(screen, Screen::Open | Screen::Folder(..));
        self.views
            .pop_if(|view| is_folder(&view.screen) && is_folder(&screen));
        self.views.push(View::of(screen, facts));
    }

    pub fn replace(&mut self, screen: Screen, facts: &Facts) {
        self.views.pop();
        self.show(screen, facts);
    }

    /// Brings the screen up to date with what a command has changed.
    pub fn refresh(&mut self, facts: &Facts) {
        if let Some(view) = self.views.last_mut() {
            view.refresh(facts);
        }
    }

    pub fn mark_page(&mut self, file: PathBuf) {
        match self.pages.iter().position(|page| *page == file) {
            Some(index) => _ = self.pages.remove(index),
            None => self.pages.push(file),
        }
    }

    pub fn follow(&mut self, gesture: Gesture, facts: &Facts) -> Option<Command> {
        let view = self.views.last_mut()?;
        match gesture {
            Gesture::Move(by) => view.step(by, self.layout.rows),
            Gesture::Choose if view.len() == 0 && view.search.is_empty() => {
                return Some(Command::Back);
            }
            Gesture::Choose => return self.choose(),
            Gesture::Second => {
                let item = view.item(view.selected)?;
                let leads_on =
                    |command: &Command| matches!(command, Command::Show(_) | Command::Change(_));
                return item
                    .second_command
                    .clone()
                    .or(item.command.clone().filter(leads_on));
            }
            Gesture::Back if view.search.is_empty() => return Some(Command::Back),
            Gesture::Back => view.edit_search(String::clear, facts),
            Gesture::Erase => view.edit_search(|search| _ = search.pop(), facts),
            Gesture::Type(character) if view.page.is_searchable => {
                view.edit_search(|search| search.push(character), facts);
            }
            Gesture::Type(' ') => return self.choose(),
            Gesture::Type(letter) => {
                let letter = Some(letter.to_ascii_uppercase());
                view.selected = view
                    .page
                    .items
                    .iter()
                    .position(|item| item.letter == letter)?;
                return self.choose();
            }
            Gesture::Hover(point) | Gesture::Click(point) | Gesture::RightClick(point) => {
                return self.point(gesture, point, facts);
            }
        }
        None
    }

    /// Whether what is typed is taken as it is, and not as the letter of an item.
    pub fn is_searchable(&self) -> bool {
        self.views
            .last()
            .is_some_and(|view| view.page.is_searchable)
    }

    fn point(&mut self, gesture: Gesture, point: Point, facts: &Facts) -> Option<Command> {
        let view = self.views.last_mut()?;
        let spot = self.layout.spot(point);
        let item = match spot {
            Spot::Row(row) => Some(view.top + row).filter(|&index| index < view.len()),
            _ => None,
        };
        view.selected = item.unwrap_or(view.selected);
        let has_second = item
            .and_then(|index| view.item(index))
            .is_some_and(|item| item.second_command.is_some());
        match (gesture, spot) {
            (Gesture::Click(_), _) if item.is_some() => self.choose(),
            (Gesture::Click(_), Spot::Title) => Some(Command::Back),
            (Gesture::Click(_), Spot::Outside) => Some(Command::Menu),
            (Gesture::RightClick(_), _) if has_second => self.follow(Gesture::Second, facts),
            (Gesture::RightClick(_), _) => Some(Command::Back),
            _ => None,
        }
    }

    /// A file comes after the pages that are marked, unless it is one of them.
    fn choose(&self) -> Option<Command> {
        let view = self.views.last()?;
        Some(match view.item(view.selected)?.command.clone()? {
            Command::Open(Target::Files(mut files)) if view.page.is_searchable => {
                files.retain(|file| !self.pages.contains(file));
                Command::Open(Target::Files([self.pages.clone(), files].concat()))
            }
            command => command,
        })
    }

    pub fn draw(&mut self, picture: &mut Picture, facts: &Facts) {
        let Some(view) = self.views.last_mut() else {
            return;
        };
        let wanted = view
            .item(view.selected)
            .and_then(|item| item.preview.clone());
        if wanted.as_ref() != self.preview.as_ref().map(|(shown, _)| shown) {
            self.preview = wanted.map(|preview| {
                let picture = match &preview {
                    Preview::State(file) => facts
                        .platform
                        .read_state(file)
                        .ok()
                        .and_then(|state| picture_of(&state)),
                    Preview::Past(age) => facts.history.snapshot(*age).and_then(picture_of),
                };
                (preview, picture)
            });
        }
        self.layout = Layout::new(picture, view);
        view.top = view.top.clamp(
            (view.selected + 1).saturating_sub(self.layout.rows),
            view.selected,
        );
        let preview = self
            .preview
            .as_ref()
            .and_then(|(_, picture)| picture.as_ref());
        self.layout.draw(picture, view, &self.pages, preview);
    }
}
