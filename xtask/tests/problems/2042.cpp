// A right attempt at 2042, sums of ranges.
// seconds: 2
// sample: 3 1 1/1/2/3/1 2 6/2 1 3
// answer: 10
// format: N M K
// format: repeat N: A
// format: repeat M + K: "1" b c | "2" l r
// format: 1 ≤ N ≤ 1,000,000
// format: 1 ≤ M, K ≤ 10,000
// format: -10^12 ≤ A, c ≤ 10^12
// format: 1 ≤ b ≤ N
// format: 1 ≤ l ≤ r ≤ N
// small: new-value-not-kept :: if (kind == 1) set(b, c); ==> if (kind == 1) { auto old = value[b]; set(b, c); value[b] = old; }
// small: change-in-32-bits :: long long change ==> int change

#include <iostream>
using namespace std;

long long value[1000001], tree[1000001];
int n, m, k;

void set(int at, long long to) {
    long long change = to - value[at];
    value[at] = to;
    for (; at <= n; at += at & -at) tree[at] += change;
}

long long up_to(int at) { return at ? tree[at] + up_to(at & (at - 1)) : 0; }

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    long long kind, b, c;
    cin >> n >> m >> k;
    for (int at = 1; at <= n && cin >> c; at++) set(at, c);
    while (cin >> kind >> b >> c)
        if (kind == 1) set(b, c);
        else cout << up_to(c) - up_to(b - 1) << '\n';
}
