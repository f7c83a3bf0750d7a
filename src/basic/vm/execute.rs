//! The outer loop, and the instructions that a [sprint](super::sprint) leaves to it.

use super::sprint::Halt;
use super::{Exit, Step, Vm};
use crate::basic::address::{
    CHANNEL, FUNCTION_POINTER, NUMBER_BUFFER, TARGET_POINTER, VARIABLE_POINTER,
};
use crate::basic::code::{Op, Rule};
use crate::basic::error::{Error, ensure};
use crate::basic::name::Name;
use crate::basic::rom;
use crate::basic::runtime::{Pending, Runtime};

impl<'a> Vm<'a> {
    pub(super) fn execute(&mut self, mut first: usize) -> Exit {
        loop {
            let (at, halt) = self.sprint(first);
            let next = match halt {
                Halt::Instruction => self.perform(at),
                Halt::Finish(end) => self.finish(end),
                Halt::Statement(start) => Ok(self.fetch(Rule::Statement, start)),
                Halt::Function(body) => Ok(self.call_function(at, body)),
                Halt::ProgramEnded => Err(Exit::Yield),
                Halt::Error(error) => Err(error.into()),
            };
            match next {
                Ok(next) => first = next,
                Err(Exit::Yield) => return Exit::Yield,
                Err(error) => {
                    self.fail_at(at);
                    return error;
                }
            }
        }
    }

    /// Gives the next instruction.
    fn perform(&mut self, at: usize) -> Step<usize> {
        match self.cache.instructions[at].op {
            Op::Clock => self.rt.load_clock(),
            Op::ClockText => self.rt.load_clock_text()?,
            Op::Status => self.rt.load_status(),
            Op::DiskStatus => self.rt.load_disk_status()?,
            Op::DiskStatusText => self.rt.load_disk_status_text()?,

            Op::ToJiffies => self.rt.convert_to_jiffies()?,
            Op::ReleaseString => drop(self.rt.release_string()),
            Op::User(argument) => self.call_user(at, argument)?,
            Op::Rejoin { ordinal, assumed } => return self.rejoin(at, ordinal, assumed),

            Op::TargetClock => {
                self.rt.find(&Name::CLOCK_TEXT.into());
                self.rt.set_word(TARGET_POINTER, self.rt.at(rom::ZERO));
            }
            Op::SetClock => self.rt.set_clock(),
            Op::Locate(variable) => drop(self.rt.locate(&variable)?),
            Op::NoteFunction => self
                .rt
                .set_word(FUNCTION_POINTER, self.rt.word(VARIABLE_POINTER)),
            Op::Define { body } => self.rt.define_function(body),
            Op::RequireProgram => ensure(!self.rt.in_direct_mode(), Error::IllegalDirect)?,

            Op::FindAndGoto(jump) => {
                let end = self.resolve(at, jump)?;
                return self.finish(end);
            }
            Op::Raise(error) => return Err(error.into()),
            Op::Deliver(delivery) => return self.deliver(at, delivery),

            Op::Settle(_) => self.settle(at)?,
            Op::Call(routine) => self.call(at, self.rt.host.own(routine))?,
            Op::Leave(routine) => return self.leave(self.cache.site(at).text_pointer, routine),
            Op::SetByte { address, value } => self.rt.set_byte(address, value),
            Op::StoreByte(address) => self.rt.set_byte(address, self.rt.integer() as u8),
            Op::Poke { end } => {
                let end = self.poke(end);
                return self.finish(end);
            }
            Op::Wait => {
                if self.wait() == 0 {
                    return Ok(at - 1);
                }
            }

            Op::FormatNumber => self.rt.format_into(NUMBER_BUFFER)?,
            Op::PrintString => self.print(at, Runtime::print_string)?,
            Op::PrintGap => self.print(at, |rt| rt.print_gap(1))?,
            Op::PrintNewLine => self.print(at, Runtime::print_new_line)?,
            Op::PrintZone => self.print(at, Runtime::print_zone)?,
            Op::NoteColumn => self.rt.note_column(),
            Op::PrintTab => self.print(at, Runtime::print_tab)?,
            Op::PrintSpaces => self.print(at, |rt| rt.print_gap(rt.integer() as u8))?,

            Op::Restore => self.rt.restore(),
            Op::BeginItems(source) => self.rt.begin_items(source),
            Op::CheckAnswer { statement_end } => return self.check_answer(at, statement_end),
            Op::FindData => self.rt.find_data()?,
            Op::FetchItem(source) => self.fetch_item(at, source)?,
            Op::ParseItem(source, wanted) => self.rt.parse_item(source, wanted)?,
            Op::EndItem(source) => return self.end_item(at, source),
            Op::EndItems(source) => self.print(at, |rt| {
                rt.end_items(source)
                    .then_some(rt.host.own(rom::SAY_EXTRA_IGNORED))
            })?,
            Op::EndGet => self.call_if(
                at,
                (self.rt.byte(CHANNEL) != 0).then_some(self.rt.at(rom::RELEASE_CHANNEL)),
            )?,

            Op::SelectChannel(routine) => self.select_channel(at, routine)?,
            Op::SetFileName => self.rt.set_file_name(),
            Op::DefaultSecondaryAddress => self.rt.set_default_secondary_address(),
            Op::DiskParameter(parameter) => self.rt.take_disk_parameter(parameter)?,
            Op::DiskCommand(keyword) => self.rt.prepare_disk_command(keyword)?,

            _ => unreachable!("a sprint performs the others"),
        }
        Ok(at + 1)
    }

    fn print(&mut self, at: usize, action: impl FnOnce(&mut Runtime<'a>) -> Pending) -> Step {
        let pending = action(&mut self.rt);
        self.call_if(at, pending)
    }
}
