//! A set of small numbers, such as products.

#[derive(Debug, Default)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    /// With room for the numbers below `end`.
    pub fn new(end: usize) -> Self {
        Self(vec![0; end.div_ceil(64)])
    }

    /// Whether it was new. A number that there is no room for always is.
    #[inline(always)]
    pub fn insert(&mut self, number: u32) -> bool {
        let Some(word) = self.0.get_mut(number as usize / 64) else { return true };
        let before = *word;
        *word |= 1 << (number % 64);
        *word != before
    }

    #[inline(always)]
    pub fn has(&self, number: u32) -> bool {
        self.0.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Visits the numbers that are in both sets, in rising order.
    pub fn each_shared(&self, other: &Self, visit: &mut dyn FnMut(u32)) {
        for (at, (own, others)) in self.0.iter().zip(&other.0).enumerate() {
            let mut shared = own & others;
            while shared != 0 {
                visit(at as u32 * 64 + shared.trailing_zeros());
                shared &= shared - 1;
            }
        }
    }
}
