//! The arithmetic against recordings of Commodore's ROMs, and its quirks one by one.

use std::cmp::Ordering;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::Family;

fn hex<const N: usize>(text: &str) -> [u8; N] {
    std::array::from_fn(|at| u8::from_str_radix(&text[2 * at..2 * at + 2], 16).unwrap())
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn stored(text: &str) -> Fac {
    Fac::from_packed(&hex(text))
}

fn number(text: &str) -> Fac {
    parse(text.as_bytes(), &mut 0).0.unwrap()
}

fn printed(fac: Fac) -> String {
    String::from_utf8(format(fac, &mut 0).unwrap().to_vec()).unwrap()
}

fn outcome(result: Result<String>) -> String {
    result.unwrap_or_else(|error| {
        String::from(match error {
            FloatError::Overflow => "OVERFLOW",
            FloatError::DivisionByZero => "DIVISION BY ZERO",
            FloatError::IllegalQuantity => "ILLEGAL QUANTITY",
        })
    })
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

/// What the interpreter does for the expressions in `floats.tsv`. It rounds every left operand.
fn evaluate(expression: &str, a: Fac, b: Fac) -> Result<Fac> {
    type Operator = fn(Fac, Fac, &mut u32) -> Result<Fac>;
    let apply = |left, operator: Operator, right| operator(round(left, &mut 0)?, right, &mut 0);
    let holds = |left, relation: Ordering, right| {
        let found = compare(right, &pack(left, &mut 0)?, &mut 0).reverse();
        Ok(from_i8(-i8::from(found == relation), &mut 0))
    };
    let cycles = &mut 0;
    let mut seed = constants::FIRST_SEED.packed;
    let mut random = |fac| rnd(fac, Family::C64, &mut seed, || [0; 4], &mut 0);
    let (product, quotient) = (apply(a, multiply, b), apply(a, divide, b));
    match expression {
        "A+B" => apply(a, add, b),
        "A-B" => apply(a, subtract, b),
        "A*B" => product,
        "A/B" => quotient,
        "A↑B" => apply(a, power, b),
        "A*B+A" => apply(product?, add, a),
        "A+B*A" => apply(a, add, apply(b, multiply, a)?),
        "A/B*B" => apply(quotient?, multiply, b),
        "A/B=B" => holds(quotient?, Ordering::Equal, b),
        "(A/B*B=A)" => holds(evaluate("A/B*B", a, b)?, Ordering::Equal, a),
        "A/B-INT(A/B)" => apply(quotient?, subtract, int(quotient?, cycles)),
        "(A+B)*(A-B)" => apply(apply(a, add, b)?, multiply, apply(a, subtract, b)?),
        "(A*B<A*B)+2*(A+B>B+A)" => {
            let less = holds(product?, Ordering::Less, product?)?;
            let greater = holds(apply(a, add, b)?, Ordering::Greater, apply(b, add, a)?)?;
            apply(less, add, apply(number("2"), multiply, greater)?)
        }
        "INT(A)" => Ok(int(a, cycles)),
        "ATN(A)" => atn(a, cycles),
        "COS(A)" => cos(a, cycles),
        "EXP(A)" => exp(a, cycles),
        "LOG(A)" => log(a, cycles),
        "SIN(A)" => sin(a, cycles),
        "SQR(A)" => sqr(a, cycles),
        "TAN(A)" => tan(a, cycles),
        "VAL(STR$(A))" => parse(&format(a, cycles)?, cycles).0,
        "RND(-ABS(A))" => random(negate(abs(a, cycles), cycles)),
        "RND(-ABS(A)):C=RND(1):C=RND(1)" => {
            random(negate(abs(a, cycles), cycles))?;
            random(number("1"))?;
            random(number("1"))
        }
        literal => {
            let (result, end) = parse(literal.as_bytes(), cycles);
            assert!(
                result.is_err() || end == literal.len(),
                "cannot evaluate {literal}"
            );
            result
        }
    }
}

#[test]
fn statements_give_the_recorded_results() {
    let operand = |text: &str| if text == "-" { Fac::ZERO } else { stored(text) };
    let mut count = 0;
    for row in rows(include_str!("../../../tests/cases/floats.tsv")) {
        let (a, b) = (operand(row[1]), operand(row[2]));
        let result = match row[0].strip_prefix("C=") {
            Some(expression) => evaluate(expression, a, b)
                .and_then(|c| pack(c, &mut 0))
                .map(|c| to_hex(&c)),
            None => Ok(printed(a)),
        };
        assert_eq!(outcome(result).trim_end(), row[3].trim_end(), "{row:?}");
        count += 1;
    }
    assert_eq!(count, 9591);
}

/// Runs the routine with this classic name. Numbers are the bytes at $61-$66, then $70.
fn call(routine: &str, fac: Fac, arg: Fac, cycles: &mut u32) -> Result<String> {
    let mut seed = arg.to_packed();
    let result = match routine {
        "FCOMP" => return Ok((compare(fac, &arg.to_packed(), cycles) as i8).to_string()),
        "QINT" => return Ok(to_i32(fac, cycles).to_string()),
        "AYINT" => return Ok(to_i16(fac, Family::C64, cycles)?.to_string()),
        "FOUT" => return Ok(String::from_utf8_lossy(&format(fac, cycles)?).into_owned()),
        "FADDT" => add(arg, fac, cycles)?,
        "FSUBT" => subtract(arg, fac, cycles)?,
        "FMULTT" => multiply(arg, fac, cycles)?,
        "FDIVT" => divide(arg, fac, cycles)?,
        "FPWRT" => power(arg, fac, cycles)?,
        "ROUND" => round(fac, cycles)?,
        "NORMAL" => normalise(fac, cycles),
        "MUL10" => times_ten(fac, cycles)?,
        "DIV10" => divide_by_ten(fac, cycles)?,
        "SGN" => sgn(fac, cycles),
        "INT" => int(fac, cycles),
        "LOG" => log(fac, cycles)?,
        "EXP" => exp(fac, cycles)?,
        "SQR" => sqr(fac, cycles)?,
        "SIN" => sin(fac, cycles)?,
        "COS" => cos(fac, cycles)?,
        "TAN" => tan(fac, cycles)?,
        "ATN" => atn(fac, cycles)?,
        "RND" => rnd(
            fac,
            Family::C64,
            &mut seed,
            || [0x12, 0x34, 0x05, 0x59],
            cycles,
        )?,
        _ => panic!("no routine is called {routine}"),
    };
    Ok(accumulator_hex(result))
}

fn accumulator_hex(fac: Fac) -> String {
    to_hex(&fac.to_bytes()) + &to_hex(&[fac.rounding()])
}

#[test]
fn routines_leave_the_recorded_bytes_after_the_recorded_cycles() {
    let accumulator = |text: &str| Fac::from_bytes(hex(text), hex::<7>(text)[6]);
    for row in rows(include_str!("../../../tests/cases/float-routines.tsv")) {
        let mut cycles = 0;
        let result = match row[0] {
            "FIN" => parse(row[1].as_bytes(), &mut cycles).0.map(accumulator_hex),
            routine => call(
                routine,
                accumulator(row[1]),
                accumulator(row[2]),
                &mut cycles,
            ),
        };
        if result.is_ok() {
            assert_eq!(cycles.to_string(), row[4], "{row:?}");
        }
        assert_eq!(outcome(result), row[3], "{row:?}");
    }
}

#[test]
fn two_zero_bytes_in_a_multiplier_halve_what_came_before() {
    let (one, sparse) = (number("1"), stored("8100000080"));
    assert_eq!(
        multiply(sparse, one, &mut 0).unwrap().mantissa(),
        0x8000_0080
    );
    assert_eq!(
        multiply(one, sparse, &mut 0).unwrap().mantissa(),
        0x8000_0040
    );
}

#[test]
fn equal_exponents_carry_into_the_rounding_byte() {
    let sum = add(number("1"), number("1").with_rounding(1), &mut 0).unwrap();
    assert_eq!(sum.rounding(), 1);
}

#[test]
fn a_difference_in_the_rounding_byte_alone_is_zero() {
    let difference = subtract(number("1"), number("1").with_rounding(0x7f), &mut 0).unwrap();
    assert_eq!(difference.to_packed(), hex("007f000000"));
}

#[test]
fn an_underflow_keeps_its_mantissa() {
    let tiny = stored("0112345678");
    assert_eq!(
        multiply(tiny, tiny, &mut 0).unwrap().to_packed(),
        hex("0012345678")
    );
}

#[test]
fn a_product_overflows_before_it_is_normalised() {
    let large = stored("ff00000000");
    assert_eq!(
        multiply(large, number("1"), &mut 0),
        Err(FloatError::Overflow)
    );
}

#[test]
fn the_smallest_quotients_lose_their_sign() {
    let quotient = divide(stored("0180000000"), number("1"), &mut 0).unwrap();
    assert_eq!(quotient.to_packed(), hex("0100000000"));
}

#[test]
fn dividing_by_ten_drops_the_sign() {
    assert_eq!(printed(divide_by_ten(number("-50"), &mut 0).unwrap()), " 5");
}

#[test]
fn comparison_rounds_only_the_last_byte() {
    let rounds_up = stored("81000000ff").with_rounding(0x80);
    let rounded = pack(rounds_up, &mut 0).unwrap();
    assert_eq!(compare(rounds_up, &rounded, &mut 0), Ordering::Less);
    assert_eq!(
        compare(rounds_up, &constants::ONE.packed, &mut 0),
        Ordering::Equal
    );
}

#[test]
fn int_does_not_round_first() {
    let nearly_two = stored("817fffffff").with_rounding(0xff);
    assert_eq!(printed(nearly_two), " 2");
    assert_eq!(printed(int(nearly_two, &mut 0)), " 1");
}

#[test]
fn a_zero_prints_its_sign() {
    assert_eq!(printed(stored("0080000000")), "-0");
}

#[test]
fn powers_go_through_logarithms() {
    assert_eq!(
        printed(power(number("7"), number("2"), &mut 0).unwrap()),
        " 49.0000001"
    );
}

#[test]
fn an_exponent_of_three_digits_overflows_unless_negative() {
    assert_eq!(parse(b"0E100", &mut 0).0, Err(FloatError::Overflow));
    assert!(number("1E-999").is_zero());
}

#[test]
fn parsing_skips_spaces_and_stops_at_a_second_point() {
    let (result, end) = parse(b" 1 2. 5 .7", &mut 0);
    assert_eq!((printed(result.unwrap()).as_str(), end), (" 12.5", 8));
    assert_eq!(printed(parse(b"5E\xab1", &mut 0).0.unwrap()), " .5");
}

#[test]
fn line_numbers_and_the_clock_are_bare_digits() {
    assert_eq!(&*format_line_number(0, &mut 0), b"0");
    assert_eq!(&*format_line_number(63_000, &mut 0), b"63000");
    assert_eq!(
        &*format_jiffies(((23 * 60 + 59) * 60 + 7) * 60 + 59, &mut 0),
        b"235907"
    );
}

#[test]
fn halving_takes_as_long_as_its_steps() {
    for dividend in (0..=u16::MAX).map(|high| u32::from(high) << 16) {
        let step = |places| costs::division_step(dividend << places & !fac::TOP_BIT, fac::TOP_BIT);
        let steps: u32 = (0..u32::BITS).map(step).sum();
        assert_eq!(costs::halving_steps(dividend), steps);
    }
}

/// A rounding byte that rounds down changes no step, but rules the short cut out.
#[test]
fn a_whole_number_takes_as_long_to_write_as_its_steps() {
    let large = (5_000_000..70_000_000).step_by(9973);
    for whole in (1..5_000_000).step_by(997).chain(1..1000).chain(large) {
        let fac = float_bits(LONG_EXPONENT, whole, false, &mut 0);
        let [at_once, by_steps] = [0, 1].map(|rounding| {
            let mut cycles = 0;
            let text = format(fac.with_rounding(rounding), &mut cycles).unwrap();
            (text.to_vec(), cycles)
        });
        assert_eq!(at_once, by_steps);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Machine code can leave any bytes in the accumulators, normalised or not.
    #[test]
    fn any_accumulator_is_handled_in_bounded_time(
        fac: [u8; 6], rounding: u8, arg: [u8; 6], cleared in 0..5_usize,
    ) {
        let mut fac = fac;
        fac[1..=cleared].fill(0);
        let (fac, arg) = (Fac::from_bytes(fac, rounding), Fac::from_bytes(arg, 0));
        for routine in ["FCOMP", "AYINT", "FOUT", "FDIVT", "FPWRT", "INT", "TAN", "ATN", "RND"] {
            for (fac, arg) in [(fac, arg), (arg, fac)] {
                let mut cycles = 0;
                let _ = call(routine, fac, arg, &mut cycles);
                prop_assert!(cycles < 200_000, "{routine} took {cycles}");
            }
        }
    }
}
