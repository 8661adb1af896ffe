use serde::Serialize;

/// Something that exists on both sides of a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, schemars::JsonSchema)]
pub struct Pair<T> {
    /// Before the change.
    pub old: T,
    /// After it.
    pub new: T,
}

impl<T> Pair<T> {
    /// Puts two sides together.
    pub fn new(old: T, new: T) -> Self {
        Self { old, new }
    }

    /// Applies `f` to each side, old first.
    pub fn map<U>(self, mut f: impl FnMut(T) -> U) -> Pair<U> {
        Pair::new(f(self.old), f(self.new))
    }

    /// Borrows both sides.
    pub fn as_ref(&self) -> Pair<&T> {
        Pair::new(&self.old, &self.new)
    }

    pub(crate) fn as_mut(&mut self) -> Pair<&mut T> {
        Pair::new(&mut self.old, &mut self.new)
    }

    pub(crate) fn zip<U>(self, other: Pair<U>) -> Pair<(T, U)> {
        Pair::new((self.old, other.old), (self.new, other.new))
    }

    pub(crate) fn swapped(self) -> Self {
        Pair::new(self.new, self.old)
    }

    pub(crate) fn both(self, mut test: impl FnMut(T) -> bool) -> bool {
        test(self.old) && test(self.new)
    }

    pub(crate) fn either(self, mut test: impl FnMut(T) -> bool) -> bool {
        test(self.old) || test(self.new)
    }

    /// Whether `key` is the same on both sides.
    pub(crate) fn agree<K: PartialEq>(self, mut key: impl FnMut(T) -> K) -> bool {
        key(self.old) == key(self.new)
    }

    /// Like `map`, with the two sides on two threads.
    pub(crate) fn par_map<U: Send>(self, f: impl Fn(T) -> U + Sync) -> Pair<U>
    where
        T: Send,
    {
        let (old, new) = rayon::join(|| f(self.old), || f(self.new));
        Pair::new(old, new)
    }
}

impl<T> Pair<Option<T>> {
    pub(crate) fn complete(self) -> Option<Pair<T>> {
        Some(Pair::new(self.old?, self.new?))
    }

    /// The new side, or the old one where there is no new.
    pub(crate) fn latest(self) -> Option<T> {
        self.new.or(self.old)
    }
}

impl<T, E> Pair<Result<T, E>> {
    pub(crate) fn transpose(self) -> Result<Pair<T>, E> {
        Ok(Pair::new(self.old?, self.new?))
    }
}

impl<T> IntoIterator for Pair<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        [self.old, self.new].into_iter()
    }
}
