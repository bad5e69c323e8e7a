//! A view as an array of bytes and a choice as one number, for neural networks.

use super::Sequential;

/// The optional part of a game that lets a [model](super::batched_entry) play it.
///
/// An **observation** is a view as bytes. An **action** is a choice as a number, and a **mask** has
/// a byte for each action. A choice of `None` resigns.
pub trait Encoding: Sequential {
    /// The largest value of each cell of an observation.
    const OBSERVATION_MAX: &'static [u8];

    /// The number of actions.
    const ACTIONS: usize;

    /// Writes every cell of `observation`, and into `mask` a 1 for each legal action and a 0 for
    /// the others.
    fn encode(view: &Self::View<'_>, observation: &mut [u8], mask: &mut [u8]);

    /// The action for a choice, if it is legal.
    fn action(view: &Self::View<'_>, choice: Option<Self::Move>) -> Option<usize>;

    /// The choice that an action below [`ACTIONS`](Self::ACTIONS) stands for.
    ///
    /// # Errors
    /// If the mask does not allow the action.
    fn choice(view: &Self::View<'_>, action: usize) -> Result<Option<Self::Move>, String>;

    /// As [`Encoding::choice`], for any number.
    #[doc(hidden)]
    #[inline]
    fn read_action(view: &Self::View<'_>, number: i64) -> Result<Option<Self::Move>, String> {
        match usize::try_from(number) {
            Ok(action) if action < Self::ACTIONS => Self::choice(view, action),
            _ => Err(format!(
                "action {number} is not one of 0 to {}",
                Self::ACTIONS - 1
            )),
        }
    }
}
