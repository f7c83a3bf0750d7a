//! The table of commands, which is also the help.

use anyhow::{Context, Result};

use self::Repetition::{Onwards, Same};
use super::Monitor;
use super::console::say;
use super::words::Words;
use crate::machine::Machine;

type Action = fn(&mut Monitor, &mut Machine, &mut Words) -> Result<()>;

struct Command {
    /// The full name, then the short ones.
    names: &'static [&'static str],
    arguments: &'static str,
    summary: &'static str,
    action: Action,
    repetition: Repetition,
}

/// What an empty line does after a command.
#[derive(Clone, Copy)]
enum Repetition {
    Nothing,
    Same,
    /// The command without its arguments, which goes on from where it has ended.
    Onwards,
}

impl Command {
    const fn repeats(self, repetition: Repetition) -> Self {
        Self { repetition, ..self }
    }
}

const fn command(
    names: &'static [&'static str],
    arguments: &'static str,
    summary: &'static str,
    action: Action,
) -> Command {
    Command {
        names,
        arguments,
        summary,
        action,
        repetition: Repetition::Nothing,
    }
}

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command(&["goto", "g"], "[ADDRESS]", "go on", Monitor::goto),
    command(&["exit", "x"], "", "go on", Monitor::goto),
    command(&["until", "un"], "ADDRESS", "go on as far as an address", Monitor::until),
    command(&["step", "z"], "[COUNT]", "run one instruction", Monitor::step).repeats(Same),
    command(&["next", "n"], "[COUNT]", "run one instruction, or a whole JSR", Monitor::next).repeats(Same),
    command(&["return", "ret"], "", "run until this subroutine has returned", Monitor::finish_subroutine),
    command(&["back", "rz"], "[COUNT]", "take one instruction back", Monitor::step_back).repeats(Same),
    command(&["reverse", "rx"], "", "run back to a checkpoint", Monitor::run_back),
    command(&["lastwrite", "lw"], "FROM [TO] | VARIABLE", "run back to its last write", Monitor::last_write).repeats(Same),
    command(&["cpuhistory", "chis"], "[COUNT]", "show the last instructions", Monitor::history),
    command(&["backtrace", "bt"], "", "show the calls that have led here", Monitor::backtrace),
    command(&["registers", "r"], "[REG=VALUE...]", "show or set a, x, y, sp, pc, fl or a flag", Monitor::registers),
    command(&["stopwatch", "sw"], "[reset]", "show or reset the count of cycles", Monitor::stopwatch),
    command(&["break", "bk"], "[PLACE [if TEST]]", "stop before an instruction or a line; alone, list", Monitor::add_breakpoint),
    command(&["watch", "w"], "PLACE [if TEST]", "stop after an access, or a variable's change", Monitor::add_watchpoint),
    command(&["trace", "tr"], "PLACE [if TEST]", "report, and go on", Monitor::add_trace),
    command(&["condition", "cond"], "NUMBER [if TEST]", "change a checkpoint's test", Monitor::set_condition),
    command(&["command"], "NUMBER \"COMMAND; ...\"", "carry these out when it stops a run", Monitor::set_commands),
    command(&["ignore"], "NUMBER [COUNT]", "pass over its next hits", Monitor::ignore),
    command(&["delete", "del"], "[NUMBER]", "remove one checkpoint, or all", Monitor::delete),
    command(&["enable", "en"], "[NUMBER]", "switch checkpoints on", Monitor::enable),
    command(&["disable", "dis"], "[NUMBER]", "switch checkpoints off", Monitor::disable),
    command(&["brk"], "on|off", "whether BRK stops the machine", Monitor::heed_brk),
    command(&["mem", "m"], "[FROM [TO]]", "show memory", Monitor::show_memory).repeats(Onwards),
    command(&[">"], "ADDRESS DATA", "write to memory", Monitor::write_memory),
    command(&["fill", "f"], "FROM TO DATA", "fill memory with a pattern", Monitor::fill),
    command(&["hunt", "h"], "FROM TO DATA", "search memory", Monitor::hunt),
    command(&["move", "t"], "FROM TO ADDRESS", "copy memory", Monitor::transfer),
    command(&["compare", "c"], "FROM TO ADDRESS", "show where memory differs", Monitor::compare),
    command(&["disass", "d"], "[FROM [TO]]", "disassemble", Monitor::disassemble).repeats(Onwards),
    command(&["a"], "ADDRESS [INSTRUCTION]", "assemble, up to an empty line", Monitor::assemble),
    command(&["bank"], "[cpu|ram|rom|io]", "choose the memory that those work on", Monitor::choose_bank),
    command(&["io"], "[ADDRESS]", "show the chips' registers", Monitor::show_chips),
    command(&["load", "l"], "\"FILE\" 0 [ADDRESS]", "load a .prg from the host", Monitor::load),
    command(&["save", "s"], "\"FILE\" 0 FROM TO", "save memory as a .prg", Monitor::save),
    command(&["load_labels", "ll"], "\"FILE\"", "read a label file or a cc65 debug file", Monitor::load_labels),
    command(&["save_labels", "sl"], "\"FILE\"", "write a label file", Monitor::save_labels),
    command(&["add_label", "al"], "ADDRESS .LABEL", "name an address", Monitor::add_label),
    command(&["delete_label", "dl"], ".LABEL", "forget a label", Monitor::delete_label),
    command(&["clear_labels", "cl"], "", "forget all of the program's", Monitor::clear_labels),
    command(&["show_labels", "shl"], "[TEXT]", "list the program's labels, or search all", Monitor::show_labels),
    command(&["screen", "sc"], "", "show the screen's text", Monitor::screen),
    command(&["keybuf"], "KEYS", "type keys, written as for --keys", Monitor::type_keys),
    command(&["print", "p"], "EXPRESSION", "show a value", Monitor::print),
    command(&["statement", "st"], "[COUNT]", "BASIC: run one statement", Monitor::step_statement).repeats(Same),
    command(&["backstatement", "rst"], "[COUNT]", "BASIC: take one statement back", Monitor::statement_back).repeats(Same),
    command(&["tron"], "", "BASIC: show each statement as it runs", Monitor::trace_on),
    command(&["troff"], "", "BASIC: end that trace", Monitor::trace_off),
    command(&["variables", "vars"], "[NAME]", "BASIC: show variables, or one variable or array", Monitor::variables),
    command(&["let", "set"], "VARIABLE = VALUE", "BASIC: set a variable", Monitor::assign),
    command(&["list"], "[LINE [LINE]]", "BASIC: list the program", Monitor::list),
    command(&["playback", "pb"], "\"FILE\"", "carry out the commands in a file", play_back),
    command(&["reset"], "", "reset the machine", Monitor::reset),
    command(&["quit", "q"], "", "end the run", Monitor::quit),
    command(&["help", "?"], "[COMMAND]", "show this", help),
];

