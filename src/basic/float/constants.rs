//! The constants, with the addresses at which programs expect to find them.

use super::{Packed, Series};

/// A number in the ROM.
#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub address: u16,
    pub packed: Packed,
}

/// The five bytes of a stored number, written as one.
const fn packed(bytes: u64) -> Packed {
    let [_, _, _, packed @ ..] = bytes.to_be_bytes();
    packed
}

const fn at(address: u16, bytes: u64) -> Constant {
    Constant {
        address,
        packed: packed(bytes),
    }
}

/// `PIVAL`: the value of π in an expression, one bit less than twice [`HALF_PI`].
pub const PI: Constant = at(0xaea8, 0x82_490f_daa1);
/// `N32768`
pub const MINUS_32768: Constant = at(0xb1a5, 0x90_8000_0000);
/// `FONE`
pub const ONE: Constant = at(0xb9bc, 0x81_0000_0000);
/// `SQR05`
pub const SQR_HALF: Constant = at(0xb9d6, 0x80_3504_f334);
/// `SQR20`
pub const SQR_2: Constant = at(0xb9db, 0x81_3504_f334);
/// `NEGHLF`
pub const MINUS_HALF: Constant = at(0xb9e0, 0x80_8000_0000);
/// `LOG2`: the natural logarithm of 2.
pub const LOG_2: Constant = at(0xb9e5, 0x80_3172_17f8);
/// `TENC`
pub const TEN: Constant = at(0xbaf9, 0x84_2000_0000);
/// `N0999`: 99999999.9, the most that does not round to nine digits.
pub const NINE_DIGITS_MIN: Constant = at(0xbdb3, 0x9b_3ebc_1ffd);
/// `N9999`: 999999999.25, the most that does.
pub const NINE_DIGITS_MAX: Constant = at(0xbdb8, 0x9e_6e6b_27fd);
/// `NMIL`
pub const BILLION: Constant = at(0xbdbd, 0x9e_6e6b_2800);
/// `FHALF`
pub const HALF: Constant = at(0xbf11, 0x80_0000_0000);
/// `LOGEB2`: the logarithm of e to base 2.
pub const LOG2_E: Constant = at(0xbfbf, 0x81_38aa_3b29);
/// `RMULC`: 11879546.
pub const RND_MULTIPLIER: Constant = at(0xe08d, 0x98_3544_7a00);
/// `RADDC`: 3.92767774E-08.
pub const RND_ADDEND: Constant = at(0xe092, 0x68_28b1_4600);
/// `PI2`
pub const HALF_PI: Constant = at(0xe2e0, 0x81_490f_daa2);
/// `TWOPI`
pub const TWO_PI: Constant = at(0xe2e5, 0x83_490f_daa2);
/// `FR4`
pub const QUARTER: Constant = at(0xe2ea, 0x7f_0000_0000);
/// RND's seed after power-on: 0.811635157.
pub const FIRST_SEED: Constant = at(0xe3ba, 0x80_4fc7_5258);

/// The PET stores four bytes of these three, so the fifth is whatever follows in its ROM.
pub const PET_MINUS_32768: Packed = packed(0x90_8000_0020);
pub const PET_RND_MULTIPLIER: Packed = packed(0x98_3544_7a68);
pub const PET_RND_ADDEND: Packed = packed(0x68_28b1_4620);

/// `LOGCN2`: an odd series in t for the logarithm to base 2 of (1 + t) / (1 - t).
pub const LOG_SERIES: Series<'static> = Series {
    address: 0xb9c1,
    coefficients: &[
        packed(0x7f_5e56_cb79), // 0.434255942
        packed(0x80_139b_0b64), // 0.576584541
        packed(0x80_7638_9316), // 0.961800759
        packed(0x82_38aa_3b20), // 2.88539007
    ],
};

