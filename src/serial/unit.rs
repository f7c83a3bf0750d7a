//! One drive on the bus.

use std::sync::Arc;

use super::pace::Pace;
use super::processor::{Core, Processor, State};
use super::{Conversation, Lines, Rom, rom};
use crate::cpu::Cycle;
use crate::media::{COMMAND_CHANNEL, Drive, Sent};

#[derive(Clone, Debug)]
pub struct Unit {
    pub(super) dos: Drive,
    pub(super) conversation: Conversation,
    /// There is none until something has needed it.
    pub(super) processor: Option<Box<Processor>>,
}

impl Unit {
    pub(super) fn new(dos: Drive) -> Self {
        Self {
            dos,
            conversation: Conversation::default(),
            processor: None,
        }
    }

    pub(super) fn number(&self) -> u8 {
        self.dos.jumpers()
    }

    #[inline]
    pub(super) fn is_awake(&self) -> bool {
        self.awake().is_some()
    }

    #[inline]
    fn awake(&self) -> Option<&Processor> {
        (self.processor.as_deref()).filter(|processor| processor.state != State::Asleep)
    }

    pub(super) fn stays_awake(&self) -> bool {
        self.awake().is_some_and(|processor| !processor.may_sleep)
    }

    /// Whether its light is on at this time of the computer's.
    #[cfg(feature = "player")]
    pub fn is_lit(&self, now: Cycle) -> bool {
        const BLINK_CYCLES: Cycle = 170_000;
        let is_original = self
            .awake()
            .is_some_and(|processor| processor.rom.is_original);
        match self.awake() {
            Some(processor) if is_original || !self.dos.has_error() => processor.board.is_lit(),
            _ if self.dos.has_error() => (now / BLINK_CYCLES).is_multiple_of(2),
            _ => self.dos.has_open_file(),
        }
    }

    pub(super) fn change_disk(&mut self, mounted: Drive) {
        if self.dos.reattach(mounted)
            && let Some(processor) = &mut self.processor
        {
            processor.board.swap_disk();
        }
    }

    pub(super) fn reset(&mut self) {
        self.dos.store_tracks();
        (self.conversation, self.processor) = Default::default();
        self.dos.clear_variables();
    }

    pub(super) fn keep_awake(&mut self) {
        if let Some(processor) = &mut self.processor {
            processor.may_sleep = false;
        }
    }

    /// The processor with all that it is joined to. One that is new, or asleep, is brought to `now`.
    fn core(&mut self, pace: Pace, now: Cycle) -> Core<'_> {
        let is_new = self.processor.is_none();
        let new = || Box::new(Processor::new(Arc::clone(Rom::built_in()), pace.heard(now)));
        let processor = self.processor.get_or_insert_with(new);
        let now = pace.heard(now + processor.lead);
        let mut core = Core::new(processor, &mut self.dos, &mut self.conversation);
        if is_new {
            rom::switch_on(&mut core);
            core.dos.take_seek();
        }
        core.sleep_until(now);
        core
    }

    /// Starts the built-in firmware where it would be by now, while the computer pulls these `lines`.
    pub(super) fn wake(&mut self, lines: Lines, pace: Pace, now: Cycle) {
        rom::wake(&mut self.core(pace, now), lines);
    }

    /// Hears a command with the processor asleep. Returns whether the drive is addressed.
    pub(super) fn hear_command(
        &mut self,
        byte: u8,
        rom: Option<&Rom>,
        pace: Pace,
        now: Cycle,
    ) -> bool {
        let is_addressed = self.conversation.hear_command(byte, &mut self.dos);
        if self.dos.has_request() || self.processor.is_some() && self.dos.has_sought() {
            let mut core = self.core(pace, now);
            rom::follow_dos(&mut core, rom);
        }
        is_addressed
    }

    /// Whether there is code or a job for the processor.
    pub(super) fn has_work(&self) -> bool {
        (self.processor.as_ref()).is_some_and(|processor| rom::has_work(processor, &self.dos))
    }

    /// The command or the name that it is being given.
    pub(super) fn message_to_dos(&self) -> &[u8] {
        match (&self.conversation.name, self.conversation.channel) {
            (Some(name), COMMAND_CHANNEL) => name,
            (None, COMMAND_CHANNEL) => self.dos.unfinished_command(),
            _ => &[],
        }
    }

    pub(super) fn hear(&mut self, byte: u8) -> bool {
        self.conversation.hear(byte, &mut self.dos)
    }

    pub(super) fn say(&mut self) -> Option<Sent> {
        self.conversation.say(&mut self.dos)
    }

    #[inline]
    pub(super) fn expect(&mut self, computer: Lines, pace: Pace, now: Cycle) {
        let processor = self.processor.as_mut();
        if let Some(processor) = processor.filter(|processor| processor.state != State::Asleep) {
            processor
                .board
                .expect(computer, pace.heard(now + processor.lead));
        }
    }

    #[inline]
    pub(super) fn run(&mut self, others: Lines, pace: Pace, now: Cycle) {
        if let Some(processor) = &mut self.processor {
            let until = pace.seen(now + processor.lead);
            processor.board.wires.others = others;
            let mut core = Core::new(processor, &mut self.dos, &mut self.conversation);
            rom::run(&mut core, until);
        }
    }

    /// What it pulls at `now`, while the `computer` pulls these.
    #[inline]
    pub(super) fn pulled(&self, computer: Lines, pace: Pace, now: Cycle) -> Lines {
        match self.awake() {
            Some(processor) => processor
                .board
                .wires
                .pulled(computer, pace.seen(now + processor.lead)),
            None => {
                Lines::DATA.when(computer.has(Lines::ATN) || self.conversation.listens(&self.dos))
            }
        }
    }

    /// The same, for what it has heard of the computer itself.
    pub(super) fn driven(&self, pace: Pace, now: Cycle) -> Lines {
        let heard = self.awake().map(|processor| processor.board.wires.computer);
        self.pulled(heard.unwrap_or_default(), pace, now)
    }

    pub(super) fn is_working(&self, pace: Pace, now: Cycle) -> bool {
        (self.awake())
            .is_some_and(|processor| processor.board.is_working(pace.seen(now + processor.lead)))
    }
}
