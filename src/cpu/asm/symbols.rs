//! Labels and constants, which are numbered as they are first met.

use std::collections::HashMap;

use super::error::{Fault, Place};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SymbolId(usize);

struct Symbol<'a> {
    name: &'a str,
    first_met: Place,
    defined: bool,
    value: Option<i64>,
}

#[derive(Default)]
pub(super) struct Symbols<'a> {
    table: Vec<Symbol<'a>>,
    global: HashMap<&'a str, SymbolId>,
    scope: Scope<'a>,
}

/// The names of which each call of a macro has its own.
#[derive(Default)]
pub(super) struct Scope<'a> {
    /// The `@` names since the last ordinary label.
    local: HashMap<&'a str, SymbolId>,
    /// For each run of `-` the last such label, and for each run of `+` the next.
    anonymous: HashMap<&'a str, SymbolId>,
    parameters: HashMap<&'a str, SymbolId>,
}

fn is_global(name: &str) -> bool {
    !name.starts_with(['@', '+', '-'])
}

impl<'a> Symbols<'a> {
    /// The symbol that `name` means at this point of the source.
    pub(super) fn find(&mut self, name: &'a str, place: Place) -> SymbolId {
        let scope = match name.as_bytes() {
            [b'@', ..] => &mut self.scope.local,
            [b'+' | b'-', ..] => &mut self.scope.anonymous,
            _ if self.scope.parameters.contains_key(name) => &mut self.scope.parameters,
            _ => &mut self.global,
        };
        *scope.entry(name).or_insert_with(|| {
            self.table.push(Symbol {
                name,
                first_met: place,
                defined: false,
                value: None,
            });
            SymbolId(self.table.len() - 1)
        })
    }

    pub(super) fn define(&mut self, name: &'a str, place: Place) -> Result<SymbolId, Fault> {
        let id = self.find(name, place);
        if std::mem::replace(&mut self.table[id.0].defined, true) {
            return Err(Fault::new(place, format!("`{name}` is already defined")));
        }
        Ok(id)
    }

    pub(super) fn define_label(&mut self, name: &'a str, place: Place) -> Result<SymbolId, Fault> {
        if name.starts_with('-') {
            self.scope.anonymous.remove(name);
        }
        let id = self.define(name, place)?;
        if name.starts_with('+') {
            self.scope.anonymous.remove(name);
        } else if is_global(name) {
            self.scope.local = HashMap::new();
        }
        Ok(id)
    }

    /// A symbol for the value of one argument.
    pub(super) fn parameter(&mut self, name: &'a str, place: Place) -> SymbolId {
        self.table.push(Symbol {
            name,
            first_met: place,
            defined: true,
            value: None,
        });
        SymbolId(self.table.len() - 1)
    }

    /// Gives the caller's scope.
    pub(super) fn enter_macro(&mut self, parameters: HashMap<&'a str, SymbolId>) -> Scope<'a> {
        std::mem::replace(
            &mut self.scope,
            Scope {
                parameters,
                ..Scope::default()
            },
        )
    }

    pub(super) fn leave_macro(&mut self, callers: Scope<'a>) {
        self.scope = callers;
    }

    /// Defines what the source has not, as far as it is `known`.
    pub(super) fn supply(&mut self, known: &dyn Fn(&str) -> Option<u16>) {
        for symbol in self.table.iter_mut().filter(|symbol| !symbol.defined) {
            symbol.value = known(symbol.name).map(i64::from);
            symbol.defined = symbol.value.is_some();
        }
    }

    pub(super) fn check_all_defined(&self) -> Result<(), Fault> {
        let Some(Symbol {
            name, first_met, ..
        }) = self.table.iter().find(|s| !s.defined)
        else {
            return Ok(());
        };
        let mut defined = self.table.iter().filter(|other| other.defined);
        let hint = match defined.find(|other| other.name.eq_ignore_ascii_case(name)) {
            Some(other) if other.name != *name => format!(", but `{}` is", other.name),
            Some(_) => " within reach of this line".into(),
            None => String::new(),
        };
        Err(Fault::new(
            *first_met,
            format!("`{name}` is not defined{hint}"),
        ))
    }

    pub(super) fn name(&self, id: SymbolId) -> &str {
        self.table[id.0].name
    }

    pub(super) fn value(&self, id: SymbolId) -> Option<i64> {
        self.table[id.0].value
    }

    /// Says whether that changes the value.
    pub(super) fn set(&mut self, id: SymbolId, value: Option<i64>) -> bool {
        std::mem::replace(&mut self.table[id.0].value, value) != value
    }

    pub(super) fn is_exported(&self, id: SymbolId) -> bool {
        self.global.get(self.name(id)) == Some(&id)
    }

    pub(super) fn exported(&self) -> HashMap<String, u16> {
        let mut exported = HashMap::with_capacity(self.global.len());
        exported.extend(self.global.iter().filter_map(|(&name, &id)| {
            Some((name.to_owned(), u16::try_from(self.value(id)?).ok()?))
        }));
        exported
    }
}
