//! The bus in a snapshot.

use std::sync::Arc;

use super::conversation::Role;
use super::processor::Processor;
use super::{Bus, Conversation, DRIVES, Lines, Rom, Unit};
use crate::cpu::Cycle;
use crate::media::Drive;
use crate::snapshot::chunks::{drive, processor as chunk};
use crate::snapshot::{Error, Mirror, Snapshot};

/// No wait lets a processor get further ahead, and settling leaves none further behind.
const MOST_AHEAD: Cycle = 1 << 30;
const MOST_BEHIND: Cycle = 1 << 20;

impl Conversation {
    /// Enters it in the chunk `bus`, if the device `number` is the one that is addressed.
    pub fn store(&self, number: u8, bus: &mut drive::Bus) {
        let place = match self.role {
            Some(Role::Listener) => &mut bus.listener,
            Some(Role::Talker) => &mut bus.talker,
            None => return,
        };
        (*place, bus.channel, bus.name) = (
            Some(number.stored()),
            self.channel.stored(),
            self.name.stored(),
        );
    }

    pub fn of_device(number: u8, bus: &drive::Bus) -> Self {
        let plays = |(device, _): &(Option<drive::Device>, _)| *device == Some(number.stored());
        let roles = [(bus.listener, Role::Listener), (bus.talker, Role::Talker)];
        roles
            .into_iter()
            .find(plays)
            .map_or_else(Self::default, |(_, role)| Self {
                role: Some(role),
                channel: Mirror::restored(bus.channel),
                name: Mirror::restored(bus.name.clone()),
            })
    }
}

impl Bus {
    pub fn store(&self, snapshot: &mut Snapshot) {
        let bus = snapshot.bus.get_or_insert_default();
        for unit in self.units.iter().filter(|unit| unit.processor.is_none()) {
            unit.conversation.store(unit.number(), bus);
        }
        for (number, (dos, inside)) in DRIVES.zip(snapshot.drives()) {
            let Some(unit) = self.unit(number) else {
                continue;
            };
            *dos = Some(unit.dos.stored());
            *inside = unit.processor.as_ref().map(|processor| chunk::Inside {
                processor: processor.stored(),
                conversation: unit.conversation.stored(),
                tracks: unit.dos.stored_tracks(),
            });
        }
        let has_processor = self.units.iter().any(|unit| unit.processor.is_some());
        snapshot.wiring =
            (has_processor || self.has_true_drive || self.original.is_some()).then(|| {
                chunk::Wiring {
                    computer: self.computer.stored(),
                    has_true_drive: self.has_true_drive,
                    turns_until: self.turns_until.stored(),
                    original: self.original.as_deref().map(Rom::stored),
                }
            });
    }

    /// Takes its chunks out of `snapshot`, at a moment when the `computer` pulls these lines.
    pub fn restore(&mut self, snapshot: &mut Snapshot, computer: Lines) -> Result<(), Error> {
        let (bus, now) = (
            snapshot.bus.clone().unwrap_or_default(),
            snapshot.header.now.0,
        );
        (self.computer, self.turns_until) = (computer, now);
        if let Some(wiring) = snapshot.wiring.take() {
            self.computer = Mirror::restored(wiring.computer);
            self.has_true_drive = wiring.has_true_drive;
            self.turns_until = wiring.turns_until.0.max(now.saturating_sub(MOST_BEHIND));
            self.original = wiring.original.map(|rom| Arc::new(Rom::restored(rom)));
        }
        for (number, (dos, inside)) in DRIVES.zip(snapshot.drives()) {
            let Some(dos) = dos.take() else { continue };
            let name = format!("drive{number}");
            let dos = Drive::restored(dos, number).map_err(|cause| Error::at(&name, cause))?;
            let mut unit = Unit::new(dos);
            unit.conversation = Conversation::of_device(number, &bus);
            if let Some(inside) = inside.take() {
                let times = inside.processor.clocks();
                let processor = Processor::restored(inside.processor);
                let (own, due) = (processor.board.now, self.pace.seen(now + processor.lead));
                unit.conversation = Mirror::restored(inside.conversation);
                unit.dos.restore_tracks(inside.tracks);
                unit.processor = Some(Box::new(processor));
                let is_behind = unit.is_awake() && own + MOST_BEHIND < due;
                if is_behind || own > due + MOST_AHEAD || times.iter().any(|time| time.0 > own) {
                    let name = format!("inside{number}.processor.now");
                    return Err(Error::at(&name, "it does not fit the other clocks"));
                }
            }
            self.units.push(unit);
        }
        Ok(())
    }
}
