// A right attempt at 11660, sums over a table.
// seconds: 1
// sample: 2 2/1 2/3 4/1 1 2 2/1 2 2 2
// answer: 10/6
// format: N M
// format: repeat N: A[N]
// format: repeat M: x1 y1 x2 y2
// format: 1 ≤ N ≤ 1024, 1 ≤ M ≤ 100,000
// format: 1 ≤ A ≤ 1000
// format: 1 ≤ x1 ≤ x2 ≤ N
// format: 1 ≤ y1 ≤ y2 ≤ N
// small: corner-taken-twice ::  + sum[a - 1][b - 1] ==>
// large: adding-cell-by-cell :: cout << total ==> total = 0; for (int i = a; i <= r; i++) for (int j = b; j <= c; j++) total += cell[i][j]; cout << total
// large: sums-in-a-float :: int cell[1025][1025], sum ==> int cell[1025][1025]; float sum

#include <iostream>
using namespace std;

int cell[1025][1025], sum[1025][1025];

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n && cin >> cell[r][c]; c++)
            sum[r][c] = cell[r][c] + sum[r][c - 1] - sum[r - 1][c - 1] + sum[r - 1][c];
    for (int a, b, r, c; cin >> a >> b >> r >> c;) {
        int total = sum[r][c] - sum[a - 1][c] - sum[r][b - 1] + sum[a - 1][b - 1];
        cout << total << '\n';
    }
}
