//! The frames that FOR and GOSUB keep on the 6510's stack, in the original's layout.

use super::Runtime;
use crate::basic::address::{CURRENT_LINE, STACK, TARGET_POINTER};
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac, Packed};
use crate::basic::memory::Memory;
use crate::basic::tokens::token;

/// From the top: the FOR token, the variable's address, the step and its sign, the limit, the line
/// number, and the text pointer with its high byte first.
const FOR_SIZE: u8 = 18;
const FOR_VARIABLE: u16 = 1;
const FOR_STEP: u16 = 3;
const FOR_SIGN: u16 = 8;
const FOR_LIMIT: u16 = 9;
const FOR_LINE: u16 = 14;
/// FOR needs the stack pointer this high, before it pushes anything.
const FOR_LEAST_STACK: u8 = 0x52;
/// From the top: the GOSUB token, the line number, the text pointer, and the return address of
/// the statement.
const GOSUB_SIZE: u8 = 7;

/// The address of the byte that would be pulled first.
#[inline]
fn top(stack_pointer: u8) -> u16 {
    STACK + 1 + u16::from(stack_pointer)
}

impl Runtime<'_> {
    /// `FNDFOR`: the stack pointer at the first frame above this one that is no loop, or a loop
    /// that is `wanted`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find_frame(
        &mut self,
        mut stack_pointer: u8,
        wanted: impl Fn(u16) -> bool,
    ) -> (u8, bool) {
        while self.byte(top(stack_pointer)) == token::FOR {
            if wanted(self.word(top(stack_pointer) + FOR_VARIABLE)) {
                return (stack_pointer, true);
            }
            self.charge(costs::PASS_LOOP);
            let Some(next) = stack_pointer.checked_add(FOR_SIZE) else {
                break;
            };
            stack_pointer = next;
        }
        (stack_pointer, false)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn push_frame<const N: usize>(&mut self, frame: [u8; N]) {
        let stack_pointer = self.cpu().s.wrapping_sub(N as u8);
        self.cpu().s = stack_pointer;
        self.set_bytes(top(stack_pointer), frame);
    }

    /// Drops an open loop over the same variable, and all loops inside that one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin_for(&mut self) -> Result {
        let target = self.word(TARGET_POINTER);
        if let (stack_pointer, true) =
            self.find_frame(self.cpu_ref().s, |variable| variable == target)
        {
            self.charge(costs::REOPEN_LOOP);
            self.cpu().s = stack_pointer.wrapping_add(FOR_SIZE);
        }
        ensure(self.cpu().s >= FOR_LEAST_STACK, Error::OutOfMemory)
    }

    /// The limit as FOR stores it. The sign is packed before rounding, so a carry can turn it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn loop_limit(&mut self) -> Result<Fac> {
        let [exponent, mantissa @ ..] = self.fac.to_packed();
        let packed = Fac::new(
            exponent,
            u32::from_be_bytes(mantissa),
            0,
            self.fac.rounding(),
        );
        Ok(float::round(packed, &mut self.cycles)?)
    }

    /// Opens a loop, with the step in the accumulator. Its body begins after `end`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push_loop(&mut self, limit: Fac, end: u16) -> Result {
        let sign = float::sign(self.fac, &mut self.cycles) as u8;
        self.fac = self.rounded()?;
        let mut frame = [token::FOR; FOR_SIZE as usize];
        let mut put = |offset: u16, bytes: &[u8]| {
            frame[offset.into()..][..bytes.len()].copy_from_slice(bytes)
        };
        put(FOR_VARIABLE, &self.word(TARGET_POINTER).to_le_bytes());
        put(FOR_STEP, &self.fac.with_sign_byte(sign).to_bytes());
        put(FOR_LIMIT, &limit.to_bytes()[..size_of::<Packed>()]);
        put(FOR_LINE, &self.word(CURRENT_LINE).to_le_bytes());
        put(FOR_LINE + 2, &end.to_be_bytes());
        self.push_frame(frame);
        self.note_search(b':');
        Ok(())
    }

    /// NEXT, for the variable at this address or the innermost. Gives where the loop goes on, if it does.
    #[inline(always)]
    pub fn step_loop(&mut self, wanted: Option<u16>) -> Result<Option<u16>> {
        let (stack_pointer, found) = self.find_frame(self.cpu_ref().s, |variable| {
            wanted.is_none_or(|wanted| wanted == variable)
        });
        ensure(found, Error::NextWithoutFor)?;
        self.cpu().s = stack_pointer;
        let frame = top(stack_pointer);
        let variable = self.word(frame + FOR_VARIABLE);
        self.set_word(TARGET_POINTER, variable);
        let (board, cycles) = (&self.host.system.board, &mut self.cycles);
        let sign = board.byte(frame + FOR_SIGN);
        let step = float::unpack(board.span(frame + FOR_STEP), cycles).with_sign_byte(sign);
        self.fac = float::add_packed(board.span(variable), step, cycles)?;
        self.store_float_at(variable)?;
        let limit = self.host.system.board.span(frame + FOR_LIMIT);
        if float::compare(self.fac, limit, &mut self.cycles) as u8 == sign {
            self.charge(costs::NEXT_ENDS);
            self.cpu().s = stack_pointer.wrapping_add(FOR_SIZE);
            return Ok(None);
        }
        self.charge(costs::NEXT_LOOPS);
        self.set_word(CURRENT_LINE, self.word(frame + FOR_LINE));
        Ok(Some(u16::from_be_bytes(
            self.board().bytes(frame + FOR_LINE + 2),
        )))
    }

    /// GOSUB, whose line number starts at `text_pointer`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push_subroutine(&mut self, text_pointer: u16, return_to: u16) {
        let [
            [line_low, line_high],
            [text_low, text_high],
            [return_low, return_high],
        ] = [
            self.word(CURRENT_LINE),
            text_pointer,
            return_to.wrapping_sub(1),
        ]
        .map(u16::to_le_bytes);
        let frame: [u8; GOSUB_SIZE as usize] = [
            token::GOSUB,
            line_low,
            line_high,
            text_low,
            text_high,
            return_low,
            return_high,
        ];
        self.push_frame(frame);
    }

    /// RETURN. Gives the end of the GOSUB's statement, and the address that it returns to.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pop_subroutine(&mut self) -> Result<(u16, u16)> {
        // The original searches for the loop of a variable that cannot exist.
        self.set_byte(TARGET_POINTER + 1, u8::MAX);
        let (stack_pointer, _) = self.find_frame(self.cpu_ref().s, |_| false);
        let [
            tag,
            line_low,
            line_high,
            text_low,
            text_high,
            return_low,
            return_high,
        ] = self.board().bytes(top(stack_pointer));
        ensure(tag == token::GOSUB, Error::ReturnWithoutGosub)?;
        self.cpu().s = stack_pointer.wrapping_add(GOSUB_SIZE);
        self.set_bytes(CURRENT_LINE, [line_low, line_high]);
        self.charge(costs::RETURN);
        self.note_search(b':');
        let ((), end) = self.read_text(u16::from_le_bytes([text_low, text_high]), |text| {
            text.skip_statement()
        });
        Ok((
            end,
            u16::from_le_bytes([return_low, return_high]).wrapping_add(1),
        ))
    }
}
