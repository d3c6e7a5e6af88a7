// A right attempt at 1520, downhill.
// seconds: 2
// sample: 2 2/9 5/4 1
// answer: 2
// format: M N
// format: repeat M: height[N]
// format: 1 ≤ M, N ≤ 500
// format: 1 ≤ height ≤ 10,000
// small: never-up ::  + from(r - 1, c, own) ==>
// large: zero-means-unknown :: if (known[r][c]) ==> if (ways[r][c])

#include <iostream>
using namespace std;

int m, n, height[500][500];
unsigned ways[500][500];
bool known[500][500];

unsigned from(int r, int c, int above) {
    if (r < 0 || r >= m || c < 0 || c >= n || height[r][c] >= above) return 0;
    if (r == m - 1 && c == n - 1) return 1;
    if (known[r][c]) return ways[r][c];
    int own = height[r][c];
    known[r][c] = true;
    return ways[r][c] = from(r + 1, c, own) + from(r - 1, c, own) + from(r, c + 1, own) + from(r, c - 1, own);
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    cin >> m >> n;
    for (int i = 0; i < m * n; i++) cin >> height[i / n][i % n];
    cout << from(0, 0, 10001) << '\n';
}
