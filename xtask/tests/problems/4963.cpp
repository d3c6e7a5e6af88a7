// A right attempt at 4963, islands.
// seconds: 1
// sample: 2 1/1 1/3 1/1 0 1/0 0
// answer: 1/2
// format: repeat until "0 0":
// format:     w h
// format:     repeat h: map[w]
// format: 1 ≤ w, h ≤ 50
// format: 0 ≤ map ≤ 1
// small: one-diagonal-missed :: int i = 0; i < 9 ==> int i = 1; i < 9
// small: sides-swapped :: r >= h || c < 0 || c >= w ==> r >= w || c < 0 || c >= w

#include <iostream>
using namespace std;

int w, h, land[50][50];

bool sink(int r, int c) {
    if (r < 0 || r >= h || c < 0 || c >= w || !land[r][c]) return false;
    land[r][c] = 0;
    for (int i = 0; i < 9; i++) sink(r + i / 3 - 1, c + i % 3 - 1);
    return true;
}

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    while (cin >> w >> h && w) {
        int islands = 0;
        for (int i = 0; i < w * h; i++) cin >> land[i / w][i % w];
        for (int i = 0; i < w * h; i++) islands += sink(i / w, i % w);
        cout << islands << '\n';
    }
}
