//! Giving a BASIC variable a value from outside.

use super::{Machine, Value};
use crate::basic::address::{ARRAYS_END, HEAP_BOTTOM};
use crate::basic::float::nearest_fac;
use crate::basic::name::Kind;
use crate::basic::{GARBAGE, LINK_SIZE};
use crate::model::Family;

impl Machine {
    /// Fails with the cause. It makes no variable, since that would move the arrays.
    pub(crate) fn set_variable(&mut self, name: &str, value: &Value) -> Result<(), &'static str> {
        let (kind, address) = self.locate(name).ok_or("the program has not made it")?;
        let number = match (value, kind) {
            (Value::Text(codes), Kind::String) => return self.set_string(address, codes),
            (Value::Text(_), _) => return Err("it holds a number"),
            (_, Kind::String) => return Err("it holds text"),
            (&Value::Number(number), _) => number,
            (&Value::Integer(integer), _) => integer.into(),
        };
        if kind == Kind::Integer {
            let integer = i16::try_from(number.floor() as i64);
            let integer = integer.map_err(|_| "it holds -32768 to 32767")?;
            self.store(address, &integer.to_be_bytes());
        } else {
            let fac = nearest_fac(number).ok_or("the number is too large")?;
            self.store(address, &fac.to_packed());
        }
        Ok(())
    }

    /// Puts the text at the bottom of the heap. In BASIC 4 a link to its descriptor follows it.
    fn set_string(&mut self, descriptor: u16, codes: &[u8]) -> Result<(), &'static str> {
        let length = u8::try_from(codes.len()).map_err(|_| "it holds up to 255 characters")?;
        let has_links = self.family() == Family::Pet;
        let link = descriptor.to_le_bytes();
        let link = &link[..if has_links && length > 0 {
            LINK_SIZE.into()
        } else {
            0
        }];
        let (bottom, stored) = (self.host.word(HEAP_BOTTOM), [codes, link].concat());
        let start = bottom.checked_sub(stored.len() as u16);
        let start = start.filter(|&start| start >= self.host.word(ARRAYS_END));
        let start = start.ok_or("BASIC has no room for the text")?;
        let (old_length, old_start) = (self.peek(descriptor), self.peek_word(descriptor + 1));
        let old_link = old_start.wrapping_add(old_length.into());
        if has_links
            && old_length > 0
            && old_start >= bottom
            && self.peek_word(old_link) == descriptor
        {
            self.store(old_link, &[old_length, GARBAGE]);
        }
        let [low, high] = start.to_le_bytes();
        self.store(start, &stored);
        self.store(HEAP_BOTTOM, &[low, high]);
        self.store(descriptor, &[length, low, high]);
        Ok(())
    }
}
