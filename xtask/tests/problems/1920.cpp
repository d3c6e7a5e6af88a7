// A right attempt at 1920, finding numbers.
// seconds: 1
// sample: 3/4 1 5/2/1 3
// answer: 1/0
// format: N
// format: A[N]
// format: M
// format: X[M]
// format: 1 ≤ N, M ≤ 100,000
// format: -2^31 ≤ A, X < 2^31
// small: last-left-out :: all.end(), x) ==> all.end() - 1, x)
// small: comparing-by-subtraction :: all.end(), x) ==> all.end(), x, [](unsigned a, unsigned b) { return int(a - b) < 0; })
// large: linear-search :: binary_search(all.begin(), all.end(), x) ==> (find(all.begin(), all.end(), x) != all.end())

#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> all(n);
    for (int& a : all) cin >> a;
    sort(all.begin(), all.end());
    cin >> n;
    for (int x; cin >> x;) cout << binary_search(all.begin(), all.end(), x) << '\n';
}
