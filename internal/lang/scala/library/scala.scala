package scala

type Any = java.lang.Object
type AnyRef = java.lang.Object
type AnyVal = java.lang.Object
type Unit = java.lang.void
type Boolean = java.lang.boolean
type Char = java.lang.char
type Byte = java.lang.byte
type Short = java.lang.short
type Int = java.lang.int
type Long = java.lang.long
type Float = java.lang.float
type Double = java.lang.double
type Array[A] = Seq[A]
val Array: Seq.type
type PartialFunction[A, B] = A => B
class StringContext

def implicitly[A]: A
def summon[A]: A
def identity[A](value: A): A
def classOf[A]: Class[A]

extension [A](left: A) def ->[B](right: B): (A, B)
extension (text: String) {
  def +(more: Any): String
  def stripMargin: String
  def stripPrefix(prefix: String): String
  def stripSuffix(suffix: String): String
  def toInt: Int
  def toLong: Long
}
extension (n: Int) {
  def +(other: Any): Int
  def -(other: Any): Int
  def *(other: Any): Int
  def /(other: Any): Int
  def to(end: Int): Seq[Int]
  def until(end: Int): Seq[Int]
}
extension [A](items: java.lang.`$Array`[A]) {
  def map[B](change: A => B): Seq[B]
  def foreach(action: A => Any): Unit
  def filter(test: A => Boolean): Seq[A]
  def toList: Seq[A]
  def toSeq: Seq[A]
}
extension [A](items: java.lang.Iterable[A]) def asScala: Seq[A]
extension [A](items: java.util.Iterator[A]) def asScala: Seq[A]
extension [K, V](map: java.util.Map[K, V]) def asScala: Map[K, V]

// One trait stands for every sequence, as only the elements matter.
trait Iterable[A] {
  def head: A
  def last: A
  def next(): A
  def min: A
  def max: A
  def headOption: Option[A]
  def lastOption: Option[A]
  def tail: this.type
  def init: this.type
  def reverse: this.type
  def distinct: this.type
  def sorted: this.type
  def toList: Seq[A]
  def toSeq: Seq[A]
  def toVector: Seq[A]
  def toArray: Seq[A]
  def toSet: Seq[A]
  def toIndexedSeq: Seq[A]
  def iterator: Seq[A]
  def view: Seq[A]
  def size: Int
  def length: Int
  def isEmpty: Boolean
  def nonEmpty: Boolean
  def filter(test: A => Any): this.type
  def filterNot(test: A => Any): this.type
  def withFilter(test: A => Any): this.type
  def takeWhile(test: A => Any): this.type
  def dropWhile(test: A => Any): this.type
  def sortBy(test: A => Any): this.type
  def distinctBy(test: A => Any): this.type
  def take(how: Any*): this.type
  def drop(how: Any*): this.type
  def takeRight(how: Any*): this.type
  def dropRight(how: Any*): this.type
  def slice(how: Any*): this.type
  def diff(how: Any*): this.type
  def ++(how: Any*): this.type
  def +(how: Any*): this.type
  def -(how: Any*): this.type
  def :+(how: Any*): this.type
  def +:(how: Any*): this.type
  def ::(how: Any*): this.type
  def :::(how: Any*): this.type
  def +=(how: Any*): this.type
  def exists(test: A => Any): Boolean
  def forall(test: A => Any): Boolean
  def count(test: A => Any): Int
  def indexWhere(test: A => Any): Int
  def minBy(key: A => Any): A
  def maxBy(key: A => Any): A
  def map[B](change: A => B): Seq[B]
  def collect[B](change: A => B): Seq[B]
  def partition(test: A => Any): (Seq[A], Seq[A])
  def span(test: A => Any): (Seq[A], Seq[A])
  def foreach(action: A => Any): Unit
  def find(test: A => Any): Option[A]
  def collectFirst[B](change: A => B): Option[B]
  def flatMap[B](change: A => Iterable[B]): Seq[B]
  def foldLeft[B](start: B)(step: (B, A) => B): B
  def foldRight[B](start: B)(step: (A, B) => B): B
  def reduce(step: (A, A) => A): A
  def sortWith(before: (A, A) => Boolean): this.type
  def groupBy[K](key: A => K): Map[K, Seq[A]]
  def zip[B](others: Iterable[B]): Seq[(A, B)]
  def zipWithIndex: Seq[(A, Int)]
  def mkString(marks: String*): String
}
extension [A](items: Iterable[Iterable[A]]) def flatten: Seq[A]
extension [K, V](pairs: Iterable[(K, V)]) def toMap: Map[K, V]
trait Seq[A] extends Iterable[A] {
  def apply(index: Int): A
  def lift(index: Int): Option[A]
}
object Seq {
  def apply[A](items: A*): Seq[A]
  def empty[A]: Seq[A]
}
type List[A] = Seq[A]
val List: Seq.type
type Vector[A] = Seq[A]
val Vector: Seq.type
type IndexedSeq[A] = Seq[A]
val IndexedSeq: Seq.type
type Set[A] = Seq[A]
val Set: Seq.type
type Iterator[A] = Seq[A]
val Iterator: Seq.type
type LazyList[A] = Seq[A]
val LazyList: Seq.type
val Nil: Seq[Nothing]
trait Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def getOrElse(key: K, other: V): V
  def getOrElseUpdate(key: K, other: V): V
  def updated(key: K, value: V): Map[K, V]
  def keys: Seq[K]
  def keySet: Seq[K]
  def values: Seq[V]
  def mapValues[W](change: V => W): Map[K, W]
}
object Map {
  def apply[K, V](pairs: (K, V)*): Map[K, V]
  def empty[K, V]: Map[K, V]
}
trait Option[A] extends Iterable[A] {
  def get: A
  def orNull: A
  def isDefined: Boolean
  def getOrElse(other: Any): A
  def orElse(other: Any): Option[A]
  def map[B](change: A => B): Option[B]
  def collect[B](change: A => B): Option[B]
  def flatMap[B](change: A => Iterable[B]): Option[B]
  def fold[B](empty: B)(change: A => B): B
  def toRight[L](left: L): Either[L, A]
}
object Option { def apply[A](value: A): Option[A] }
case class Some[A](value: A) extends Option[A]
val None: Option[Nothing]
trait Either[L, R] {
  def map[B](change: R => B): Either[L, B]
  def flatMap[B](change: R => Either[L, B]): Either[L, B]
  def foreach(action: R => Any): Unit
  def fold[B](left: L => B, right: R => B): B
  def getOrElse(other: Any): R
  def toOption: Option[R]
}
case class Left[L, R](value: L) extends Either[L, R]
case class Right[L, R](value: R) extends Either[L, R]

