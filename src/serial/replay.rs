//! Handing a drive over to an original ROM, which knows nothing of what our DOS has been told.
//!
//! The ROM is started on a bus of its own, and told the same again. The computer sees none of the
//! time that this takes.

use std::sync::Arc;

use super::command::{LISTEN, NOBODY, OPEN_CHANNEL, TALK, USE_CHANNEL};
use super::conversation::Role;
use super::processor::{Core, Processor};
use super::{Bus, Call, Conversation, Failure, Lines, Rom};
use crate::cpu::Cycle;
use crate::media::Reopening;

/// It tests its memory first.
const BOOT_CYCLES: Cycle = 1_500_000;
/// All but the BAM's.
const BUFFER_SPACE: std::ops::Range<usize> = 0x0300..0x0700;

impl Bus {
    pub(super) fn hand_over(
        &mut self,
        index: usize,
        rom: Arc<Rom>,
        now: Cycle,
        message_ends: bool,
    ) {
        let mut unit = self.units.remove(index);
        let message = (unit.conversation.name.clone()).unwrap_or(unit.message_to_dos().into());
        let conversation = std::mem::take(&mut unit.conversation);
        let (number, reopenings) = (unit.number(), unit.dos.give_way());
        let buffers = unit.dos.ram()[BUFFER_SPACE].to_vec();
        let mut processor = Processor::new(rom, self.pace.heard(now));
        processor.may_sleep = false;
        Core::new(&mut processor, &mut unit.dos, &mut unit.conversation).reset();
        unit.processor = Some(Box::new(processor));

        let mut own = Self {
            units: vec![unit],
            computer: Lines::NONE,
            original: None,
            has_true_drive: true,
            ..*self
        };
        let mut call = own.call(now, now);
        call.pause(BOOT_CYCLES);
        let booted = call.now;
        // Code may have come by way of a channel, or from a block.
        own.units[0].dos.ram_mut()[BUFFER_SPACE].copy_from_slice(&buffers);
        let call = own.call(now, booted);
        // What a ROM of some other kind does not follow is lost on it.
        let mut replay = Replay { call, number };
        let _ = (reopenings
            .iter()
            .try_for_each(|channel| replay.reopen(channel)))
        .and_then(|()| replay.resume(&conversation, &message, message_ends, self.computer));
        replay.call.set(self.computer);
        let lead = replay.call.now - now;
        let mut unit = own.units.remove(0);
        unit.processor
            .iter_mut()
            .for_each(|processor| processor.lead = lead);
        self.units.insert(index, unit);
    }
}

struct Replay<'a> {
    call: Call<'a>,
    number: u8,
}

impl Replay<'_> {
    fn reopen(
        &mut self,
        Reopening {
            channel,
            name,
            position,
        }: &Reopening,
    ) -> Result<(), Failure> {
        self.call.command(LISTEN | self.number)?;
        self.call.command(OPEN_CHANNEL | channel)?;
        self.say(name, true)?;
        self.release(LISTEN)?;
        if *position > 0 {
            self.call.command(TALK | self.number)?;
            self.call.command(USE_CHANNEL | channel)?;
            self.call.turn_around();
            (0..*position)
                .try_for_each(|_| self.call.receive().map(drop))
                .ok_or(Failure::TimedOut)?;
        }
        // This is answered only when the disk has been read.
        self.release(TALK)
    }

    fn resume(
        &mut self,
        Conversation {
            role,
            channel,
            name,
        }: &Conversation,
        message: &[u8],
        message_ends: bool,
        lines: Lines,
    ) -> Result<(), Failure> {
        let Some(role) = role else { return Ok(()) };
        self.call
            .command(self.number | if *role == Role::Talker { TALK } else { LISTEN })?;
        if lines.has(Lines::ATN) {
            return Ok(());
        }
        self.call.command(
            channel
                | if name.is_some() {
                    OPEN_CHANNEL
                } else {
                    USE_CHANNEL
                },
        )?;
        match role {
            Role::Talker => self.call.turn_around(),
            Role::Listener => self.say(message, message_ends)?,
        }
        Ok(())
    }

    fn say(&mut self, message: &[u8], ends: bool) -> Result<(), Failure> {
        self.call.set(Lines::CLOCK);
        let mut bytes = (1..).zip(message);
        bytes.try_for_each(|(count, &byte)| self.call.send(byte, ends && count == message.len()))
    }

    fn release(&mut self, role: u8) -> Result<(), Failure> {
        self.call.command(role | NOBODY)?;
        self.call.release(Lines::ATN);
        self.call.let_go();
        Ok(())
    }
}
