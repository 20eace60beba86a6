// The parts of the standard library through which a project's own types pass.
// All of it is the prelude, and the modules at the end lead back to it.

struct bool; struct char; struct f32; struct f64;
struct i8; struct i16; struct i32; struct i64; struct i128; struct isize;
struct u8; struct u16; struct u32; struct u64; struct u128; struct usize;

impl bool {
    fn then<U>(self, f: fn() -> U) -> Option<U>;
    fn then_some<U>(self, value: U) -> Option<U>;
}

// What derives and blanket implementations give nearly every type.
impl<T> T {
    fn clone(self: T) -> T;
    fn to_owned(self: T) -> T;
    fn to_string(self) -> String;
    fn default() -> T;
}

fn drop(value: _);

// The methods that libraries for errors add to Option and Result.
trait Fallible<T> {}
impl<T> Fallible<T> for Option<T> {}
impl<T, E> Fallible<T> for Result<T, E> {}
impl<T, F: Fallible<T>> F {
    fn context(self, note: _) -> Result<T>;
    fn with_context(self, note: _) -> Result<T>;
    fn wrap_err(self, note: _) -> Result<T>;
}

trait Clone { fn clone(&self) -> Self; }
trait Default { fn default() -> Self; }
trait Borrow<T> { fn borrow(&self) -> T; }
trait BorrowMut<T>: Borrow<T> { fn borrow_mut(&self) -> T; }
trait AsRef<T> { fn as_ref(&self) -> T; }
trait AsMut<T> { fn as_mut(&self) -> T; }
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T>; }
trait Deref { type Target; fn deref(&self) -> Target; }
trait DerefMut: Deref { fn deref_mut(&self) -> Self::Target; }
trait Future { type Output; }

enum Option<T> { Some(T), None }
use Option::{Some, None};
impl<T> Option<T> {
    fn unwrap(self) -> T;
    fn unwrap_unchecked(self) -> T;
    fn expect(self, message: str) -> T;
    fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, f: fn() -> T) -> T;
    fn insert(self, value: T) -> T;
    fn get_or_insert(self, value: T) -> T;
    fn get_or_insert_with(self, f: fn() -> T) -> T;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn as_deref(self) -> Self;
    fn as_deref_mut(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn take(self) -> Self;
    fn replace(self, value: T) -> Self;
    fn or(self, other: Self) -> Self;
    fn or_else(self, f: fn() -> Self) -> Self;
    fn filter(self, f: fn(T)) -> Self;
    fn inspect(self, f: fn(T)) -> Self;
    fn is_some_and(self, f: fn(T)) -> bool;
    fn is_none_or(self, f: fn(T)) -> bool;
    fn map<U>(self, f: fn(T) -> U) -> Option<U>;
    fn map_or<U>(self, other: U, f: fn(T) -> U) -> U;
    fn map_or_else<U>(self, other: fn() -> U, f: fn(T) -> U) -> U;
    fn and_then<U>(self, f: fn(T) -> Option<U>) -> Option<U>;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, f: fn() -> E) -> Result<T, E>;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn flatten(self) -> T;
    fn transpose<U, E>(self: Option<Result<U, E>>) -> Result<Option<U>, E>;
    fn iter(self) -> Iterator<T>;
    fn iter_mut(self) -> Iterator<T>;
    fn into_iter(self) -> Iterator<T>;
}

