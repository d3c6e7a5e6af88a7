// A right attempt at 1012, cabbages.
// seconds: 1
// sample: 2/3 2 2/0 0/2 1/3 2 1/0 0
// answer: 2/1
// format: T
// format: repeat T:
// format:     M N K
// format:     repeat K: X Y
// format:     distinct(X, Y)
// format: 1 ≤ T ≤ 20
// format: 1 ≤ M, N ≤ 50
// format: 1 ≤ K ≤ 2500
// format: 0 ≤ X < M, 0 ≤ Y < N
// small: only-forwards :: , clear(x, y - 1) ==>
// large: one-row-short :: field[50][50] ==> field[49][50]

#include <iostream>
using namespace std;

int m, n, k, field[50][50];

bool clear(int x, int y) {
    if (x < 0 || x >= m || y < 0 || y >= n || field[x][y] != 1) return false;
    field[x][y] = 2;
    clear(x + 1, y), clear(x - 1, y), clear(x, y + 1), clear(x, y - 1);
    return true;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int cases, worms = 0;
    for (cin >> cases; cases-- && cin >> m >> n >> k; worms = 0) {
        for (int x, y; k-- && cin >> x >> y;) field[x][y] = 1;
        for (int i = 0; i < m * n; i++) worms += clear(i / n, i % n);
        cout << worms << '\n';
    }
}
