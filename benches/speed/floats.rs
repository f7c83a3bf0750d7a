//! BASIC's arithmetic alone, with the counting of its cycles, and nothing of the interpreter.
//!
//! Each benchmark works through the same 1,024 numbers, too many for the host to learn their
//! branches. Throughput is in emulated cycles.

use std::hint::black_box;

use breadbin::internals::float::{self, Fac, FloatError};
use criterion::{Criterion, Throughput};

const COUNT: usize = 1024;

type Result<T = Fac> = std::result::Result<T, FloatError>;

/// Numbers of either sign from 1/16 to 16, with all of their mantissas in use.
fn numbers() -> Vec<Fac> {
    let mut state = 64_u64;
    let mut next = || {
        state = (state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        let [exponent, first, second, third, fourth, ..] = state.to_be_bytes();
        Fac::from_packed(&[0x7d + exponent % 8, first, second, third, fourth])
    };
    (0..=COUNT).map(|_| next()).collect()
}

fn value(fac: Fac) -> f64 {
    let magnitude = f64::from(fac.mantissa()) * 2_f64.powi(i32::from(fac.exponent()) - 160);
    match (fac.is_zero(), fac.is_negative()) {
        (true, _) => 0.0,
        (_, true) => -magnitude,
        (_, false) => magnitude,
    }
}

/// Checks `routine` against the host's arithmetic, and then times it.
fn measure(
    criterion: &mut Criterion,
    name: &str,
    routine: impl Fn(Fac, Fac, &mut u32) -> Result,
    expected: fn(f64, f64) -> f64,
) {
    let numbers = numbers();
    let mut total = 0;
    for pair in numbers.windows(2) {
        let found = value(routine(pair[0], pair[1], &mut total).unwrap());
        let expected = expected(value(pair[0]), value(pair[1]));
        let close = (found - expected).abs() < 1e-5 * expected.abs().max(1.0);
        assert!(close, "{name} of {pair:?} is {found}, not {expected}");
    }
    let mut group = criterion.benchmark_group("floats");
    group.throughput(Throughput::Elements(total.into()));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            let mut cycles = 0;
            for pair in black_box(&numbers).windows(2) {
                black_box(routine(pair[0], pair[1], &mut cycles).unwrap());
            }
            cycles
        });
    });
}

fn compare(left: Fac, right: Fac, cycles: &mut u32) -> Result {
    let ordering = float::compare(left, &right.to_packed(), cycles);
    Ok(float::from_i8(ordering as i8, cycles))
}

fn to_integer_and_back(fac: Fac, cycles: &mut u32) -> Result {
    Ok(float::from_i16(
        float::to_i16(fac, breadbin::internals::Family::C64, cycles)?,
        cycles,
    ))
}

fn to_text_and_back(fac: Fac, cycles: &mut u32) -> Result {
    float::parse(&float::format(fac, cycles)?, cycles).0
}

pub fn benchmarks(criterion: &mut Criterion) {
    macro_rules! function {
        ($name:literal, $routine:expr, $expected:expr) => {
            let routine = |fac: Fac, _, cycles: &mut u32| $routine(fac.with_sign_byte(0), cycles);
            measure(criterion, $name, routine, |x, _| $expected(x.abs()));
        };
    }
    measure(criterion, "add", float::add, |a, b| a + b);
    measure(criterion, "multiply", float::multiply, |a, b| a * b);
    measure(criterion, "divide", float::divide, |a, b| a / b);
    measure(criterion, "compare", compare, |a, b| (a - b).signum());
    function!("integer-and-back", to_integer_and_back, f64::floor);
    function!("text-and-back", to_text_and_back, std::convert::identity);
    function!("sqr", float::sqr, f64::sqrt);
    function!("log", float::log, f64::ln);
    function!("exp", float::exp, f64::exp);
    function!("sin", float::sin, f64::sin);
    function!("atn", float::atn, f64::atan);
}
