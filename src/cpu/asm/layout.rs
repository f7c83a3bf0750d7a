//! Gives every symbol its value, and every instruction its length.
//!
//! An instruction starts in its zero-page form and can only grow, so the passes come to rest
//! unless a fill or an origin depends on what follows it.

use super::error::{Fault, Place};
use super::statement::{Program, Statement};

/// Real sources need three or four.
const PASS_LIMIT: usize = 50;

pub(super) fn settle(program: &mut Program, origin: Option<i64>) -> Result<(), Fault> {
    let mut passes = 1;
    while let Some(place) = pass(program, origin, |_| {}) {
        if passes == PASS_LIMIT {
            let message = format!("this value is still changing after {PASS_LIMIT} passes");
            return Err(Fault::new(place, message));
        }
        passes += 1;
    }
    Ok(())
}

/// The address of each statement of a settled program.
pub(super) fn addresses(program: &mut Program) -> Vec<Option<i64>> {
    let mut addresses = Vec::new();
    pass(program, None, |here| addresses.push(here));
    addresses
}

/// Gives the place of the first symbol that changes. Errors are left for the bytes to be written.
fn pass(
    program: &mut Program,
    mut here: Option<i64>,
    mut visit: impl FnMut(Option<i64>),
) -> Option<Place> {
    let Program {
        statements,
        terms,
        symbols,
        ..
    } = program;
    let mut first_change = None;
    for (place, statement) in statements {
        visit(here);
        let evaluate = |expression| terms.evaluate(expression, symbols, here).ok();
        let mut definition = None;
        let length = match statement {
            Statement::Label(symbol) => {
                definition = Some((*symbol, here));
                0
            }
            Statement::Constant(symbol, value) => {
                definition = Some((*symbol, evaluate(*value)));
                0
            }
            Statement::Origin(address) => {
                here = evaluate(*address);
                0
            }
            Statement::Instruction {
                encoding,
                wider,
                operand,
            } => {
                if let Some(wide) = wider.take_if(|_| operand.and_then(evaluate) > Some(0xFF)) {
                    *encoding = wide;
                }
                encoding.mode.length().into()
            }
            Statement::Byte(_) => 1,
            Statement::Word(_) => 2,
            Statement::Text(codes) => codes.len() as i64,
            Statement::Fill { extent, amount, .. } => (evaluate(*amount).zip(here))
                .and_then(|(amount, here)| extent.length(amount, here))
                .unwrap_or(0),
        };
        if definition.is_some_and(|(symbol, value)| symbols.set(symbol, value)) {
            first_change.get_or_insert(*place);
        }
        here = here.map(|address| address.saturating_add(length));
    }
    first_change
}
