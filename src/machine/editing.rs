//! What a paste needs to know of the prompt, and to do there.

use super::{Machine, address};
use crate::petscii::REVERSE;
use crate::program_text::{Header, lines};

impl Machine {
    /// Whether BASIC waits for a line, and has taken every key.
    pub(crate) fn is_at_the_prompt(&self) -> bool {
        self.observer.at_prompt
            && self.typing.editor_is_idle
            && self.feeder.is_empty()
            && self.key_buffer_is_empty()
    }

    pub(crate) fn cursor_column(&self) -> u8 {
        self.host.byte(address::CURSOR_COLUMN)
    }

    /// Whether the cursor is at the start of a line, with nothing on the screen after it.
    pub(crate) fn is_blank_from_the_cursor(&self) -> bool {
        let first =
            usize::from(self.host.byte(address::CURSOR_ROW)) * usize::from(self.model().columns());
        let mut rest = self.screen_codes().into_iter().skip(first);
        self.cursor_column() == 0
            && rest
                .next()
                .is_some_and(|under_cursor| under_cursor & !REVERSE == b' ')
            && rest.all(|code| code == b' ')
    }

    /// Adds or replaces a line. The variables are overwritten, so a CLR must follow.
    pub(super) fn store_line(&mut self, number: u16, text: &[u8]) {
        let (start, file) = (self.host.word(address::PROGRAM_START), self.basic_program());
        let old = &file[size_of::<u16>()..];
        let end_of_lines = |is_before: &dyn Fn(u16) -> bool| {
            let before = lines(old).take_while(|line| is_before(line.header.number));
            before.last().map_or(0, |line| line.end)
        };
        let (from, to) = (
            end_of_lines(&|other| other < number),
            end_of_lines(&|other| other <= number),
        );
        let line = Header {
            link: u16::MAX,
            number,
        }
        .before(text);
        let new = [&old[..from], &line, &old[to..]].concat();
        let end = u16::try_from(usize::from(start) + new.len()).ok();
        let Some(end) = end.filter(|&end| end <= self.host.word(address::MEMORY_END)) else {
            return self
                .host
                .notice(format!("there is no room in memory for line {number}"));
        };
        self.store(start, &new);
        self.store(address::PROGRAM_END, &end.to_le_bytes());
        self.link_lines(start);
        self.typing.storing = true;
    }
}
