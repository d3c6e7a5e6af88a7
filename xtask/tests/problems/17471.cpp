// A right attempt at 17471, two districts.
// seconds: 0.5
// sample: 3/1 2 4/1 2/2 1 3/1 2
// answer: 1
// format: N
// format: people[N]
// format: repeat N as i: k next[k]
// format: 2 ≤ N ≤ 10
// format: 1 ≤ people ≤ 100
// format: 0 ≤ k < N
// format: 1 ≤ next ≤ N
// format: next ≠ i
// small: one-side-checked ::  && hangs_together(all ^ set) ==>
// small: one-pass-of-spreading :: round < n ==> round < 1

#include <algorithm>
#include <iostream>
using namespace std;

int n, people[10], beside[10];

bool hangs_together(int set) {
    int reached = set & -set;
    for (int round = 0; round < n; round++)
        for (int v = 0; v < n; v++)
            if (reached >> v & 1) reached |= beside[v] & set;
    return reached == set;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    cin >> n;
    for (int v = 0; v < n; v++) cin >> people[v];
    for (int v = 0, k, u; v < n && cin >> k; v++)
        while (k-- && cin >> u) beside[v] |= 1 << (u - 1), beside[u - 1] |= 1 << v;
    int all = (1 << n) - 1, best = 9999;
    for (int set = 1; set < all; set++) {
        int gap = 0;
        for (int v = 0; v < n; v++) gap += set >> v & 1 ? people[v] : -people[v];
        if (hangs_together(set) && hangs_together(all ^ set)) best = min(best, abs(gap));
    }
    cout << (best == 9999 ? -1 : best) << '\n';
}
