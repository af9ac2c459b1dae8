//! Enumerations whose variants users type by name.

use strum::{EnumMessage, VariantArray};

use super::diagnostic::{Refusal, choose};

/// Derive strum's `VariantArray`, `IntoStaticStr` and `EnumMessage` to get this.
pub trait Named: Copy + VariantArray + EnumMessage + Into<&'static str> {
    fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    fn name(self) -> &'static str {
        self.into()
    }

    /// The variant's doc comment.
    fn help(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// The variant that the user typed. `kind` completes the message "... is not", as "a host"
    /// does.
    fn named(text: &str, kind: &str) -> Result<Self, Refusal> {
        let choices: Vec<_> = Self::all().map(|variant| (variant.name(), variant)).collect();
        choose(&text.replace([' ', '_'], "-"), kind, &choices)
    }
}

impl<T: Copy + VariantArray + EnumMessage + Into<&'static str>> Named for T {}
