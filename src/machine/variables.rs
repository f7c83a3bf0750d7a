//! BASIC's variables, read from where both firmwares keep them in RAM.

use std::fmt;

use super::Machine;
use crate::basic::address::{ARRAYS_END, ARRAYS_START, VARIABLES_START};
use crate::basic::float::{self, nearest_fac, to_f64};
use crate::basic::name::{Kind, MARK, Name};
use crate::model::Place;
use crate::petscii::{self, Charset};

const NAME_LEN: u16 = 2;
/// Two bytes of name and five of value, whatever the type.
const VARIABLE_LEN: usize = 7;
/// An array starts with its name, its length in bytes, and its count of dimensions.
const ARRAY_HEADER_LEN: usize = 5;

/// What a BASIC variable holds. It displays as PRINT shows it, without spaces around a number.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A variable such as `A`. Every BASIC number is exactly an `f64`.
    Number(f64),
    /// A variable such as `A%`.
    Integer(i16),
    /// A variable such as `A$`, in PETSCII.
    Text(Vec<u8>),
}

/// A name as it is written, and its type. `None` for a function, which is kept among the variables.
fn name_of(first: u8, second: u8) -> Option<(String, Kind)> {
    let kind = Name([first, second]).kind();
    let suffix = match kind {
        Kind::Float => "",
        Kind::Integer => "%",
        Kind::String => "$",
        Kind::Function => return None,
    };
    let letters = [first, second].map(|byte| char::from(byte & !MARK));
    let name: String = letters.into_iter().filter(char::is_ascii_graphic).collect();
    Some((name + suffix, kind))
}

impl Machine {
    /// Every variable and array element by name, such as `A$` and `B(2,3)`, oldest first.
    pub fn variables(&self) -> Vec<(String, Value)> {
        let mut found = Vec::new();
        for [first, second, value @ ..] in self
            .area(VARIABLES_START, ARRAYS_START)
            .as_chunks::<VARIABLE_LEN>()
            .0
        {
            found.extend(
                name_of(*first, *second).map(|(name, kind)| (name, self.value(kind, value))),
            );
        }
        for (_, array) in self.arrays() {
            found.extend(self.elements(array).into_iter().flatten());
        }
        found
    }

    /// The address and the bytes of each array, as far as their lengths make sense.
    fn arrays(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let mut arrays = self.area(ARRAYS_START, ARRAYS_END);
        std::iter::from_fn(move || {
            let address = usize::from(self.host.word(ARRAYS_END)) - arrays.len();
            let &[_, _, low, high, _] = arrays.first_chunk::<ARRAY_HEADER_LEN>()?;
            let len = usize::from(u16::from_le_bytes([low, high]));
            let array = arrays
                .split_off(..len)
                .filter(|_| len >= ARRAY_HEADER_LEN)?;
            Some((address, array))
        })
    }

    /// One variable or array element, if the program has made it. As in BASIC, only the first two
    /// characters of a name count.
    ///
    /// ```
    /// use breadbin::{Machine, Program, Value};
    ///
    /// let mut machine = Machine::new();
    /// machine.start(&Program::from_listing("10 SUM=1.5:B%(2,3)=-7")?);
    /// machine.run(1_000_000);
    /// assert_eq!(machine.variable("sum"), Some(Value::Number(1.5)));
    /// assert_eq!(machine.variable("B%(2,3)"), Some(Value::Integer(-7)));
    /// # Ok::<(), breadbin::Error>(())
    /// ```
    pub fn variable(&self, name: &str) -> Option<Value> {
        let (kind, address) = self.locate(name)?;
        Some(self.value(kind, &self.ram()[usize::from(address)..]))
    }

    /// The type of a variable or an element, and the address of its value.
    pub(super) fn locate(&self, name: &str) -> Option<(Kind, u16)> {
        let name = Self::short_name(name);
        let kind_if = |bytes: &[u8], wanted: &str| {
            name_of(bytes[0], bytes[1]).and_then(|(own, kind)| (own == wanted).then_some(kind))
        };
        let Some((name, subscripts)) = name.strip_suffix(')').and_then(|name| name.split_once('('))
        else {
            let starts = (self.host.word(VARIABLES_START)..=u16::MAX).step_by(VARIABLE_LEN);
            let variables = self
                .area(VARIABLES_START, ARRAYS_START)
                .chunks_exact(VARIABLE_LEN);
            return (starts.zip(variables))
                .find_map(|(start, bytes)| Some((kind_if(bytes, &name)?, start + NAME_LEN)));
        };
        let (kind, address, array) = (self.arrays())
            .find_map(|(address, array)| Some((kind_if(array, name)?, address, array)))?;
        let subscripts: Vec<_> = subscripts.split(',').collect();
        let (sizes, elements) = array[ARRAY_HEADER_LEN..].split_at_checked(2 * subscripts.len())?;
        let mut index = 0_usize;
        for (&size, subscript) in sizes.as_chunks().0.iter().zip(subscripts.iter().rev()) {
            let size = usize::from(u16::from_be_bytes(size));
            let subscript = subscript
                .parse()
                .ok()
                .filter(|&subscript| subscript < size)?;
            index = index.checked_mul(size)?.checked_add(subscript)?;
        }
        let size = usize::from(kind.size());
        let fits = index < elements.len() / size
            && usize::from(array[ARRAY_HEADER_LEN - 1]) == subscripts.len();
        fits.then(|| {
            (
                kind,
                (address + ARRAY_HEADER_LEN + sizes.len() + index * size) as u16,
            )
        })
    }

