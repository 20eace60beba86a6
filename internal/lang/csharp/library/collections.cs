using System.Collections.Generic;

namespace System.Collections.Generic {
  interface IEnumerator<T> { T Current; bool MoveNext(); }
  interface IEnumerable<T> { IEnumerator<T> GetEnumerator(); }
  interface IAsyncEnumerable<T> { IEnumerator<T> GetAsyncEnumerator(); IAsyncEnumerable<T> ConfigureAwait(bool resume); IAsyncEnumerable<T> WithCancellation(object token); }
  interface IReadOnlyCollection<T> : IEnumerable<T> { int Count; }
  interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int i] { get; } }
  interface ICollection<T> : IEnumerable<T> { int Count; void Add(T item); bool Remove(T item); bool Contains(T item); }
  interface IList<T> : ICollection<T> { T this[int i] { get; } void Insert(int i, T item); }
  interface ISet<T> : ICollection<T> {}
  interface IReadOnlySet<T> : IReadOnlyCollection<T> {}
  interface IComparer<T> { int Compare(T a, T b); }
  interface IEqualityComparer<T> { bool Equals(T a, T b); int GetHashCode(T item); }
  class List<T> : IList<T>, IReadOnlyList<T> {
    T Find(Predicate<T> test); List<T> FindAll(Predicate<T> test); int FindIndex(Predicate<T> test); bool Exists(Predicate<T> test);
    int RemoveAll(Predicate<T> test); void ForEach(Action<T> work); void Sort(Comparison<T> order = null); void AddRange(IEnumerable<T> items);
    List<R> ConvertAll<R>(Func<T, R> change); List<T> GetRange(int from, int count); IReadOnlyList<T> AsReadOnly();
  }
  class HashSet<T> : ISet<T>, IReadOnlySet<T> {} class SortedSet<T> : ISet<T> { T Min, Max; }
  class Queue<T> : IReadOnlyCollection<T> { void Enqueue(T item); T Dequeue(); T Peek(); bool TryDequeue(out T item); bool TryPeek(out T item); }
  class Stack<T> : IReadOnlyCollection<T> { void Push(T item); T Pop(); T Peek(); bool TryPop(out T item); bool TryPeek(out T item); }
  class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; }
  class LinkedList<T> : ICollection<T> { LinkedListNode<T> First, Last; }
  record KeyValuePair<K, V>(K Key, V Value);
  interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
    V this[K key] { get; } ICollection<K> Keys; ICollection<V> Values; bool TryGetValue(K key, out V value); V GetValueOrDefault(K key, V otherwise = default);
  }
  interface IDictionary<K, V> : IReadOnlyDictionary<K, V> { void Add(K key, V value); bool Remove(K key, out V value = default); }
  class Dictionary<K, V> : IDictionary<K, V> {} class SortedDictionary<K, V> : IDictionary<K, V> {} class SortedList<K, V> : IDictionary<K, V> {}
}
namespace System.Collections.ObjectModel {
  class Collection<T> : IList<T>, IReadOnlyList<T> {} class ObservableCollection<T> : Collection<T> {} class ReadOnlyCollection<T> : IReadOnlyList<T> {}
}
namespace System.Collections.Concurrent {
  class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(K key, Func<K, V> make, params object[] state); V AddOrUpdate(params object[] how); bool TryRemove(K key, out V value); }
  class ConcurrentQueue<T> : Queue<T> {} class ConcurrentStack<T> : Stack<T> {} class ConcurrentBag<T> : ICollection<T> { bool TryTake(out T item); }
}
namespace System.Collections.Immutable {
  class ImmutableArray<T> : IReadOnlyList<T> { int Length; } class ImmutableList<T> : IReadOnlyList<T> {}
  class ImmutableHashSet<T> : IReadOnlySet<T> {} class ImmutableDictionary<K, V> : IReadOnlyDictionary<K, V> {}
}
namespace System.Linq {
  interface IGrouping<K, T> : IEnumerable<T> { K Key; }
  interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
  interface IOrderedEnumerable<T> : IEnumerable<T> {}
  interface IQueryable<T> : IEnumerable<T> {
    IQueryable<T> Where(Func<T, bool> test); IQueryable<R> Select<R>(Func<T, R> change); IQueryable<T> Skip(int count); IQueryable<T> Take(int count);
    IOrderedQueryable<T> OrderBy<K>(Func<T, K> key); IOrderedQueryable<T> OrderByDescending<K>(Func<T, K> key); IQueryable<T> Distinct();
  }
  interface IOrderedQueryable<T> : IQueryable<T> { IOrderedQueryable<T> ThenBy<K>(Func<T, K> key); IOrderedQueryable<T> ThenByDescending<K>(Func<T, K> key); }
  static class Enumerable {
    static IEnumerable<T> Empty<T>(); static IEnumerable<int> Range(int from, int count); static IEnumerable<T> Repeat<T>(T item, int count);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, R> change);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, int, R> change);
    static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> items, Func<T, IEnumerable<R>> change);
    static IEnumerable<R> Zip<T, U, R>(this IEnumerable<T> items, IEnumerable<U> others, Func<T, U, R> join);
    static IEnumerable<R> OfType<R>(this object items); static IEnumerable<R> Cast<R>(this object items);
    static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> items, Func<T, K> key, object comparer = null);
    static ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> items, Func<T, K> key, Func<T, V> value, object comparer = null);
    static List<T> ToList<T>(this IEnumerable<T> items); static T[] ToArray<T>(this IEnumerable<T> items);
    static HashSet<T> ToHashSet<T>(this IEnumerable<T> items, object comparer = null); static IQueryable<T> AsQueryable<T>(this IEnumerable<T> items);
    static T ElementAt<T>(this IEnumerable<T> items, int index); static R Aggregate<T, R>(this IEnumerable<T> items, R seed, Func<R, T, R> step);
    static IEnumerable<T> Where<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> Skip<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Take<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Distinct<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Concat<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Union<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Except<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Intersect<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Append<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Prepend<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> Reverse<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> items, params object[] how);
    static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> items, params object[] how);
    static IOrderedEnumerable<T> OrderBy<T>(this IEnumerable<T> items, Func<T, object> key, object comparer = null);
    static IOrderedEnumerable<T> OrderByDescending<T>(this IEnumerable<T> items, Func<T, object> key, object comparer = null);
    static IOrderedEnumerable<T> ThenBy<T>(this IEnumerable<T> items, Func<T, object> key, object comparer = null);
    static IOrderedEnumerable<T> ThenByDescending<T>(this IEnumerable<T> items, Func<T, object> key, object comparer = null);
    static IOrderedEnumerable<T> DistinctBy<T>(this IEnumerable<T> items, Func<T, object> key, object comparer = null);
    static T First<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T FirstOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Last<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T LastOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Single<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T SingleOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T MinBy<T>(this IEnumerable<T> items, Func<T, object> key);
    static T MaxBy<T>(this IEnumerable<T> items, Func<T, object> key);
    static bool Any<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static bool All<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static int Count<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static R Min<T, R>(this IEnumerable<T> items, Func<T, R> key = null);
    static R Max<T, R>(this IEnumerable<T> items, Func<T, R> key = null);
    static R Sum<T, R>(this IEnumerable<T> items, Func<T, R> key = null);
    static R Average<T, R>(this IEnumerable<T> items, Func<T, R> key = null);
  }
}
