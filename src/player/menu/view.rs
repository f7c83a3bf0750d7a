//! A screen, as the user has left it: what is searched for, selected and in sight.

use std::path;

use super::browser;
use super::page::{Item, Page};
use super::screens::Facts;
use crate::player::screen::{Purpose, Screen};

pub struct View {
    pub screen: Screen,
    pub page: Page,
    pub search: String,
    /// What the search leads to, if it is a path.
    typed: Option<Item>,
    /// The places of the items that the search has left.
    found: Vec<usize>,
    pub selected: usize,
    /// The first item that shows.
    pub top: usize,
}

impl View {
    pub fn of(screen: Screen, facts: &Facts) -> Self {
        let mut view = Self {
            page: screen.page(facts),
            screen,
            search: String::new(),
            typed: None,
            found: Vec::new(),
            selected: 0,
            top: 0,
        };
        view.search(facts);
        view
    }

    pub fn refresh(&mut self, facts: &Facts) {
        self.page = self.screen.page(facts);
        self.search(facts);
    }

    pub fn len(&self) -> usize {
        self.found.len() + usize::from(self.typed.is_some())
    }

    pub fn item(&self, index: usize) -> Option<&Item> {
        let found = self.found.iter().map(|&place| &self.page.items[place]);
        self.typed.iter().chain(found).nth(index)
    }

    /// A single step goes round the ends. A page with nothing to choose just scrolls.
    pub fn step(&mut self, by: isize, rows: usize) {
        let last = self.len().saturating_sub(1);
        if self.page.items.iter().all(|item| item.command.is_none()) {
            self.top = self
                .top
                .saturating_add_signed(by)
                .min(self.len().saturating_sub(rows));
            self.selected = self.top;
            return;
        }
        self.selected = match (by, self.selected) {
            (-1, 0) => last,
            (1, selected) if selected == last => 0,
            _ => self.selected.saturating_add_signed(by).min(last),
        };
    }

    pub fn edit_search(&mut self, edit: impl FnOnce(&mut String), facts: &Facts) {
        edit(&mut self.search);
        self.selected = 0;
        self.search(facts);
    }

    /// Names that begin with the search come before those that only contain it.
    fn search(&mut self, facts: &Facts) {
        let wanted = self.search.to_lowercase();
        let place = |(index, item): (usize, &Item)| {
            Some((item.label.to_lowercase().find(&wanted)? > 0, index))
        };
        let mut found: Vec<_> = self
            .page
            .items
            .iter()
            .enumerate()
            .filter_map(place)
            .collect();
        found.sort_unstable();
        self.found = found.into_iter().map(|(_, index)| index).collect();
        let folder = match &self.screen {
            _ if !self.search.contains(path::is_separator) => None,
            Screen::Open => Some((facts.platform.usual_folder(), Purpose::Open)),
            Screen::Folder(folder, purpose) => Some((folder.clone(), *purpose)),
            _ => None,
        };
        self.typed = folder.and_then(|(folder, purpose)| {
            Some(browser::item(
                facts.platform.look_up(&folder, &self.search)?,
                purpose,
            ))
        });
        self.selected = self.selected.min(self.len().saturating_sub(1));
    }
}
