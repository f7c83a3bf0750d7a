//! The lines of a recorded script that start the machine as the run did.

use anyhow::Result;

use super::folder::Folder;
use crate::frontend::launch::Launch;
use crate::frontend::reading::{Origin, Subject};
use crate::machine::{Machine, Moment, SidModel, Standard};

/// A machine that has not run yet, and what it cannot tell about its start.
pub struct Start<'a> {
    pub machine: &'a Machine,
    pub launch: &'a Launch,
    pub subject: &'a Subject,
    pub moment: Moment,
    pub has_printer: bool,
}

impl Start<'_> {
    /// All but those for drive 8 and the folder for tape files, which depend on how the run goes.
    pub(super) fn lines(&self, folder: &Folder) -> Result<Vec<String>> {
        let (machine, subject, flags) = (self.machine, self.subject, &self.subject.flags);
        let (model, choice) = (machine.model(), subject.choice().unwrap_or_default());
        let mut lines =
            Vec::from_iter(choice.settles_on(model).then(|| format!("machine {model}")));
        for path in &flags.errata {
            lines.push(format!("errata {}", folder.reference(path)?));
        }
        // The default folder may have no images for this machine.
        if let Some(roms) = &self.launch.roms
            && machine.has_users_roms()
        {
            lines.push(format!("roms {}", folder.reference(&roms.path)?));
        }
        let saved = self.copy_saves(folder)?;
        lines.extend(self.devices(folder, saved.as_deref())?);
        lines.extend(flags.style.map(|style| format!("style {style}")));
        lines.extend(flags.dialect.map(|dialect| format!("basic {dialect}")));
        lines.extend(
            (flags.program.as_ref())
                .map(|name| format!("program \"{}\"", name.replace(char::is_control, "?"))),
        );
        lines.extend(flags.pages.as_ref().map(|pages| format!("pages {pages}")));
        for (word, is_set) in [
            ("force", subject.force),
            ("guess", flags.guess),
            ("printer", self.has_printer),
            ("ntsc", machine.standard() == Standard::Ntsc),
        ] {
            lines.extend(is_set.then(|| word.into()));
        }
        if machine.sid_model() != SidModel::default() {
            lines.push(format!("sid {}", machine.sid_model()));
        }
        lines.push(format!("jiffies {}", machine.jiffies()));
        lines.extend((self.moment.delay > 0).then(|| format!("delay {}", self.moment.delay)));
        let own_cartridge = saved.filter(|_| self.launch.devices.cartridge.is_empty());
        match (&subject.origin, own_cartridge) {
            (Origin::Files(_), Some(saved)) => lines.push(format!("run {saved}")),
            (Origin::Files(paths), None) => {
                for (at, path) in paths.iter().enumerate() {
                    let verb = if at == 0 { "run" } else { "page" };
                    lines.push(format!("{verb} {}", folder.reference(path)?));
                }
            }
            (Origin::BuiltIn(name), _) => lines.push(format!("play {name}")),
            (Origin::Prompt | Origin::Listing(..), _) => {}
        }
        Ok(lines)
    }

    /// A script knows nothing of a cartridge's saves, so it gets a copy that has them.
    fn copy_saves(&self, folder: &Folder) -> Result<Option<String>> {
        let image = (self.machine.cartridge_image()).filter(|_| self.machine.cycles() == 0);
        (image.map(|image| folder.write("cartridge.crt", &image))).transpose()
    }

    fn devices(&self, folder: &Folder, saved: Option<&str>) -> Result<Vec<String>> {
        let devices = &self.launch.devices;
        let mut lines = Vec::from_iter(devices.has_true_drive.then(|| "true-drive".into()));
        for (number, path) in &devices.disks {
            let copy = folder.copy_volume(path, &format!("disk{number}"))?;
            lines.push(format!("disk{number} {}", folder.name_of(&copy)?));
        }
        if let Some(tape) = &devices.tape
            && self.machine.tape_counter().is_some()
        {
            lines.push(format!("tape {}", folder.reference(tape)?));
        }
        for part in &devices.cartridge {
            let name = saved.map_or_else(|| folder.reference(part), |saved| Ok(saved.into()))?;
            lines.push(format!("cartridge {name}"));
        }
        Ok(lines)
    }
}