package util {
  trait Try[A] {
    def get: A
    def getOrElse(other: Any): A
    def toOption: Option[A]
    def map[B](change: A => B): Try[B]
    def flatMap[B](change: A => Try[B]): Try[B]
    def foreach(action: A => Any): Unit
  }
  object Try { def apply[A](value: A): Try[A] }
  case class Success[A](value: A) extends Try[A]
  object Using {
    def apply[R, A](resource: R)(use: R => A): Try[A]
    def resource[R, A](resource: R)(use: R => A): A
  }
}
package concurrent {
  trait Future[A] {
    def map[B](change: A => B): Future[B]
    def flatMap[B](change: A => Future[B]): Future[B]
    def foreach(action: A => Any): Unit
    def recover(rescue: Throwable => Any): Future[A]
    def onComplete(action: scala.util.Try[A] => Any): Unit
  }
  object Future {
    def apply[A](value: A): Future[A]
    def successful[A](value: A): Future[A]
    def sequence[A](all: Iterable[Future[A]]): Future[Seq[A]]
  }
  object Await { def result[A](future: Future[A], limit: Any): A }
}
package collection.mutable {
  type Buffer[A] = scala.Seq[A]
  val Buffer: scala.Seq.type
  type ArrayBuffer[A] = scala.Seq[A]
  val ArrayBuffer: scala.Seq.type
  type ListBuffer[A] = scala.Seq[A]
  val ListBuffer: scala.Seq.type
  type Set[A] = scala.Seq[A]
  val Set: scala.Seq.type
  type HashSet[A] = scala.Seq[A]
  val HashSet: scala.Seq.type
  type Queue[A] = scala.Seq[A]
  val Queue: scala.Seq.type
  type Map[K, V] = scala.Map[K, V]
  val Map: scala.Map.type
  type HashMap[K, V] = scala.Map[K, V]
  val HashMap: scala.Map.type
  type LinkedHashMap[K, V] = scala.Map[K, V]
  val LinkedHashMap: scala.Map.type
}
