// Iterables and collections. The methods __element, __index and __awaited are
// the routes of the policy's projections.

interface Iterable<T> { __element(): T; [Symbol.iterator](): IterableIterator<T> }
interface AsyncIterable<T> { __element(): T; [Symbol.asyncIterator](): AsyncIterableIterator<T> }
interface IteratorResult<T> { done: boolean; value: T }
interface Iterator<T> { __element(): T; next(value?: any): IteratorResult<T> }
interface AsyncIterator<T> { __element(): T; next(value?: any): Promise<IteratorResult<T>> }
interface IterableIterator<T> extends Iterator<T>, Iterable<T> {
  map<U>(f: (value: T, index: number) => U): IterableIterator<U>;
  filter(f: (value: T, index: number) => any): IterableIterator<T>;
  find(f: (value: T, index: number) => any): T;
  forEach(f: (value: T, index: number) => void): void;
  toArray(): T[];
}
interface AsyncIterableIterator<T> extends AsyncIterator<T>, AsyncIterable<T> {}
interface Generator<T> extends IterableIterator<T> {}
interface AsyncGenerator<T> extends AsyncIterableIterator<T> {}
interface ArrayLike<T> extends Iterable<T> { length: number; [index: number]: T }

declare class Array<T> implements ArrayLike<T> {
  constructor(...items: T[]);
  static from<T>(items: Iterable<T>): T[];
  static from<T, U>(items: Iterable<T>, f: (value: T, index: number) => U): U[];
  static of<T>(...items: T[]): T[];
  [index: number]: T;
  __element(): T;
  length: number;
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  concat(...items: any[]): T[];
  slice(start?: number, end?: number): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  fill(value: T, start?: number, end?: number): T[];
  reverse(): T[];
  toReversed(): T[];
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  join(separator?: string): string;
  forEach(f: (value: T, index: number, all: T[]) => void, self?: any): void;
  map<U>(f: (value: T, index: number, all: T[]) => U, self?: any): U[];
  flatMap<U>(f: (value: T, index: number, all: T[]) => U[], self?: any): U[];
  filter(f: (value: T, index: number, all: T[]) => any, self?: any): T[];
  find(f: (value: T, index: number, all: T[]) => any, self?: any): T;
  findLast(f: (value: T, index: number, all: T[]) => any): T;
  findIndex(f: (value: T, index: number, all: T[]) => any): number;
  findLastIndex(f: (value: T, index: number, all: T[]) => any): number;
  some(f: (value: T, index: number, all: T[]) => any): boolean;
  every(f: (value: T, index: number, all: T[]) => any): boolean;
  reduce(f: (sum: T, value: T, index: number, all: T[]) => T): T;
  reduce<U>(f: (sum: U, value: T, index: number, all: T[]) => U, first: U): U;
  reduceRight(f: (sum: T, value: T, index: number, all: T[]) => T): T;
  reduceRight<U>(f: (sum: U, value: T, index: number, all: T[]) => U, first: U): U;
  keys(): IterableIterator<number>;
  values(): IterableIterator<T>;
  entries(): IterableIterator<[number, T]>;
}
type ReadonlyArray<T> = Array<T>;

declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  size: number;
  get(key: K): V;
  set(key: K, value: V): Map<K, V>;
  forEach(f: (value: V, key: K, all: Map<K, V>) => void, self?: any): void;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  entries(): IterableIterator<[K, V]>;
}
type ReadonlyMap<K, V> = Map<K, V>;

declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  size: number;
  add(value: T): Set<T>;
  forEach(f: (value: T, same: T, all: Set<T>) => void, self?: any): void;
  keys(): IterableIterator<T>;
  values(): IterableIterator<T>;
  entries(): IterableIterator<[T, T]>;
  union(other: Set<T>): Set<T>;
  intersection(other: Set<T>): Set<T>;
  difference(other: Set<T>): Set<T>;
}
type ReadonlySet<T> = Set<T>;

declare class WeakMap<K, V> { get(key: K): V; set(key: K, value: V): WeakMap<K, V> }
declare class WeakRef<T> { constructor(target: T); deref(): T }

interface PromiseLike<T> {
  __awaited(): T;
  then<U>(done?: (value: T) => PromiseLike<U> | U, failed?: (reason: any) => any): Promise<U>;
}
declare class Promise<T> implements PromiseLike<T> {
  constructor(run: (resolve: (value: T) => void, reject: (reason?: any) => void) => void);
  static resolve<T>(value?: PromiseLike<T> | T): Promise<T>;
  static all<T>(values: Iterable<PromiseLike<T> | T>): Promise<T[]>;
  static race<T>(values: Iterable<PromiseLike<T> | T>): Promise<T>;
  static any<T>(values: Iterable<PromiseLike<T> | T>): Promise<T>;
  __awaited(): T;
  then<U>(done?: (value: T) => PromiseLike<U> | U, failed?: (reason: any) => any): Promise<U>;
  catch(failed?: (reason: any) => any): Promise<T>;
  finally(settled?: () => void): Promise<T>;
}
