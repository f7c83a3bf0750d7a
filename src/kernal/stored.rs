//! The host in a snapshot: the system, the debt and the devices.

use std::sync::Arc;

use super::Host;
use super::printer::PrinterState;
use crate::board::{Board, Roms, System};
use crate::cpu::Cpu;
use crate::media::Drive;
use crate::serial::FIRST_DRIVE;
use crate::snapshot::chunks::drive::Printer;
use crate::snapshot::chunks::firmware::Kernal;
use crate::snapshot::{Error, Mirror, Snapshot};

impl Host {
    pub fn stored(&self) -> Snapshot {
        let System { cpu, board, .. } = &self.system;
        let mut snapshot = Snapshot {
            cpu: Some(cpu.stored(board.now())),
            kernal: Some(Kernal {
                debt: self.debt.stored(),
            }),
            tape: self.tape.as_ref().map(Drive::stored),
            printer: self.printer.stored().map(|paper| Printer { paper }),
            ..board.stored()
        };
        self.printer_state
            .store(snapshot.bus.get_or_insert_default());
        snapshot
    }

    /// Takes its chunks out of `snapshot`.
    pub fn restored(snapshot: &mut Snapshot, roms: Arc<Roms>) -> Result<Self, Error> {
        let board = Board::restored(snapshot, roms)?;
        let system = match snapshot.cpu.take() {
            Some(cpu) => System::join(Cpu::restored(cpu, board.now()), board),
            None => System::new(board),
        };
        let tape = snapshot
            .tape
            .take()
            .map(|tape| Drive::restored(tape, FIRST_DRIVE));
        let debt = snapshot.kernal.take().map(|kernal| kernal.debt);
        Ok(Self {
            debt: debt.map(Mirror::restored).unwrap_or_default(),
            printer_state: PrinterState::restored(&snapshot.bus.take().unwrap_or_default()),
            tape: tape.transpose().map_err(|cause| Error::at("tape", cause))?,
            printer: snapshot.printer.take().map(|printer| printer.paper.0),
            ..Self::new(system)
        })
    }
}
