//! Lets a Python object, which any thread may use, own players, which must stay on their thread.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

thread_local! {
    static VALUES: RefCell<HashMap<u64, Box<dyn Any>>> = RefCell::default();
}

/// A `T` for each thread that asks for one. Dropping it frees this thread's; the others go when
/// their threads end.
pub struct ThreadBound<T> {
    id: u64,
    value: PhantomData<fn() -> T>,
}

impl<T> Default for ThreadBound<T> {
    fn default() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        ThreadBound {
            id: NEXT_ID.fetch_add(1, Relaxed),
            value: PhantomData,
        }
    }
}

impl<T: Default + 'static> ThreadBound<T> {
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // Taken out of the map meanwhile, so that `work` may use another `ThreadBound`.
        let stored = VALUES.with_borrow_mut(|values| values.remove(&self.id));
        let mut value: Box<T> =
            (stored.and_then(|value| value.downcast().ok())).unwrap_or_default();
        let result = work(&mut value);
        VALUES.with_borrow_mut(|values| values.insert(self.id, value));
        result
    }
}

impl<T> Drop for ThreadBound<T> {
    fn drop(&mut self) {
        let _value = VALUES.try_with(|values| values.borrow_mut().remove(&self.id));
    }
}