    /// A name as [`Machine::variables`] spells it.
    pub(crate) fn short_name(name: &str) -> String {
        let name = name.replace(' ', "").to_ascii_uppercase();
        let end = name
            .find(|character: char| !character.is_ascii_alphanumeric())
            .unwrap_or(name.len());
        [&name[..end.min(2)], &name[end..]].concat()
    }

    /// The RAM between two of BASIC's pointers.
    fn area(&self, start: Place, end: Place) -> &[u8] {
        let [start, end] = [start, end].map(|pointer| usize::from(self.host.word(pointer)));
        self.ram().get(start..end).unwrap_or_default()
    }

    /// The sizes come last dimension first, and the first subscript varies fastest.
    fn elements(&self, array: &[u8]) -> Option<Vec<(String, Value)>> {
        let (&[first, second, _, _, dimensions], rest) = array.split_first_chunk()?;
        let (name, kind) = name_of(first, second)?;
        let (sizes, elements) = rest.split_at_checked(2 * usize::from(dimensions))?;
        let element = |(mut index, bytes): (usize, _)| {
            let mut subscripts = Vec::new();
            for &size in sizes.as_chunks().0.iter().rev() {
                let size = usize::from(u16::from_be_bytes(size)).max(1);
                subscripts.push((index % size).to_string());
                index /= size;
            }
            (
                format!("{name}({})", subscripts.join(",")),
                self.value(kind, bytes),
            )
        };
        Some(
            elements
                .chunks_exact(kind.size().into())
                .enumerate()
                .map(element)
                .collect(),
        )
    }

    fn value(&self, kind: Kind, bytes: &[u8]) -> Value {
        match kind {
            Kind::Float | Kind::Function => {
                Value::Number(to_f64(&std::array::from_fn(|index| bytes[index])))
            }
            Kind::Integer => Value::Integer(i16::from_be_bytes([bytes[0], bytes[1]])),
            Kind::String => {
                // A string can lie in ROM, so it is read as the CPU would.
                let start = u16::from_le_bytes([bytes[1], bytes[2]]);
                Value::Text(
                    (0..bytes[0])
                        .map(|offset| self.peek(start.wrapping_add(offset.into())))
                        .collect(),
                )
            }
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => {
                let exact = nearest_fac(*number).filter(|fac| to_f64(&fac.to_packed()) == *number);
                match exact.and_then(|fac| float::format(fac, &mut 0).ok()) {
                    Some(digits) => f.pad(String::from_utf8_lossy(&digits).trim_start()),
                    None => number.fmt(f),
                }
            }
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(codes) => {
                let text = codes
                    .iter()
                    .filter_map(|&code| petscii::to_char(code, Charset::Upper));
                f.pad(&text.collect::<String>())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Program;

    fn after(listing: &str) -> Machine {
        let mut machine = Machine::new();
        machine.start(&Program::from_listing(listing).unwrap());
        machine.run(1_000_000);
        machine
    }

    #[test]
    fn variables_are_listed_as_basic_prints_them() {
        let machine = after(
            "10 DIM Z$(1,1):A=-1/3:B1%=300:DEF FNF(A)=A:CD$=\"HI\"+\"!\":E=1E20:Z$(1,0)=\"X\":F=0",
        );
        let listed: Vec<_> = machine
            .variables()
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        assert_eq!(
            listed.join(" "),
            "A=-.333333333 B1%=300 CD$=HI! E=1E+20 F=0 Z$(0,0)= Z$(1,0)=X Z$(0,1)= Z$(1,1)="
        );
    }

    #[test]
    fn an_array_whose_length_is_damaged_ends_the_list() {
        let machine = after("10 A=0:B(0)=1:A=PEEK(47)+256*PEEK(48):POKE A+2,0");
        assert_eq!(machine.variables().len(), 1);
    }
}
