// A right attempt at 1931, a meeting room.
// seconds: 2
// sample: 3/1 4/3 5/5 7
// answer: 2
// format: N
// format: repeat N: from to
// format: 1 ≤ N ≤ 100,000
// format: 0 ≤ from ≤ to ≤ 2^31-1
// small: ties-in-any-order :: meetings.end()); ==> meetings.end(), [](auto a, auto b) { return a.first < b.first; });
// small: no-meeting-at-zero :: free_at = 0 ==> free_at = 1

#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, free_at = 0, held = 0;
    cin >> n;
    vector<pair<int, int>> meetings(n);
    for (auto& [to, from] : meetings) cin >> from >> to;
    sort(meetings.begin(), meetings.end());
    for (auto [to, from] : meetings)
        if (from >= free_at) free_at = to, held++;
    cout << held << '\n';
}
