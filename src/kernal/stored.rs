//! The host in a snapshot: the system, the debt and the devices.

use std::sync::Arc;

use super::Host;
use crate::board::{Board, Roms, System};
use crate::cpu::Cpu;
use crate::media::Drive;
use crate::snapshot::chunks::drive::Printer;
use crate::snapshot::chunks::firmware::Kernal;
use crate::snapshot::{Error, Mirror, Snapshot};

impl Host {
    pub fn stored(&self) -> Snapshot {
        let System { cpu, board, .. } = &self.system;
        Snapshot {
            cpu: Some(cpu.stored(board.now())),
            kernal: Some(Kernal {
                debt: self.debt.stored(),
            }),
            bus: Some(self.serial.stored()),
            drive8: self.drive.as_ref().map(Drive::stored),
            tape: self.tape.as_ref().map(Drive::stored),
            printer: self.printer.stored().map(|paper| Printer { paper }),
            ..board.stored()
        }
    }

    /// Takes its chunks out of `snapshot`.
    pub fn restored(snapshot: &mut Snapshot, roms: Arc<Roms>) -> Result<Self, Error> {
        let board = Board::restored(snapshot, roms);
        let system = match snapshot.cpu.take() {
            Some(cpu) => System::join(Cpu::restored(cpu, board.now()), board),
            None => System::new(board),
        };
        let drive = |name, stored: &mut Option<_>| {
            let drive = stored.take().map(Drive::restored).transpose();
            drive.map_err(|cause| Error::at(name, cause))
        };
        let debt = snapshot.kernal.take().map(|kernal| kernal.debt);
        Ok(Self {
            debt: debt.map(Mirror::restored).unwrap_or_default(),
            serial: snapshot
                .bus
                .take()
                .map(Mirror::restored)
                .unwrap_or_default(),
            drive: drive("drive8", &mut snapshot.drive8)?,
            tape: drive("tape", &mut snapshot.tape)?,
            printer: snapshot.printer.take().map(|printer| printer.paper.0),
            ..Self::new(system)
        })
    }
}
