//! Device 4. It has no lines, so only the KERNAL reaches it.

use super::PRINTER;
use crate::kernal::Host;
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

/// Returns whether it answers.
pub fn hear_command(host: &mut Host, byte: u8) -> bool {
    host.printer.is_some()
        && (host.printer_state.conversation.follow(byte, PRINTER) || is_release(byte))
}

/// Returns whether it listens.
pub fn hear(host: &mut Host, byte: u8) -> bool {
    let PrinterState {
        conversation,
        is_lower_case,
    } = &mut host.printer_state;
    let Some(paper) = host.printer.as_mut().filter(|_| conversation.is_listener()) else {
        return false;
    };
    if !conversation.spell(byte) {
        let wants_lower_case = conversation.channel == LOWER_CASE_CHANNEL;
        if std::mem::replace(is_lower_case, wants_lower_case) != wants_lower_case {
            paper.push(if wants_lower_case {
                control::LOWER_CASE
            } else {
                control::UPPER_CASE
            });
        }
        paper.push(byte);
    }
    true
}
