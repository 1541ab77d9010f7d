//! Decides whether a click on a confirm button is a person's answer to what they were shown.

/// Opens a moment after the quote appears, and then only for a press that began after that moment.
#[derive(Debug, Clone, Copy, Default)]
pub struct Gate {
    is_armed: bool,
    is_press_stale: bool,
}

impl Gate {
    /// How long the quote is on screen before the button works. Longer than a double click.
    pub const DELAY_MILLISECONDS: u64 = 600;

    /// The delay is over.
    pub fn arm(&mut self) {
        self.is_armed = true;
    }

    pub fn is_armed(self) -> bool {
        self.is_armed
    }

    /// A pointer or key went down on the button. A key that repeats was pressed for something else.
    pub fn press(&mut self, is_repeat: bool) {
        self.is_press_stale = is_repeat || !self.is_armed;
    }

    /// Whether this click confirms. Assistive technology clicks with no press before it.
    pub fn click(&mut self, is_trusted: bool) -> bool {
        is_trusted && !std::mem::take(&mut self.is_press_stale) && self.is_armed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_click_after_the_delay_confirms() {
        let mut gate = Gate::default();
        assert!(!gate.click(true));
        gate.arm();
        assert!(!gate.click(false));
        assert!(gate.click(true));
    }

    #[test]
    fn a_press_that_began_early_or_repeats_does_not_confirm() {
        let mut gate = Gate::default();
        gate.press(false);
        gate.arm();
        assert!(!gate.click(true));
        gate.press(true);
        assert!(!gate.click(true));
        gate.press(false);
        assert!(gate.click(true));
    }
}
