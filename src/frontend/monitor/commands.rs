//! The table of commands, which is also the help.

use anyhow::{Context, Result};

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
    }
}

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command(&["registers", "r"], "[REG=VALUE...]", "show or set a, x, y, sp, pc and fl", Monitor::registers),
    command(&["goto", "g"], "[ADDRESS]", "go on", Monitor::goto),
    command(&["exit", "x"], "", "go on", Monitor::goto),
    command(&["until", "un"], "ADDRESS", "go on as far as an address", Monitor::until),
    command(&["step", "z"], "[COUNT]", "run one instruction", Monitor::step),
    command(&["next", "n"], "[COUNT]", "run one instruction, or a whole JSR", Monitor::next),
    command(&["return", "ret"], "", "run until this subroutine has returned", Monitor::finish_subroutine),
    command(&["stopwatch", "sw"], "[reset]", "show or reset the count of cycles", Monitor::stopwatch),
    command(&["break", "bk"], "[ADDRESS [if TEST] | line LINE]", "stop at an address or a line; alone, list", Monitor::add_breakpoint),
    command(&["watch", "w"], "[load|store] FROM [TO] [if TEST]", "stop after an access to memory", Monitor::add_watchpoint),
    command(&["delete", "del"], "[NUMBER]", "remove one checkpoint, or all", Monitor::delete),
    command(&["enable", "en"], "[NUMBER]", "switch checkpoints on", Monitor::enable),
    command(&["disable", "dis"], "[NUMBER]", "switch checkpoints off", Monitor::disable),
    command(&["mem", "m"], "[FROM [TO]]", "show memory", Monitor::show_memory),
    command(&[">"], "ADDRESS DATA", "write to memory", Monitor::write_memory),
    command(&["fill", "f"], "FROM TO DATA", "fill memory with a pattern", Monitor::fill),
    command(&["hunt", "h"], "FROM TO DATA", "search memory", Monitor::hunt),
    command(&["move", "t"], "FROM TO ADDRESS", "copy memory", Monitor::transfer),
    command(&["compare", "c"], "FROM TO ADDRESS", "show where memory differs", Monitor::compare),
    command(&["disass", "d"], "[FROM [TO]]", "disassemble", Monitor::disassemble),
    command(&["a"], "ADDRESS [INSTRUCTION]", "assemble, up to an empty line", Monitor::assemble),
    command(&["load", "l"], "\"FILE\" 0 [ADDRESS]", "load a .prg from the host", Monitor::load),
    command(&["save", "s"], "\"FILE\" 0 FROM TO", "save memory as a .prg", Monitor::save),
    command(&["screen", "sc"], "", "show the screen's text", Monitor::screen),
    command(&["keybuf"], "KEYS", "type keys, written as for --keys", Monitor::type_keys),
    command(&["print", "p"], "NUMBER", "show a number in each base", Monitor::print),
    command(&["statement", "st"], "[COUNT]", "BASIC: run one statement", Monitor::step_statement),
    command(&["tron"], "", "BASIC: show each statement as it runs", Monitor::trace_on),
    command(&["troff"], "", "BASIC: end that trace", Monitor::trace_off),
    command(&["variables", "vars"], "[NAME]", "BASIC: show variables, or one variable or array", Monitor::variables),
    command(&["list"], "[LINE [LINE]]", "BASIC: list the program", Monitor::list),
    command(&["reset"], "", "reset the machine", Monitor::reset),
    command(&["quit", "q"], "", "end the run", Monitor::quit),
    command(&["help", "?"], "[COMMAND]", "show this", help),
];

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

pub(super) fn execute(monitor: &mut Monitor, machine: &mut Machine, line: &str) -> Result<()> {
    let mut words = Words::new(line);
    if words.is_empty() {
        return Ok(());
    }
    let command = find(words.word("a command")?)?;
    if command.arguments.is_empty() {
        words.end()?;
    }
    (command.action)(monitor, machine, &mut words)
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
            "{:16}{arguments:34}{summary}",
            names.join(", ")
        ));
    }
    say(
        "Numbers are hexadecimal; +10 is decimal and %10 binary. Lines and checkpoints are decimal.",
    );
    Ok(())
}
