<?php
// Arrays and iterables take one type argument, that of their values. The
// method __element is the route of the policy's "element" projection.

class __string {}
class __scalar {}

/** @template V */
interface Traversable { /** @return V */ function __element(); }
/** @template V */
interface ArrayAccess { /** @return V */ function offsetGet($key); }
/** @template V @extends Traversable<V> */
interface Iterator extends Traversable { /** @return V */ function current(); }
/** @template V @extends Traversable<V> */
interface IteratorAggregate extends Traversable { /** @return Iterator<V> */ function getIterator(); }
/** @template V @implements Traversable<V> @implements ArrayAccess<V> */
class __array implements Traversable, ArrayAccess {}
/** @template V @implements Iterator<V> */
class Generator implements Iterator {}
/** @template V @implements Iterator<V> @implements ArrayAccess<V> */
class ArrayIterator implements Iterator, ArrayAccess { /** @param V[] $array */ function __construct($array) {} }
/** @template V @implements IteratorAggregate<V> @implements ArrayAccess<V> */
class ArrayObject implements IteratorAggregate, ArrayAccess { /** @param V[] $array */ function __construct($array) {} }
/** @template V @implements IteratorAggregate<V> @implements ArrayAccess<V> */
class WeakMap implements IteratorAggregate, ArrayAccess {}
/** @template V @implements Iterator<V> */
class SplObjectStorage implements Iterator {}
/** @template V @implements Iterator<V> @implements ArrayAccess<V> */
class SplDoublyLinkedList implements Iterator, ArrayAccess {
    /** @return V */ function pop() {}
    /** @return V */ function shift() {}
    /** @return V */ function top() {}
}
/** @template V @extends SplDoublyLinkedList<V> */
class SplQueue extends SplDoublyLinkedList { /** @return V */ function dequeue() {} }
/** @template V @extends SplDoublyLinkedList<V> */
class SplStack extends SplDoublyLinkedList {}
/** @template T */
class WeakReference {
    /** @template U @param U $object @return WeakReference<U> */ static function create($object) {}
    /** @return T */ function get() {}
}

class Closure {
    /** @template F @param F $callback @return F */ static function fromCallable($callback) {}
    /** @template F @param F $closure @return F */ static function bind($closure, $self, $scope = null) {}
    function bindTo($self, $scope = null): static {}
}

/** @template E */
interface UnitEnum {
    /** @return E[] */ static function cases();
    /** @return E */ static function from($value);
    /** @return E */ static function tryFrom($value);
}

/** @template V @template R @param callable(V): R $callback @param V[] $array @return R[] */
function array_map($callback, $array, ...$arrays) {}
/** @template V @param V[] $array @param callable(V): bool $callback @return V[] */
function array_filter($array, $callback = null, $mode = 0) {}
/** @template V @template R @param V[] $array @param callable(R, V): R $callback @param R $initial @return R */
function array_reduce($array, $callback, $initial = null) {}
/** @template V @param V[] $array @param callable(V): bool $callback @return V */
function array_find($array, $callback) {}
/** @template V @param V[] $array @param callable(V): bool $callback */
function array_any($array, $callback): bool {}
/** @template V @param V[] $array @param callable(V): bool $callback */
function array_all($array, $callback): bool {}
/** @template V @param V[] $array @param callable(V): void $callback */
function array_walk($array, $callback, $argument = null) {}
/** @template V @param V[] $array @param callable(V, V): int $callback */
function usort($array, $callback) {}
/** @template V @param V[] $array @param callable(V, V): int $callback */
function uasort($array, $callback) {}
/** @template V @param V[] $arrays @return V[] */
function array_merge(...$arrays) {}
/** @template V @param V[] $arrays @return V[] */
function array_replace(...$arrays) {}
/** @template V @param Traversable<V> $iterator @return V[] */
function iterator_to_array($iterator, $keys = true) {}
/** @template V @param V[] $array @return V[][] */
function array_chunk($array, ...$options) {}
/** @template R @param callable(): R $callback @return R */
function call_user_func($callback, ...$arguments) {}
/** @template R @param callable(): R $callback @return R */
function call_user_func_array($callback, $arguments) {}

/** @template V @param V[] $array @return V[] */
function array_values($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_reverse($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_slice($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_splice($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_unique($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_diff($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_diff_key($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_intersect($array, ...$options) {}
/** @template V @param V[] $array @return V[] */
function array_intersect_key($array, ...$options) {}
/** @template V @param V[] $array @return V */
function array_pop($array) {}
/** @template V @param V[] $array @return V */
function array_shift($array) {}
/** @template V @param V[] $array @return V */
function array_first($array) {}
/** @template V @param V[] $array @return V */
function array_last($array) {}
/** @template V @param V[] $array @return V */
function current($array) {}
/** @template V @param V[] $array @return V */
function reset($array) {}
/** @template V @param V[] $array @return V */
function end($array) {}
/** @template V @param V[] $array @return V */
function next($array) {}
/** @template V @param V[] $array @return V */
function prev($array) {}
