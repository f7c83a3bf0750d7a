//! Starting a program that takes its time to load: from a tape, or from a true drive. The run begins
//! with the LOAD, and RUN is typed if the prompt comes back.

use super::placed::{Entry, Placed};
use super::{Machine, Program, address};
use crate::petscii::control::RETURN;

impl Machine {
    pub(super) fn load_from_tape(&mut self, program: &Program) {
        let line = match program.name.strip_suffix(b"*").unwrap_or(&program.name) {
            [] => b"LOAD".to_vec(),
            name => [b"LOAD\"", name, b"\""].concat(),
        };
        self.begin_loading(&line, Entry::Basic { text: None });
    }

    pub(super) fn load_from_true_drive(&mut self, program: &Placed) {
        self.begin_loading(&program.load_command(), program.entry);
    }

    fn begin_loading(&mut self, line: &[u8], entry: Entry) {
        self.type_line(line);
        if self.has_known_roms() && self.run_to(address::LINE_ENTERED) {
            self.observer.after_loading = Some([entry.command(), vec![RETURN]].concat());
        }
    }

    /// A program that has started itself, and ended, is not started again.
    pub(super) fn finish_loading(&mut self) {
        let keys = self.observer.after_loading.take();
        if let Some(keys) = keys.filter(|_| self.error().is_none() && self.current_line().is_none())
        {
            self.store(address::KEY_BUFFER, &keys);
            self.store(address::KEY_BUFFER_LEN, &[keys.len() as u8]);
        }
    }

    /// Whether a tape is being read, or a drive's processor is at its disk.
    pub(super) fn is_loading(&self) -> bool {
        self.is_reading_tape() || self.board().bus().is_working(self.now())
    }

    fn is_reading_tape(&self) -> bool {
        let (tape, pc) = (self.board().datasette(), self.host.system.cpu.pc);
        let shows_name = address::PAUSE.contains(&pc) && self.board().is_rom(pc);
        tape.is_being_read(self.now()) || tape.is_playing() && shows_name
    }

    /// Whether nothing would be missed by hurrying. What plays music while a disk loads is a show.
    #[cfg(feature = "player")]
    pub(crate) fn only_loads(&self) -> bool {
        self.is_reading_tape() || self.is_loading() && self.board().is_silent()
    }
}
