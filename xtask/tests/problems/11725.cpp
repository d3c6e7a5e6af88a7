// A right attempt at 11725, parents in a tree.
// seconds: 1
// sample: 4/1 3/3 2/1 4
// answer: 3/1/1
// format: N
// format: repeat N - 1: u v
// format: 2 ≤ N ≤ 100,000
// format: 1 ≤ u, v ≤ N
// format: tree(u, v)
// small: one-pass-over-the-edges :: visit(1); ==> parent[1] = 1; for (auto [u, v] : edges) parent[u] ? parent[v] = u : parent[u] = v;
// large: passes-until-done :: visit(1); ==> parent[1] = 1; for (int left = n - 1; left;) for (auto [u, v] : edges) if (!parent[u] != !parent[v]) left--, parent[u] ? parent[v] = u : parent[u] = v;
// large: parents-in-16-bits :: int parent[ ==> short parent[

#include <iostream>
#include <vector>
using namespace std;

vector<int> beside[100001];
int parent[100001];

void visit(int v) {
    for (int u : beside[v])
        if (u != parent[v]) parent[u] = v, visit(u);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n;
    cin >> n;
    vector<pair<int, int>> edges(n - 1);
    for (auto& [u, v] : edges) cin >> u >> v, beside[u].push_back(v), beside[v].push_back(u);
    visit(1);
    for (int v = 2; v <= n; v++) cout << parent[v] << '\n';
}