enum Result<T, E> { Ok(T), Err(E) }
use Result::{Ok, Err};
impl<T, E> Result<T, E> {
    fn unwrap(self) -> T;
    fn expect(self, message: str) -> T;
    fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, f: fn(E) -> T) -> T;
    fn unwrap_err(self) -> E;
    fn expect_err(self, message: str) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn inspect(self, f: fn(T)) -> Self;
    fn inspect_err(self, f: fn(E)) -> Self;
    fn is_ok_and(self, f: fn(T)) -> bool;
    fn is_err_and(self, f: fn(E)) -> bool;
    fn map<U>(self, f: fn(T) -> U) -> Result<U, E>;
    fn map_or<U>(self, other: U, f: fn(T) -> U) -> U;
    fn map_or_else<U>(self, other: fn(E) -> U, f: fn(T) -> U) -> U;
    fn map_err<F>(self, f: fn(E) -> F) -> Result<T, F>;
    fn and_then<U>(self, f: fn(T) -> Result<U, E>) -> Result<U, E>;
    fn or_else<F>(self, f: fn(E) -> Result<T, F>) -> Result<T, F>;
    fn transpose<U>(self: Result<Option<U>, E>) -> Option<Result<U, E>>;
    fn into_iter(self) -> Iterator<T>;
}

trait IntoIterator {
    type Item;
    fn into_iter(self) -> Iterator<Item>;
}
trait Iterator: IntoIterator<Item> {
    type Item;
    fn next(self) -> Option<Item>;
    fn next_back(self) -> Option<Item>;
    fn last(self) -> Option<Item>;
    fn nth(self, n: usize) -> Option<Item>;
    fn min(self) -> Option<Item>;
    fn max(self) -> Option<Item>;
    fn find(self, f: fn(Item)) -> Option<Item>;
    fn rfind(self, f: fn(Item)) -> Option<Item>;
    fn min_by_key(self, f: fn(Item)) -> Option<Item>;
    fn max_by_key(self, f: fn(Item)) -> Option<Item>;
    fn min_by(self, f: fn(Item, Item)) -> Option<Item>;
    fn max_by(self, f: fn(Item, Item)) -> Option<Item>;
    fn reduce(self, f: fn(Item, Item)) -> Option<Item>;
    fn find_map<U>(self, f: fn(Item) -> Option<U>) -> Option<U>;
    fn position(self, f: fn(Item)) -> Option<usize>;
    fn rposition(self, f: fn(Item)) -> Option<usize>;
    fn any(self, f: fn(Item)) -> bool;
    fn all(self, f: fn(Item)) -> bool;
    fn for_each(self, f: fn(Item));
    fn try_for_each(self, f: fn(Item));
    fn fold<U>(self, start: U, f: fn(U, Item) -> U) -> U;
    fn try_fold<U, R>(self, start: U, f: fn(U, Item) -> R) -> R;
    fn collect(self) -> Vec<Item>;
    fn partition(self, f: fn(Item)) -> (Vec<Item>, Vec<Item>);
    fn by_ref(self) -> Self;
    fn rev(self) -> Iterator<Item>;
    fn cloned(self) -> Iterator<Item>;
    fn copied(self) -> Iterator<Item>;
    fn cycle(self) -> Iterator<Item>;
    fn fuse(self) -> Iterator<Item>;
    fn peekable(self) -> Peekable<Item>;
    fn skip(self, n: usize) -> Iterator<Item>;
    fn take(self, n: usize) -> Iterator<Item>;
    fn step_by(self, n: usize) -> Iterator<Item>;
    fn chain(self, other: IntoIterator) -> Iterator<Item>;
    fn filter(self, f: fn(Item)) -> Iterator<Item>;
    fn inspect(self, f: fn(Item)) -> Iterator<Item>;
    fn skip_while(self, f: fn(Item)) -> Iterator<Item>;
    fn take_while(self, f: fn(Item)) -> Iterator<Item>;
    fn enumerate(self) -> Iterator<(usize, Item)>;
    fn zip<U>(self, other: IntoIterator<U>) -> Iterator<(Item, U)>;
    fn map<U>(self, f: fn(Item) -> U) -> Iterator<U>;
    fn filter_map<U>(self, f: fn(Item) -> Option<U>) -> Iterator<U>;
    fn map_while<U>(self, f: fn(Item) -> Option<U>) -> Iterator<U>;
    fn flat_map<U>(self, f: fn(Item) -> IntoIterator<U>) -> Iterator<U>;
    fn flatten<U>(self: Iterator<IntoIterator<U>>) -> Iterator<U>;
}
trait DoubleEndedIterator: Iterator<Item> { type Item; }
trait ExactSizeIterator: Iterator<Item> { type Item; }
trait Peekable<T>: Iterator<T> {
    fn peek(self) -> Option<T>;
    fn next_if(self, f: fn(T)) -> Option<T>;
}
trait Range<T>: Iterator<T> {}
impl<T> IntoIterator<T> for Option<T> {}
impl<T, E> IntoIterator<T> for Result<T, E> {}

