//! A long list that is cheap to copy and then change in a few places.

use std::sync::Arc;

/// Items on a page. A change copies one page and the list of pages, and this keeps both short.
pub(crate) const PAGE: usize = 64;

/// A clone shares every page until it is written to.
#[derive(Clone, Debug)]
pub(crate) struct Pages<T> {
    pages: Arc<[Arc<[T; PAGE]>]>,
    len: usize,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { pages: Arc::default(), len: 0 }
    }
}

impl<T> Pages<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.pages.iter().flat_map(|page| page.iter()).take(self.len)
    }

    /// Whether nothing has been written to either since one was cloned from the other.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.len == other.len && (self.len == 0 || Arc::ptr_eq(&self.pages, &other.pages))
    }

    /// The places, in either list, on pages that the two do not share.
    pub(crate) fn unshared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let len = if self.is_same(other) { 0 } else { self.len.max(other.len) };
        let is_shared = |page: usize| {
            self.pages.get(page).zip(other.pages.get(page)).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
        };
        (0..len.div_ceil(PAGE))
            .filter(move |&page| !is_shared(page))
            .flat_map(move |page| page * PAGE..len.min((page + 1) * PAGE))
    }
}

impl<T: Clone + Default> Pages<T> {
    /// Adds default items until there are at least so many.
    pub(crate) fn grow_to(&mut self, len: usize) {
        if len > PAGE * self.pages.len() {
            let blank = Arc::new(std::array::from_fn(|_| T::default()));
            let added = std::iter::repeat_n(blank, len.div_ceil(PAGE) - self.pages.len());
            self.pages = self.pages.iter().cloned().chain(added).collect();
        }
        self.len = self.len.max(len);
    }
}

impl<T> std::ops::Index<usize> for Pages<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone> std::ops::IndexMut<usize> for Pages<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.pages)[index / PAGE])[index % PAGE]
    }
}

/// A tile's stretch of a numbering that runs over all tiles, for tables that searches index by it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Numbers {
    pub(crate) first: u32,
    room: u32,
}

impl Numbers {
    /// Makes room for `count` numbers. If there is none, it moves to the end of the numbering, which
    /// has `total` so far. It then doubles, so the stretches that it leaves behind add up to less than it.
    pub(crate) fn fit(&mut self, count: usize, total: &mut usize) {
        if count > self.room as usize {
            *self = Self { first: *total as u32, room: (count as u32).max(2 * self.room) };
            *total += self.room as usize;
        }
    }
}
