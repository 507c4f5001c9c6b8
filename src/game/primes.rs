//! Factoring, by trial division.

/// The largest start in the game `primes`. The limit keeps factoring by trial division quick.
pub const MAX_PRIMES_START: u64 = 1_000_000_000;

/// Returns each prime factor of the number with its exponent, smallest first.
pub fn factors(mut number: u64) -> Vec<(u64, u32)> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while divisor * divisor <= number {
        let mut exponent = 0;
        while number.is_multiple_of(divisor) {
            number /= divisor;
            exponent += 1;
        }
        if exponent > 0 {
            factors.push((divisor, exponent));
        }
        divisor += if divisor == 2 { 1 } else { 2 };
    }
    if number > 1 {
        factors.push((number, 1));
    }
    factors
}