// What all collections of single values have.
trait Collection<T>: IntoIterator<T> {
    fn clone(self) -> Self;
    fn len(self) -> usize;
    fn is_empty(self) -> bool;
    fn iter(self) -> Iterator<T>;
    fn iter_mut(self) -> Iterator<T>;
    fn drain(self, ...) -> Iterator<T>;
    fn retain(self, f: fn(T));
    fn get(self, at: _) -> Option<T>;
    fn get_mut(self, at: _) -> Option<T>;
    fn first(self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn index(self, at: usize) -> T;
}
trait Growable<T>: Collection<T> {
    fn new() -> Self;
    fn with_capacity(n: usize) -> Self;
    fn pop(self) -> Option<T>;
    fn pop_front(self) -> Option<T>;
    fn pop_back(self) -> Option<T>;
    fn front(self) -> Option<T>;
    fn front_mut(self) -> Option<T>;
    fn back(self) -> Option<T>;
    fn back_mut(self) -> Option<T>;
    fn peek(self) -> Option<T>;
}

struct Slice<T> {}
impl<T> Collection<T> for Slice<T> {
    fn first_mut(self) -> Option<T>;
    fn last_mut(self) -> Option<T>;
    fn get_unchecked(self, at: usize) -> T;
    fn split_first(self) -> Option<(T, Self)>;
    fn split_last(self) -> Option<(T, Self)>;
    fn split_at(self, at: usize) -> (Self, Self);
    fn split_at_mut(self, at: usize) -> (Self, Self);
    fn windows(self, n: usize) -> Iterator<Self>;
    fn chunks(self, n: usize) -> Iterator<Self>;
    fn chunks_exact(self, n: usize) -> Iterator<Self>;
    fn as_ref(self) -> Self;
    fn to_vec(self) -> Vec<T>;
    fn sort_by(self, f: fn(T, T));
    fn sort_unstable_by(self, f: fn(T, T));
    fn sort_by_key(self, f: fn(T));
    fn sort_unstable_by_key(self, f: fn(T));
    fn binary_search_by(self, f: fn(T)) -> Result<usize, usize>;
    fn binary_search_by_key(self, key: _, f: fn(T)) -> Result<usize, usize>;
    fn partition_point(self, f: fn(T)) -> usize;
}
struct Vec<T> {}
impl<T> Growable<T> for Vec<T> {
    fn deref(self) -> [T];
    fn as_slice(self) -> [T];
    fn as_mut_slice(self) -> [T];
    fn into_boxed_slice(self) -> [T];
    fn push(self, value: T);
    fn remove(self, at: usize) -> T;
    fn swap_remove(self, at: usize) -> T;
    fn split_off(self, at: usize) -> Self;
    fn dedup_by(self, f: fn(T, T));
    fn dedup_by_key(self, f: fn(T));
}
struct VecDeque<T> {}
impl<T> Growable<T> for VecDeque<T> {}
struct LinkedList<T> {}
impl<T> Growable<T> for LinkedList<T> {}
struct BinaryHeap<T> {}
impl<T> Growable<T> for BinaryHeap<T> {}
struct HashSet<T> {}
impl<T> Growable<T> for HashSet<T> {}
struct BTreeSet<T> {}
impl<T> Growable<T> for BTreeSet<T> {}

trait Mapping<K, V>: Growable<(K, V)> {
    fn get(self, key: _) -> Option<V>;
    fn get_mut(self, key: _) -> Option<V>;
    fn remove(self, key: _) -> Option<V>;
    fn insert(self, key: K, value: V) -> Option<V>;
    fn index(self, key: _) -> V;
    fn entry(self, key: K) -> Entry<K, V>;
    fn keys(self) -> Iterator<K>;
    fn into_keys(self) -> Iterator<K>;
    fn values(self) -> Iterator<V>;
    fn values_mut(self) -> Iterator<V>;
    fn into_values(self) -> Iterator<V>;
    fn range(self, keys: _) -> Iterator<(K, V)>;
    fn retain(self, f: fn(K, V));
}
struct HashMap<K, V> {}
impl<K, V> Mapping<K, V> for HashMap<K, V> {}
struct BTreeMap<K, V> {}
impl<K, V> Mapping<K, V> for BTreeMap<K, V> {}
enum Entry<K, V> { Occupied(Slot<V>), Vacant(Slot<V>) }
impl<K, V> Entry<K, V> {
    fn or_default(self) -> V;
    fn or_insert(self, value: V) -> V;
    fn or_insert_with(self, f: fn() -> V) -> V;
    fn and_modify(self, f: fn(V)) -> Self;
}
trait Slot<V> { fn get(self) -> V; fn get_mut(self) -> V; fn into_mut(self) -> V; fn insert(self, value: V) -> V; }

struct str {}
impl str {
    fn len(self) -> usize;
    fn chars(self) -> Iterator<char>;
    fn char_indices(self) -> Iterator<(usize, char)>;
    fn bytes(self) -> Iterator<u8>;
    fn lines(self) -> Iterator<str>;
    fn split(self, at: _) -> Iterator<str>;
    fn as_bytes(self) -> [u8];
    fn trim(self) -> str;
    fn to_owned(self) -> String;
    fn parse<T>(self) -> Result<T>;
}
struct String {}
impl String {
    fn new() -> String;
    fn from(text: _) -> String;
    fn deref(self) -> str;
    fn as_str(self) -> str;
    fn into_bytes(self) -> Vec<u8>;
}

// What all pointers and guards have.
trait Pointer<T> {
    fn deref(self) -> T;
    fn clone(self) -> Self;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
}
struct Box<T> {}
impl<T> Pointer<T> for Box<T> { fn new<U>(value: U) -> Box<U>; fn pin<U>(value: U) -> Pin<U>; }
struct Rc<T> {}
impl<T> Pointer<T> for Rc<T> { fn new<U>(value: U) -> Rc<U>; fn clone<U>(self: Rc<U>) -> Rc<U>; fn downgrade<U>(this: Rc<U>) -> Weak<U>; }
struct Arc<T> {}
impl<T> Pointer<T> for Arc<T> { fn new<U>(value: U) -> Arc<U>; fn clone<U>(self: Arc<U>) -> Arc<U>; fn downgrade<U>(this: Arc<U>) -> Weak<U>; }
struct Weak<T> {}
impl<T> Weak<T> { fn upgrade(self) -> Option<Rc<T>>; }
struct Pin<T> {}
impl<T> Pin<T> { fn new<U>(value: U) -> Pin<U>; fn deref(self) -> T; fn as_mut(self) -> Self; fn get_mut(self) -> T; }
struct NonNull<T> {}
impl<T> NonNull<T> { fn as_ref(self) -> T; fn as_mut(self) -> T; fn as_ptr(self) -> T; }
struct Guard<T> {}
impl<T> Guard<T> { fn deref(self) -> T; }
enum Cow<T> { Borrowed(T), Owned(T) }
impl<T> Pointer<T> for Cow<T> { fn into_owned(self) -> T; fn to_mut(self) -> T; }

struct Cell<T> {}
impl<T> Cell<T> { fn new<U>(value: U) -> Cell<U>; fn get(self) -> T; fn take(self) -> T; fn replace(self, value: T) -> T; }
struct RefCell<T> {}
impl<T> RefCell<T> {
    fn new<U>(value: U) -> RefCell<U>;
    fn borrow(self) -> Guard<T>;
    fn borrow_mut(self) -> Guard<T>;
    fn get_mut(self) -> T;
    fn take(self) -> T;
    fn into_inner(self) -> T;
}
struct UnsafeCell<T> {}
impl<T> UnsafeCell<T> { fn get(self) -> T; fn get_mut(self) -> T; }
struct OnceCell<T> {}
impl<T> OnceCell<T> { fn get(self) -> Option<T>; fn get_or_init(self, f: fn() -> T) -> T; }
struct Mutex<T> {}
impl<T> Mutex<T> {
    fn new<U>(value: U) -> Mutex<U>;
    fn lock(self) -> Locked<T>;
    fn try_lock(self) -> Result<Guard<T>>;
    fn into_inner(self) -> Result<T>;
}
struct RwLock<T> {}
impl<T> RwLock<T> { fn new<U>(value: U) -> RwLock<U>; fn read(self) -> Locked<T>; fn write(self) -> Locked<T>; }
// A lock's result, whether it has to be unwrapped, awaited or neither.
struct Locked<T> {}
impl<T> Locked<T> {
    type Output = Guard<T>;
    fn deref(self) -> T;
    fn unwrap(self) -> Guard<T>;
    fn expect(self, message: str) -> Guard<T>;
    fn unwrap_or_else(self, f: _) -> Guard<T>;
    fn map_err(self, f: _) -> Result<Guard<T>>;
    fn ok(self) -> Option<Guard<T>>;
}
enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { fn unwrap(self) -> T; fn map<U>(self, f: fn(T) -> U) -> Poll<U>; }

mod borrow { use super::{Borrow, BorrowMut, Cow}; }
mod boxed { use super::Box; }
mod cell { use super::{Cell, Guard as LazyCell, Guard as Ref, Guard as RefMut, OnceCell, RefCell, UnsafeCell}; }
mod clone { use super::Clone; }
mod cmp { fn min<T>(a: T, b: T) -> T; fn max<T>(a: T, b: T) -> T; }
mod collections {
    use super::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
    mod hash_map { use crate::{Entry, HashMap}; }
    mod btree_map { use crate::{BTreeMap, Entry}; }
}
mod convert { use super::{AsMut, AsRef, Into, TryInto}; }
mod default { use super::Default; }
mod future { use super::Future; }
mod io {
    struct Error {}
    type Result<T> = crate::Result<T, Error>;
}
mod iter {
    use super::{DoubleEndedIterator, ExactSizeIterator, IntoIterator, Iterator};
    type Peekable<I> = I;
    fn once<T>(value: T) -> Iterator<T>;
    fn repeat<T>(value: T) -> Iterator<T>;
}
mod mem { use super::Guard as ManuallyDrop; fn take<T>(place: T) -> T; fn replace<T>(place: T, value: T) -> T; }
mod ops { use super::{Deref, DerefMut, Range, Range as RangeInclusive}; }
mod option { use super::Option; }
mod pin { use super::Pin; }
mod ptr { use super::NonNull; }
mod rc { use super::{Rc, Weak}; }
mod result { use super::Result; }
mod string { use super::String; }
mod sync {
    use super::{Arc, Guard as LazyLock, Guard as MutexGuard, Guard as RwLockReadGuard, Guard as RwLockWriteGuard};
    use super::{Mutex, OnceCell as OnceLock, RwLock, Weak};
    mod mpsc {
        trait Receiver<T>: crate::Collection<T> { fn recv(self) -> Result<T>; fn try_recv(self) -> Result<T>; }
    }
}
mod task { use super::Poll; }
mod vec { use super::{Iterator as Drain, Iterator as IntoIter, Vec}; }
mod slice { use super::{Iterator as Iter, Iterator as IterMut}; }
