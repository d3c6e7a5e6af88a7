fun main() {
    val input = System.`in`.bufferedReader()
    val n: Int = input.readLine().trim().toInt()
    println(n)
}
