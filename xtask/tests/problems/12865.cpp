// A right attempt at 12865, a knapsack.
// seconds: 2
// sample: 2 5/4 7/3 6
// answer: 7
// format: N K
// format: repeat N: W V
// format: 1 ≤ N ≤ 100
// format: 1 ≤ K, W ≤ 100,000
// format: 0 ≤ V ≤ 1,000
// small: taking-an-item-twice :: room = k; room >= w; room-- ==> room = w; room <= k; room++
// large: values-in-16-bits :: int best[ ==> unsigned short best[ :: max(best ==> max<int>(best

#include <iostream>
using namespace std;

int best[100001];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, k;
    cin >> n >> k;
    for (int w, v; cin >> w >> v;)
        for (int room = k; room >= w; room--) best[room] = max(best[room], best[room - w] + v);
    cout << best[k] << '\n';
}
