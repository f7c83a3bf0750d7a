//! The VM in a snapshot: its continuation, and none of its caches.

use super::Basic;
use super::continuation::Paused;
use crate::basic::code::{Found, Hooks, Origin, Outcome, Rule};
use crate::basic::float::Fac;
use crate::basic::name::{Name, Type};
use crate::basic::runtime::Source;
use crate::snapshot::chunks::basic as chunk;
use crate::snapshot::ranges::{Bytes, List};
use crate::snapshot::{Mirror, mirror};

impl Basic {
    pub fn stored(&self, reported: chunk::Reported) -> chunk::Basic {
        let continuation = &self.continuation;
        let tops = continuation.paused.iter().map(|paused| paused.top);
        let operands = &continuation.operands[..tops.max().unwrap_or(0).into()];
        chunk::Basic {
            paused: continuation.paused.stored(),
            operands: List(operands.iter().map(Fac::stored).collect()),
            passing: continuation.passing,
            reported,
        }
    }

    pub fn restored(stored: chunk::Basic) -> Self {
        let mut basic = Self::default();
        let continuation = &mut basic.continuation;
        continuation.paused = Mirror::restored(stored.paused);
        continuation.passing = stored.passing;
        for (place, operand) in continuation.operands.iter_mut().zip(stored.operands.0) {
            *place = Fac::restored(operand);
        }
        basic
    }
}

impl Mirror<chunk::Paused> for Paused {
    fn stored(&self) -> chunk::Paused {
        chunk::Paused {
            origin: self.origin.stored(),
            pauses_before: self.pauses_before,
            stack_pointer: self.stack_pointer,
            depth: self.depth,
            return_to: self.return_to,
            top: self.top,
        }
    }

    fn restored(stored: chunk::Paused) -> Self {
        Self {
            origin: Mirror::restored(stored.origin),
            pauses_before: stored.pauses_before,
            stack_pointer: stored.stack_pointer,
            depth: stored.depth,
            return_to: stored.return_to,
            top: stored.top,
            shortcut: None,
        }
    }
}

impl Mirror<chunk::Operand> for Fac {
    fn stored(&self) -> chunk::Operand {
        Bytes([&self.to_bytes()[..], &[self.rounding()]].concat())
    }

    fn restored(stored: chunk::Operand) -> Self {
        let [bytes @ .., rounding] = <[u8; 7]>::restored(stored);
        Self::from_bytes(bytes, rounding)
    }
}

impl Mirror<chunk::Outcome> for (u16, Outcome) {
    fn stored(&self) -> chunk::Outcome {
        let (ordinal, outcome) = *self;
        chunk::Outcome {
            ordinal,
            end: outcome.end,
            found: outcome.found.stored(),
        }
    }

    fn restored(stored: chunk::Outcome) -> Self {
        let (end, found) = (stored.end, Mirror::restored(stored.found));
        (stored.ordinal, Outcome { end, found })
    }
}

mirror! { Origin as chunk::Origin { rule, start, given, hooks, outcomes } }
mirror! { Hooks as chunk::Hooks { operands, characters } }
mirror! { Found as chunk::Found: Value(value_type) | Character(character) }
mirror! { Type as chunk::Type: Number | String }
mirror! { Source as chunk::Source: Input | Get | Read }
mirror! { Name(_) as [u8; 2] }
mirror! { Rule as chunk::Rule:
    Statement | Arguments(keyword) | Expression | Number | Parenthesised | Operand | Byte
    | AddressAndByte | Subscript | Variable | LoadParameters | OpenParameters | FileName
    | FunctionBody | Constant | Declaration | PlainVariable | FunctionName | DefinedFunction | Element(name)
    | Dimensions(name) | Loops | Answer | Items(source) | MoreItems(source) | LoadName | LoadDevice
}
