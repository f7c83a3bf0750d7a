//! The monitor's and the profiler's part in a run.

use anyhow::ensure;

use super::Session;
use crate::frontend::launch::Source;
use crate::frontend::monitor::{Monitor, Opening, Verdict};
use crate::frontend::profile::Named;
use crate::frontend::reading::Subject;
use crate::frontend::symbols::Symbols;
use crate::machine::{Frame, Machine, Stop};
use crate::model::Model;

impl Session {
    /// Stops the machine, and gives the terminal to the monitor.
    pub fn open_monitor(&mut self) -> anyhow::Result<()> {
        ensure!(
            self.recorder.is_none(),
            "A run that is being recorded has no monitor"
        );
        if self.monitor.is_some() {
            self.break_into_monitor();
            return Ok(());
        }
        self.monitor = Some(Monitor::on_stdin(&Opening::default())?);
        self.read_symbols()
    }

    /// What the screen holds, while the monitor has stopped the beam.
    pub fn still(&mut self) -> Option<&Frame> {
        self.monitor.as_mut()?.still(&self.machine)
    }

    pub(super) fn read_symbols(&mut self) -> anyhow::Result<()> {
        let symbols = self.symbols_for(&self.subject, &self.source, self.machine.model())?;
        self.set_symbols(symbols);
        Ok(())
    }

    /// Files that were named are read even if nothing needs them, so that their mistakes show.
    pub(super) fn symbols_for(
        &self,
        subject: &Subject,
        source: &Source,
        model: Model,
    ) -> anyhow::Result<Symbols> {
        let are_needed = self.monitor.is_some() || self.settings.wants_profile();
        match are_needed || !subject.labels.is_empty() {
            true => subject.symbols(source, model),
            false => Ok(Symbols::default()),
        }
    }

    pub(super) fn set_symbols(&mut self, symbols: Symbols) {
        if let Some(monitor) = &mut self.monitor {
            monitor.symbols = symbols.clone();
        }
        self.symbols = symbols;
    }

    /// Whether there is a monitor, and a running machine for it to stop.
    pub(super) fn break_into_monitor(&mut self) -> bool {
        let monitor = self.monitor.as_mut().filter(|monitor| monitor.is_running());
        monitor
            .map(|monitor| monitor.stopped(&mut self.machine, Stop::Limit))
            .is_some()
    }

    /// Lets the monitor carry out its commands, which may step the machine.
    pub(super) fn is_held(&mut self) -> anyhow::Result<bool> {
        let Some(monitor) = &mut self.monitor else {
            return Ok(false);
        };
        let before = self.machine.cycles();
        let verdict = monitor.poll(&mut self.machine, self.settings.is_headless);
        if monitor.take_jump() {
            self.machine.set_sample_rate(self.rate_to_make());
        }
        self.collect(self.machine.cycles().saturating_sub(before))?;
        match verdict {
            Verdict::Run | Verdict::Hold => {}
            Verdict::Leave => {
                self.symbols = self
                    .monitor
                    .take()
                    .map(|monitor| monitor.symbols)
                    .unwrap_or_default();
                self.notice("the monitor's input has ended, so the machine runs on".into());
            }
            Verdict::Quit => (self.end, self.is_abandoned) = (Some(self.usual_end()), true),
        }
        Ok(verdict == Verdict::Hold)
    }

    pub(super) fn folded_stacks(&self) -> Vec<u8> {
        let profile = named_profile(&self.machine, &self.monitor, &self.symbols);
        profile
            .map(|profile| profile.folded_stacks())
            .unwrap_or_default()
            .into()
    }
}

/// The monitor's names include those that the user has given it.
pub(super) fn named_profile<'a>(
    machine: &Machine,
    monitor: &'a Option<Monitor>,
    symbols: &'a Symbols,
) -> Option<Named<'a>> {
    let symbols = monitor.as_ref().map_or(symbols, |monitor| &monitor.symbols);
    machine.profile().map(|profile| Named { profile, symbols })
}
