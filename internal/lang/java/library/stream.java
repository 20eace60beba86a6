package java.util.stream;

import java.util.*;
import java.util.function.*;

interface Stream<T> {
  static <S> Stream<S> of(S... items); static <S> Stream<S> of(S[] items); static <S> Stream<S> concat(Stream<S> first, Stream<S> second);
  static <S> Stream<S> iterate(S seed, UnaryOperator<S> next); static <S> Stream<S> generate(Supplier<S> next);
  Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
  Stream<T> sorted(); Stream<T> sorted(Comparator<T> order); Stream<T> peek(Consumer<T> action);
  Stream<T> distinct(); Stream<T> parallel(); Stream<T> sequential(); Stream<T> limit(long count); Stream<T> skip(long count);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  IntStream mapToInt(ToIntFunction<T> change); LongStream mapToLong(ToLongFunction<T> change); DoubleStream mapToDouble(ToDoubleFunction<T> change);
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); long count();
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T initial, BinaryOperator<T> join);
  <U> U reduce(U initial, BiFunction<U, T, U> add, BinaryOperator<U> join);
  <R> R collect(Collector<T, ?, R> collector); <R> R collect(Supplier<R> make, BiConsumer<R, T> add, BiConsumer<R, R> join);
  List<T> collect($ToList collector); Set<T> collect($ToSet collector);
  List<T> toList(); Iterator<T> iterator(); Object[] toArray(); <A> A[] toArray(IntFunction<A[]> make);
}
interface IntStream { static IntStream range(int from, int to); <R> Stream<R> mapToObj(IntFunction<R> change); Stream<Integer> boxed(); }
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> items, boolean parallel); }
interface Collector<T, A, R> {}
// These two have no argument to tell their element type, so they take the stream's.
class $ToList implements Collector {}
class $ToSet implements Collector {}
class Collectors {
  static $ToList toList(); static $ToList toUnmodifiableList(); static $ToList toCollection(Supplier<?> make);
  static $ToSet toSet(); static $ToSet toUnmodifiableSet();
  static Collector<CharSequence, ?, String> joining(CharSequence... parts);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value);
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, BinaryOperator<V> join, Supplier<?>... make);
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
  static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, ?, D> then);
  static <T, K, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Supplier<?> make, Collector<T, ?, D> then);
  static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> test);
  static <T, U, R> Collector<T, ?, R> mapping(Function<T, U> change, Collector<U, ?, R> then);
}
