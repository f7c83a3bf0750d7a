//! Joins common runs of instructions into one, which saves the VM their dispatch.

use crate::basic::code::{Instruction, Op, Unit};

/// Fuses the last instructions of `unit`, if they form such a run.
pub fn tail(unit: &mut Unit) {
    let (length, op) = match unit.instructions[..] {
        [
            ..,
            Instruction {
                op: Op::StoreFloat, ..
            },
            Instruction {
                op: Op::Finish { end },
                ..
            },
        ] => (2, Some(Op::StoreFloatAndFinish { end })),
        [.., Instruction { op: Op::Push, .. }, operand, operator] => {
            (3, binary(operand.op, operator.op))
        }
        _ => return,
    };
    let Some(op) = op else { return };
    let first = unit.instructions.len() - length;
    let fused = unit
        .instructions
        .drain(first..)
        .reduce(|sum, next| Instruction {
            op,
            cycles: sum.cycles.saturating_add(next.cycles),
            least_stack: sum.least_stack.max(next.least_stack),
        });
    unit.instructions.extend(fused);
    unit.sites.drain(first..first + length - 1);
}

fn binary(operand: Op, operator: Op) -> Option<Op> {
    Some(match (operand, operator) {
        (Op::Constant(value), Op::Add) => Op::AddConstant(value),
        (Op::Constant(value), Op::Subtract) => Op::SubtractConstant(value),
        (Op::Constant(value), Op::Multiply) => Op::MultiplyByConstant(value),
        (Op::Constant(value), Op::Divide) => Op::DivideByConstant(value),
        (Op::Constant(value), Op::Compare(relation)) => Op::CompareWithConstant(relation, value),
        (Op::LoadFloat(variable), Op::Add) => Op::AddVariable(variable),
        (Op::LoadFloat(variable), Op::Subtract) => Op::SubtractVariable(variable),
        (Op::LoadFloat(variable), Op::Multiply) => Op::MultiplyByVariable(variable),
        (Op::LoadFloat(variable), Op::Divide) => Op::DivideByVariable(variable),
        (Op::LoadFloat(variable), Op::Compare(relation)) => {
            Op::CompareWithVariable(relation, variable)
        }
        _ => return None,
    })
}
