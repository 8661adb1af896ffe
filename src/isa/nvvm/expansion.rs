//! Remembers what a module's names expand to.

use foldhash::HashMap;
use std::cell::{Cell, RefCell};

/// Definitions that may be open inside each other.
const MOST_DEPTH: usize = 64;

#[derive(Default)]
pub struct Expansions {
    /// Stands for a definition that lies too deep. It differs whenever the module does.
    too_deep: String,
    /// The same for every function.
    steady: RefCell<HashMap<String, String>>,
    /// Names that are being expanded, and those whose spelling depends on what the function met before them.
    local: RefCell<HashMap<String, String>>,
    /// How many nodes of each content the function has met.
    twins: RefCell<HashMap<String, usize>>,
    local_uses: Cell<usize>,
    depth: Cell<usize>,
}

impl Expansions {
    pub fn new(module: &str) -> Self {
        Self { too_deep: crate::isa::operands::fingerprint(module), ..Self::default() }
    }

    pub fn start_module(&self) {
        self.steady.take();
        self.start_function();
    }

    pub fn start_function(&self) {
        self.local.take();
        self.twins.take();
    }

    /// The spelling of `name`. Inside its own definition it is spelled `within`.
    pub fn get(&self, name: &str, within: &str, spell: impl FnOnce() -> String) -> String {
        if let Some(known) = self.steady.borrow().get(name) {
            return known.clone();
        }
        let (uses, depth) = (self.local_uses.get(), self.depth.get());
        if let Some(known) = self.local.borrow().get(name).or((depth == MOST_DEPTH).then_some(&self.too_deep)) {
            self.local_uses.set(uses + 1);
            return known.clone();
        }
        self.local.borrow_mut().insert(name.into(), within.into());
        self.depth.set(depth + 1);
        let spelling = spell();
        self.depth.set(depth);
        let kept = if self.local_uses.get() == uses { &self.steady } else { &self.local };
        kept.borrow_mut().insert(name.into(), spelling.clone());
        spelling
    }

    /// The contents of a node that has an identity of its own, numbered if the function has met its like.
    pub fn told_apart(&self, contents: String) -> String {
        self.local_uses.set(self.local_uses.get() + 1);
        match *self.twins.borrow_mut().entry(contents.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => contents,
            count => format!("{contents}.{count}"),
        }
    }
}
