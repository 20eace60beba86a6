package kotlin.text

val CharSequence.length: Int
fun buildString(block: StringBuilder.() -> Unit): String
fun String.trimIndent(): String
fun String.trimMargin(prefix: String = ""): String
fun String.lowercase(locale: Any = null): String
fun String.uppercase(locale: Any = null): String
fun String.removePrefix(prefix: String): String
fun String.removeSuffix(suffix: String): String
fun String.substringBefore(mark: Any): String
fun String.substringAfter(mark: Any): String
fun String.orEmpty(): String
fun String.lines(): List<String>
fun String.toByteArray(charset: Any = null): ByteArray
fun CharSequence.get(index: Int): Char