/// `EXPCON`: 2 to a power from 0 to 1.
pub const EXP_SERIES: Series<'static> = Series {
    address: 0xbfc4,
    coefficients: &[
        packed(0x71_3458_3e56), // 2.14987637E-05
        packed(0x74_167e_b31b), // 1.43523140E-04
        packed(0x77_2fee_e385), // 1.34226348E-03
        packed(0x7a_1d84_1c2a), // 9.61401701E-03
        packed(0x7c_6359_580a), // 0.0555051269
        packed(0x7e_75fd_e7c6), // 0.240226385
        packed(0x80_3172_1810), // 0.693147186
        ONE.packed,
    ],
};

/// `SINCON`: an odd series for the sine of an angle in turns.
pub const SIN_SERIES: Series<'static> = Series {
    address: 0xe2ef,
    coefficients: &[
        packed(0x84_e61a_2d1b), // -14.3813907
        packed(0x86_2807_fbf8), // 42.0077971
        packed(0x87_9968_8901), // -76.7041703
        packed(0x87_2335_dfe1), // 81.6052237
        packed(0x86_a55d_e728), // -41.3417021
        TWO_PI.packed,
    ],
};

/// `ATNCON`: an odd series for the arc tangent up to 1.
pub const ATN_SERIES: Series<'static> = Series {
    address: 0xe33e,
    coefficients: &[
        packed(0x76_b383_bdd3), // -6.84793912E-04
        packed(0x79_1ef4_a6f5), // 4.85094216E-03
        packed(0x7b_83fc_b010), // -0.0161117018
        packed(0x7c_0c1f_67ca), // 0.034209638
        packed(0x7c_de53_cbc1), // -0.0542791328
        packed(0x7d_1464_704c), // 0.0724571965
        packed(0x7d_b7ea_517a), // -0.0898023954
        packed(0x7d_6330_887e), // 0.110932413
        packed(0x7e_9244_993a), // -0.142839808
        packed(0x7e_4ccc_91c7), // 0.19999912
        packed(0x7f_aaaa_aa13), // -0.333333316
        ONE.packed,
    ],
};

/// `FOUTBL`: the place values of nine digits, with alternating signs.
pub(super) const DECIMAL_PLACES: [i32; 9] = [
    -100_000_000,
    10_000_000,
    -1_000_000,
    100_000,
    -10_000,
    1000,
    -100,
    10,
    -1,
];
/// `FDCEND`: the same for the digits of TI$, in jiffies.
pub(super) const TIME_PLACES: [i32; 6] = [-2_160_000, 216_000, -36_000, 3600, -600, 60];
/// Where the two tables lie, one after the other.
const PLACES_ADDRESS: u16 = 0xbf16;

/// Every constant and table as the C64's address and the bytes that belong there in the ROM image.
pub fn rom_data() -> impl Iterator<Item = (u16, Vec<u8>)> {
    let numbers = [
        PI,
        MINUS_32768,
        ONE,
        SQR_HALF,
        SQR_2,
        MINUS_HALF,
        LOG_2,
        TEN,
        NINE_DIGITS_MIN,
        NINE_DIGITS_MAX,
        BILLION,
        HALF,
        LOG2_E,
        RND_MULTIPLIER,
        RND_ADDEND,
        HALF_PI,
        TWO_PI,
        QUARTER,
        FIRST_SEED,
    ]
    .map(|constant| (constant.address, constant.packed.to_vec()));
    let series = [LOG_SERIES, EXP_SERIES, SIN_SERIES, ATN_SERIES].map(|series| {
        let degree = series.coefficients.len() as u8 - 1;
        (
            series.address,
            [&[degree], series.coefficients.as_flattened()].concat(),
        )
    });
    let places = DECIMAL_PLACES
        .iter()
        .chain(&TIME_PLACES)
        .flat_map(|place| place.to_be_bytes());
    numbers
        .into_iter()
        .chain(series)
        .chain([(PLACES_ADDRESS, places.collect())])
}
