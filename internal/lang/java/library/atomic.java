package java.util.concurrent.atomic;

class AtomicReference<V> { V get(); V getAndSet(V value); V updateAndGet(java.util.function.UnaryOperator<V> change); }
