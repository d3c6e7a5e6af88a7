// A right attempt at 1717, sets.
// seconds: 2
// sample: 4 3/0 1 3/1 1 4/1 3 1
// answer: NO/YES
// format: n m
// format: repeat m: kind a b
// format: 1 ≤ n ≤ 1,000,000
// format: 1 ≤ m ≤ 100,000
// format: 0 ≤ kind ≤ 1
// format: 0 ≤ a, b ≤ n
// small: joining-members-not-leaders :: leader[find(a)] = find(b) ==> if (find(a) != find(b)) leader[a] = find(b)
// small: last-not-set-up :: leader + n + 1 ==> leader + n
// large: no-compression :: leader[v] = find(leader[v]) ==> find(leader[v])

#include <iostream>
#include <numeric>
using namespace std;

int leader[1000001];

int find(int v) { return leader[v] == v ? v : leader[v] = find(leader[v]); }

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    iota(leader, leader + n + 1, 0);
    for (int kind, a, b; cin >> kind >> a >> b;)
        if (kind) cout << (find(a) == find(b) ? "YES\n" : "NO\n");
        else leader[find(a)] = find(b);
}
