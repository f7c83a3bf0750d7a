//! The table of files, the channels, and errors.

use breadbin::internals::kernal::address::*;

use super::SPARE;
use crate::pair::Pair;

// The PET's, past the reading of BASIC's text.
const PET_LOAD: u16 = 0xF356;
const PET_SAVE: u16 = 0xF6E3;

fn describe_file(pair: &mut Pair, file: u8) {
    pair.original.poke(FILE_NUMBER, file);
    pair.poke_one_of(DEVICE, &[0, 3, 3, 4, 8]);
    pair.poke_one_of(SECONDARY_ADDRESS, &[0, 1, 15, 255]);
    pair.poke_one_of(NAME_LEN, &[0, 0, 5]);
    pair.original.poke(STATUS, 0);
    pair.original.poke_all(SPARE, b"FILES");
    let pointer = pair.original.host.at(NAME_POINTER);
    pair.original.poke_word(pointer, SPARE);
}

/// A PET's OPEN and CLOSE leave nothing in the registers, and neither does an error, after which
/// BASIC empties the stack.
pub fn files_with_no_device(pair: &mut Pair) {
    let (file, is_pet) = (pair.below(13), pair.is_pet());
    let [nothing, kept] = if is_pet { ["SAXYNVZC", "VC"] } else { ["", ""] };
    pair.poke_one_of(MESSAGE_MODE, &[0, 0, 0x80, 0xC0]);
    pair.poke_one_of(pet::TEXT_PAGE, &[2, 4]);
    match pair.below(11) {
        0..3 => {
            describe_file(pair, file);
            pair.try_call(OPEN, [None; 3], nothing);
        }
        3 => {
            describe_file(pair, file);
            let (load, save) = (pair.original.host.at(LOAD), pair.original.host.at(SAVE));
            let [load, save] = if is_pet {
                [PET_LOAD, PET_SAVE]
            } else {
                [load, save]
            };
            let (entry, a) = pair.one_of(&[(load, 0), (load, 1), (save, 0xFB)]);
            pair.try_call(entry, [Some(a), None, None], nothing);
        }
        4 => pair.try_call(CLOSE, [Some(file), None, None], nothing),
        5 | 6 => {
            let rig = &pair.original;
            let is_screen = |index| {
                rig.peek(FILE_NUMBERS + index) == file && rig.peek(FILE_DEVICES + index) == 3
            };
            let succeeds = (0..rig.peek(OPEN_FILES).into()).any(is_screen);
            let is_on_bus = |index| {
                rig.peek(FILE_NUMBERS + index) == file && rig.peek(FILE_DEVICES + index) > 3
            };
            // The VIC-20 waits for ever for an absent device to talk.
            let may_wait = !is_pet && (0..rig.peek(OPEN_FILES).into()).any(is_on_bus);
            let entry = if may_wait {
                CHKOUT
            } else {
                pair.one_of(&[CHKIN, CHKOUT])
            };
            pair.try_call(
                entry,
                [None, Some(file), None],
                if succeeds { kept } else { nothing },
            );
        }
        7 => pair.try_call(CHROUT, [Some(b'A' + file), None, None], kept),
        8 => pair.try_call(CLRCHN, [None; 3], kept),
        9 if pair.below(8) == 0 => pair.try_call(CLALL, [None; 3], kept),
        _ => {
            let entry = pair.one_of(&[
                SEND_LISTEN,
                SEND_TALK,
                SEND_UNLISTEN,
                SEND_UNTALK,
                SEND_BYTE,
            ]);
            pair.try_call(entry, [Some(8), None, None], nothing);
        }
    }
}
