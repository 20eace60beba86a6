class Object
  #: -> self
  def freeze(*) end
  #: -> self
  def dup(*) end
  #: -> self
  def clone(*) end
  #: -> self
  def itself(*) end
  #: -> self
  def presence(*) end
  #: { (self) -> void } -> self
  def tap(*) end
  #: [U] { (self) -> U } -> U
  def then(*) end
  #: [U] { (self) -> U } -> U
  def yield_self(*) end
  #: -> String
  def to_s(*) end
  #: -> String
  def inspect(*) end
  def nil?(*) end
  def is_a?(*) end
  def kind_of?(*) end
  def instance_of?(*) end
  def respond_to?(*) end
  def equal?(*) end
  def eql?(*) end
  def frozen?(*) end
  def hash(*) end
  def object_id(*) end
  def send(*) end
  def public_send(*) end
  def instance_variable_get(*) end
  def instance_variable_set(*) end
  def extend(*) end
  def raise(*) end
  def puts(*) end
  def print(*) end
  def p(*) end
  def warn(*) end
  def format(*) end
  def sprintf(*) end
  def loop(*) end
  def sleep(*) end
  def system(*) end
  def exit(*) end
  def abort(*) end
  def catch(*) end
  def throw(*) end
  def rand(*) end
  def binding(*) end
  def caller(*) end
  def block_given?(*) end
  def require(*) end
end

#: [T]
class Array
  #: -> T
  def [](*) end
  #: -> T
  def first(*) end
  #: -> T
  def last(*) end
  #: -> T
  def pop(*) end
  #: -> T
  def shift(*) end
  #: -> T
  def sample(*) end
  #: -> T
  def fetch(*) end
  #: -> T
  def at(*) end
  #: -> T
  def delete_at(*) end
  #: { (T) -> void } -> T
  def find(*) end
  #: { (T) -> void } -> T
  def detect(*) end
  #: { (T) -> void } -> T
  def min_by(*) end
  #: { (T) -> void } -> T
  def max_by(*) end
  #: { (T) -> void } -> Array[T]
  def each(*) end
  #: { (T) -> void } -> Array[T]
  def each_with_index(*) end
  #: { (T) -> void } -> Array[T]
  def reverse_each(*) end
  #: { (T) -> void } -> Array[T]
  def select(*) end
  #: { (T) -> void } -> Array[T]
  def filter(*) end
  #: { (T) -> void } -> Array[T]
  def reject(*) end
  #: { (T) -> void } -> Array[T]
  def find_all(*) end
  #: { (T) -> void } -> Array[T]
  def sort_by(*) end
  #: { (T) -> void } -> Array[T]
  def uniq(*) end
  #: { (T) -> void } -> Array[T]
  def take_while(*) end
  #: { (T) -> void } -> Array[T]
  def drop_while(*) end
  #: { (T) -> void } -> void
  def any?(*) end
  #: { (T) -> void } -> void
  def all?(*) end
  #: { (T) -> void } -> void
  def none?(*) end
  #: { (T) -> void } -> void
  def count(*) end
  #: { (T) -> void } -> void
  def sum(*) end
  #: [U] { (T) -> U } -> Array[U]
  def map(*) end
  #: [U] { (T) -> U } -> Array[U]
  def collect(*) end
  #: [U] { (T) -> U } -> Array[U]
  def filter_map(*) end
  #: [U] { (T) -> Array[U] } -> Array[U]
  def flat_map(*) end
  #: -> Array[T]
  def compact(*) end
  #: -> Array[T]
  def reverse(*) end
  #: -> Array[T]
  def sort(*) end
  #: -> Array[T]
  def take(*) end
  #: -> Array[T]
  def drop(*) end
  #: -> Array[T]
  def to_a(*) end
  #: -> Array[T]
  def flatten(*) end
  #: [U] { (T) -> U } -> Hash[U, Array[T]]
  def group_by(*) end
end

#: [K, V]
class Hash
  #: -> V
  def [](*) end
  #: -> V
  def fetch(*) end
  #: -> V
  def delete(*) end
  #: -> Array[K]
  def keys(*) end
  #: -> Array[V]
  def values(*) end
  #: { (K, V) -> void } -> self
  def each(*) end
  #: { (K, V) -> void } -> self
  def each_pair(*) end
  #: { (K, V) -> void } -> self
  def select(*) end
  #: { (K, V) -> void } -> self
  def reject(*) end
  #: { (V) -> void } -> self
  def each_value(*) end
  #: [U] { (K, V) -> U } -> Array[U]
  def map(*) end
  #: -> self
  def merge(*) end
end

class String; end
class Numeric; end
class Regexp; end
class Range; end
class StandardError; end
