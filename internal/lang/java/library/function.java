package java.util.function;

interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> { R apply(T value); default <V> Function<T, V> andThen(Function<R, V> after); static <S> Function<S, S> identity(); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
  boolean test(T value);
  default Predicate<T> and(Predicate<T> other); default Predicate<T> or(Predicate<T> other); default Predicate<T> negate();
}
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface BooleanSupplier { boolean getAsBoolean(); }
interface IntFunction<R> { R apply(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
