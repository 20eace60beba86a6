package kotlin.collections

typealias Iterator<T> = java.util.Iterator<T>
typealias MutableIterator<T> = java.util.Iterator<T>
typealias Collection<T> = java.util.Collection<T>
typealias MutableCollection<T> = java.util.Collection<T>
typealias List<T> = java.util.List<T>
typealias MutableList<T> = java.util.List<T>
typealias ArrayList<T> = java.util.ArrayList<T>
typealias ArrayDeque<T> = java.util.LinkedList<T>
typealias Set<T> = java.util.Set<T>
typealias MutableSet<T> = java.util.Set<T>
typealias HashSet<T> = java.util.HashSet<T>
typealias LinkedHashSet<T> = java.util.LinkedHashSet<T>
typealias Map<K, V> = java.util.Map<K, V>
typealias MutableMap<K, V> = java.util.Map<K, V>
typealias HashMap<K, V> = java.util.HashMap<K, V>
typealias LinkedHashMap<K, V> = java.util.LinkedHashMap<K, V>
interface Sequence<T> : Iterable<T>
data class IndexedValue<T>(val index: Int, val value: T)

fun <T> listOf(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> emptyList(vararg items: T): List<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> hashSetOf(vararg items: T): Set<T>
fun <T> linkedSetOf(vararg items: T): Set<T>
fun <T> emptySet(vararg items: T): Set<T>
fun <K, V> mapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> linkedMapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(vararg items: Pair<K, V>): Map<K, V>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> buildList(block: List<T>.() -> Unit): List<T>
fun <T> compareBy(vararg key: (T) -> Any): Comparator<T>

val Collection<*>.size: Int
val Array<*>.size: Int
val <K> Map<K, *>.keys: Set<K>
val <V> Map<*, V>.values: Collection<V>
val <K, V> Map<K, V>.entries: Set<Map.Entry<K, V>>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, make: () -> V): V
fun <K, V> Map<K, V>.getOrElse(key: K, other: () -> V): V
fun <K, V> Map<K, V>.forEach(action: (Map.Entry<K, V>) -> Unit)
fun <K, V> Map<K, V>.filter(test: (Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V> Map<K, V>.filterValues(test: (V) -> Boolean): Map<K, V>
fun <K, V, R> Map<K, V>.map(change: (Map.Entry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapValues(change: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>
fun <K, V> Map<K, V>.toMap(): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <T> List<T>.getOrNull(index: Int): T
fun <T> List<T>.removeAt(index: Int): T
fun <T> List<T>.removeFirstOrNull(): T
fun <T> List<T>.orEmpty(): List<T>
fun <R> Any.filterIsInstance(): List<R>

fun <T> Iterable<T>.first(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.firstOrNull(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.last(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.lastOrNull(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.single(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.singleOrNull(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.find(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.findLast(test: (T) -> Boolean = null): T
fun <T> Iterable<T>.minBy(key: (T) -> Any): T
fun <T> Iterable<T>.maxBy(key: (T) -> Any): T
fun <T> Iterable<T>.minByOrNull(key: (T) -> Any): T
fun <T> Iterable<T>.maxByOrNull(key: (T) -> Any): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.removeAll(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.count(test: (T) -> Boolean = null): Int
fun <T> Iterable<T>.indexOfFirst(test: (T) -> Boolean = null): Int
fun <T> Iterable<T>.sumOf(test: (T) -> Boolean = null): Int
fun <T> Iterable<T>.filter(each: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNot(each: (T) -> Any): List<T>
fun <T> Iterable<T>.takeWhile(each: (T) -> Any): List<T>
fun <T> Iterable<T>.dropWhile(each: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedBy(each: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(each: (T) -> Any): List<T>
fun <T> Iterable<T>.distinctBy(each: (T) -> Any): List<T>
fun <T> Iterable<T>.onEach(each: (T) -> Any): List<T>
fun <T> Iterable<T>.forEach(each: (T) -> Any): List<T>
fun <T> Iterable<T>.toList(vararg how: Any): List<T>
fun <T> Iterable<T>.toMutableList(vararg how: Any): List<T>
fun <T> Iterable<T>.filterNotNull(vararg how: Any): List<T>
fun <T> Iterable<T>.distinct(vararg how: Any): List<T>
fun <T> Iterable<T>.sorted(vararg how: Any): List<T>
fun <T> Iterable<T>.reversed(vararg how: Any): List<T>
fun <T> Iterable<T>.asReversed(vararg how: Any): List<T>
fun <T> Iterable<T>.take(vararg how: Any): List<T>
fun <T> Iterable<T>.takeLast(vararg how: Any): List<T>
fun <T> Iterable<T>.drop(vararg how: Any): List<T>
fun <T> Iterable<T>.dropLast(vararg how: Any): List<T>
fun <T> Iterable<T>.plus(vararg how: Any): List<T>
fun <T> Iterable<T>.minus(vararg how: Any): List<T>
fun <T> Iterable<T>.sortedWith(order: Comparator<T>): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T, R> Iterable<T>.map(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.forEachIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.flatMap(change: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.firstNotNullOfOrNull(change: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(change: (T) -> R): R
fun <T, R> Iterable<T>.minOf(change: (T) -> R): R
fun <T, R> Iterable<T>.fold(initial: R, step: (R, T) -> R): R
fun <T> Iterable<T>.reduce(step: (T, T) -> T): T
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(entry: (T) -> Pair<K, V>): Map<K, V>
fun <T, U> Iterable<T>.zip(others: Iterable<U>): List<Pair<T, U>>
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.asSequence(): Sequence<T>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T> Iterable<T>.joinToString(separator: String = "", prefix: String = "", postfix: String = "", text: (T) -> Any = null): String

fun <T> Array<T>.toList(each: (T) -> Any = null): List<T>
fun <T> Array<T>.filter(each: (T) -> Any = null): List<T>
fun <T> Array<T>.forEach(each: (T) -> Any = null): List<T>
fun <T> Array<T>.first(test: (T) -> Boolean = null): T
fun <T> Array<T>.firstOrNull(test: (T) -> Boolean = null): T
fun <T> Array<T>.last(test: (T) -> Boolean = null): T
fun <T> Array<T>.single(test: (T) -> Boolean = null): T
fun <T> Array<T>.find(test: (T) -> Boolean = null): T
fun <T> Array<T>.any(test: (T) -> Boolean): Boolean
fun <T> Array<T>.all(test: (T) -> Boolean): Boolean
fun <T, R> Array<T>.map(change: (T) -> R): List<R>
fun <T, R> Array<T>.mapNotNull(change: (T) -> R): List<R>
