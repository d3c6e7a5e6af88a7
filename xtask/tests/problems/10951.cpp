// A right attempt at 10951, sums to the end.
// seconds: 1
// sample: 1 1/2 3
// answer: 2/5
// format: repeat until end: A B
// format: 0 < A, B < 10
// small: one-digit :: a + b << ==> char('0' + a + b) <<

#include <iostream>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    for (int a, b; cin >> a >> b;) cout << a + b << '\n';
}