const NOTES: &str = "\
A PLACE is `[exec] [load] [store] FROM [TO]`, `line LINE`, or a BASIC variable.
Numbers are hexadecimal; +10 is decimal and %10 binary. Lines and checkpoints are decimal.
Expressions have labels, .a and the other registers, .rl and .cy for the raster, @ADDRESS and ?VARIABLE.
The test of a line or a variable is BASIC: `break line 20 if x=5 and n$=\"ADA\"`.
An empty line repeats a step.";

pub(super) fn names() -> Vec<&'static str> {
    COMMANDS.iter().map(|command| command.names[0]).collect()
}

fn find(name: &str) -> Result<&'static Command> {
    let is_it = |command: &&Command| {
        command
            .names
            .iter()
            .any(|other| other.eq_ignore_ascii_case(name))
    };
    COMMANDS
        .iter()
        .find(is_it)
        .with_context(|| format!("there is no command `{name}`; `help` lists them"))
}

/// Gives the line that an empty one stands for next.
pub(super) fn execute(monitor: &mut Monitor, machine: &mut Machine, line: &str) -> Result<String> {
    let mut words = Words::new(line);
    if words.is_empty() || line.starts_with([';', '#']) {
        return Ok(String::new());
    }
    let command = find(words.word("a command")?)?;
    if command.arguments.is_empty() {
        words.end()?;
    }
    (command.action)(monitor, machine, &mut words)?;
    Ok(match command.repetition {
        Repetition::Nothing => String::new(),
        Same => line.into(),
        Onwards => command.names[0].into(),
    })
}

fn play_back(monitor: &mut Monitor, _: &mut Machine, words: &mut Words) -> Result<()> {
    let path = words.path()?;
    words.end()?;
    monitor.playback.insert(path.as_ref())
}

fn help(_: &mut Monitor, _: &mut Machine, words: &mut Words) -> Result<()> {
    let commands = match words.optional(|words| find(words.word("a command")?))? {
        Some(command) => std::slice::from_ref(command),
        None => COMMANDS,
    };
    for Command {
        names,
        arguments,
        summary,
        ..
    } in commands
    {
        say(format_args!(
            "{:20}{arguments:24}{summary}",
            names.join(", ")
        ));
    }
    say(NOTES);
    Ok(())
}
