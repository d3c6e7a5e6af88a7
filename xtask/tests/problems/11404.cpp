// A right attempt at 11404, all fares.
// seconds: 1
// sample: 3/2/1 2 4/2 3 1
// answer: 0 4 5/0 0 1/0 0 0
// format: n
// format: m
// format: repeat m: a b c
// format: 2 ≤ n ≤ 100
// format: 1 ≤ m ≤ 100,000
// format: 1 ≤ a, b ≤ n, a ≠ b
// format: 1 ≤ c ≤ 100,000
// small: last-fare-wins :: min(fare[a][b], c) ==> c
// small: middle-innermost :: fare[a][b] = min(fare[a][b], fare[a][k] + fare[k][b]) ==> fare[k][a] = min(fare[k][a], fare[k][b] + fare[b][a])
// large: infinity-too-small :: FAR = 100000000 ==> FAR = 5000000

#include <algorithm>
#include <iostream>
using namespace std;

const int FAR = 100000000;
int fare[101][101];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    for (int a = 1; a <= n; a++) fill_n(fare[a], 101, FAR), fare[a][a] = 0;
    for (int a, b, c; cin >> a >> b >> c;) fare[a][b] = min(fare[a][b], c);
    for (int k = 1; k <= n; k++)
        for (int a = 1; a <= n; a++)
            for (int b = 1; b <= n; b++) fare[a][b] = min(fare[a][b], fare[a][k] + fare[k][b]);
    for (int a = 1; a <= n; a++)
        for (int b = 1; b <= n; b++) cout << fare[a][b] % FAR << " \n"[b == n];
}
