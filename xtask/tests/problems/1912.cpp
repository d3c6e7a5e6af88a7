// A right attempt at 1912, the best run.
// seconds: 1
// sample: 4/3 -5 2 2
// answer: 4
// format: n
// format: a[n]
// format: 1 ≤ n ≤ 100,000
// format: -1,000 ≤ a ≤ 1,000
// small: an-empty-run :: best = -1000 ==> best = 0
// large: every-run :: cout << best ==> for (int a = 0; a < n; a++) for (int b = a, sum = 0; b < n; b++) best = max(best, sum += values[b]); cout << best

#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, best = -1000, run = 0;
    cin >> n;
    vector<int> values(n);
    for (int& value : values) cin >> value;
    for (int value : values) best = max(best, run = max(run, 0) + value);
    cout << best << '\n';
}
