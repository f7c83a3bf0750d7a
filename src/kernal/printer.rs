//! Device 4. It has no lines, so only the KERNAL reaches it.

use super::devices::PRINTER;
use crate::petscii::control;
use crate::serial::Conversation;
use crate::serial::command::is_release;
use crate::snapshot::chunks::drive as chunk;

/// The channel on which a Commodore printer uses lower case.
const LOWER_CASE_CHANNEL: u8 = 7;

#[derive(Clone, Debug, Default)]
pub struct PrinterState {
    conversation: Conversation,
    is_lower_case: bool,
}

impl PrinterState {
    pub fn is_addressed(&self) -> bool {
        self.conversation.role.is_some()
    }

    /// Returns whether it answers.
    pub fn hear_command(&mut self, byte: u8) -> bool {
        self.conversation.follow(byte, PRINTER) || is_release(byte)
    }

    /// Returns whether it listens.
    pub fn hear(&mut self, byte: u8, paper: &mut Vec<u8>) -> bool {
        if !self.conversation.is_listener() {
            return false;
        }
        if !self.conversation.spell(byte) {
            let wants_lower_case = self.conversation.channel == LOWER_CASE_CHANNEL;
            if std::mem::replace(&mut self.is_lower_case, wants_lower_case) != wants_lower_case {
                paper.push(match wants_lower_case {
                    true => control::LOWER_CASE,
                    false => control::UPPER_CASE,
                });
            }
            paper.push(byte);
        }
        true
    }

    pub fn store(&self, bus: &mut chunk::Bus) {
        self.conversation.store(PRINTER, bus);
        bus.printing_lower_case = self.is_lower_case;
    }

    pub fn restored(bus: &chunk::Bus) -> Self {
        Self {
            conversation: Conversation::of_device(PRINTER, bus),
            is_lower_case: bus.printing_lower_case,
        }
    }
}
