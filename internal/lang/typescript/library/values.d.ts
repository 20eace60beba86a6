// Primitive values, and the utility types as the type whose members they keep.

interface Record<K, V> { [key: string]: V }
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T;
type Extract<T, U> = T;

declare class Object {
  static assign<T, U>(target: T, source: U, ...more: any[]): T & U;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static create<T>(prototype: T, properties?: any): T;
  static keys(value: any): string[];
  static values<T>(value: Record<string, T>): T[];
  static entries<T>(value: Record<string, T>): [string, T][];
  static fromEntries<V>(entries: Iterable<[any, V]>): Record<string, V>;
  hasOwnProperty(key: any): boolean;
  toString(): string;
}

declare class Function {
  name: string;
  bind(self: any, ...first: any[]): this;
}

declare class Boolean {}
declare class Symbol {}
declare class Number { toFixed(digits?: number): string }
declare class Error { message: string; name: string; stack: string }
declare class RegExp { source: string; exec(text: string): string[]; test(text: string): boolean }

declare class String {
  [index: number]: string;
  __element(): string;
  length: number;
  at(index: number): string;
  charAt(index: number): string;
  concat(...more: string[]): string;
  slice(start?: number, end?: number): string;
  substring(start: number, end?: number): string;
  substr(start: number, length?: number): string;
  trim(): string;
  trimStart(): string;
  trimEnd(): string;
  padStart(length: number, fill?: string): string;
  padEnd(length: number, fill?: string): string;
  repeat(count: number): string;
  toLowerCase(): string;
  toUpperCase(): string;
  replace(pattern: any, by: any): string;
  replaceAll(pattern: any, by: any): string;
  split(separator: any, limit?: number): string[];
  match(pattern: any): string[];
  matchAll(pattern: any): IterableIterator<string[]>;
}

interface Window {}
declare const window: Window;
declare function structuredClone<T>(value: T): T;
