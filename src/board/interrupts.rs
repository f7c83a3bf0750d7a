//! Interrupts as the board's users see them. A chip is woken when it may pull its line.

use super::chipset::each;
use super::wiring::Wiring;
use super::{Board, Cycle};

impl Board {
    /// Whether an interrupt would come before an instruction that began now.
    #[inline]
    pub fn interrupt_due(&mut self, irq_masked: bool) -> bool {
        self.poll_chips();
        self.next_interrupt(irq_masked) <= self.now()
    }

    /// No interrupt is due before this time, unless the chips are touched. It may be in the past.
    #[inline]
    pub fn next_interrupt(&self, irq_masked: bool) -> Cycle {
        self.common.lines.next_interrupt(irq_masked)
    }

    /// When the next interrupt is due, and the time between them, if the system's timer runs freely
    /// and nothing else can interrupt. On a PET the retrace is that timer.
    #[inline]
    pub fn jiffy_timer(&self) -> Option<(Cycle, u64)> {
        let period = each!(&self.chips, chips => chips.jiffy_period())?;
        let due = self.common.lines.lone_irq()?;
        (!self.common.datasette.is_moving()).then_some((due, period))
    }

    /// Presses or releases RESTORE. A PET has none.
    pub fn restore(&mut self, held: bool) {
        if std::mem::replace(&mut self.common.restore_held, held) != held {
            each!(&mut self.chips, chips => chips.restore_changed(&mut self.common));
        }
    }

    /// Brings the lines up to date.
    #[inline]
    pub(super) fn poll_chips(&mut self) {
        if self.common.lines.due() < self.common.now {
            self.wake_due_chips();
        }
    }

    #[inline(never)]
    fn wake_due_chips(&mut self) {
        each!(&mut self.chips, chips => chips.wake_due(&mut self.common));
    }
}
