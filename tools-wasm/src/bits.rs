//! A set of small numbers, such as products.

#[derive(Debug, Default)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    /// With room for the numbers below `end`.
    pub fn new(end: u32) -> Self {
        Self(vec![0; end.div_ceil(64) as usize])
    }

    /// Whether it was new. A number that there is no room for always is.
    pub fn insert(&mut self, number: u32) -> bool {
        let Some(word) = self.0.get_mut(number as usize / 64) else { return true };
        let before = *word;
        *word |= 1 << (number % 64);
        *word != before
    }

    #[inline]
    pub fn has(&self, number: u32) -> bool {
        let at = number as usize / 64;
        at < self.0.len() && self.0[at] >> (number % 64) & 1 == 1
    }

    /// Its lowest number from this one on, or `u32::MAX`.
    pub fn next_from(&self, number: u32) -> u32 {
        let (mut at, mut mask) = (number as usize / 64, u64::MAX << (number % 64));
        while at < self.0.len() {
            if self.0[at] & mask != 0 {
                return at as u32 * 64 + (self.0[at] & mask).trailing_zeros();
            }
            (at, mask) = (at + 1, u64::MAX);
        }
        u32::MAX
    }
}
