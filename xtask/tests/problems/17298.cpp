// A right attempt at 17298, the next greater.
// seconds: 1
// sample: 3/3 5 2
// answer: 5 -1 -1
// format: N
// format: A[N]
// format: 1 ≤ N, A ≤ 1,000,000
// small: equal-counts-as-greater :: ] < values[at] ==> ] <= values[at]
// large: looking-right-each-time :: cout << next[at] << ' '; ==> { int b = at; while (b < n && values[b] <= values[at]) b++; cout << (b < n ? values[b] : -1) << ' '; }

#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<int> values(n), next(n, -1), open;
    for (int at = 0; at < n && cin >> values[at]; open.push_back(at++))
        for (; !open.empty() && values[open.back()] < values[at]; open.pop_back()) next[open.back()] = values[at];
    for (int at = 0; at < n; at++) cout << next[at] << ' ';
}
