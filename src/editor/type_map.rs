//! A map that holds one value of each type. Screens use it to keep things between requests.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::lock;

#[derive(Default)]
pub struct TypeMap(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl TypeMap {
    /// While `make` runs, only those who want the same type wait for it.
    pub fn get_or_make<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let empty = || Arc::new(OnceLock::<Arc<T>>::new()) as Arc<dyn Any + Send + Sync>;
        let place = lock(&self.0).entry(TypeId::of::<T>()).or_insert_with(empty).clone();
        let place: &OnceLock<Arc<T>> = place.downcast_ref().expect("it is kept under its own type");
        place.get_or_init(|| Arc::new(make())).clone()
    }
}
