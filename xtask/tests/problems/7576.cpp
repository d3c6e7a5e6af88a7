// A right attempt at 7576, tomatoes.
// seconds: 1
// sample: 3 2/0 0 0/0 -1 1
// answer: 4
// format: M N
// format: repeat N: tray[M]
// format: 2 ≤ M, N ≤ 1,000
// format: -1 ≤ tray ≤ 1
// small: one-start :: if (day[at] == 1) ==> if (day[at] == 1 && ripe.empty())
// large: days-in-16-bits :: int m, n, last ==> int m, n; short last

#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int m, n, last = 1;
    cin >> m >> n;
    vector<int> day(m * n), ripe;
    for (int at = 0; at < m * n && cin >> day[at]; at++)
        if (day[at] == 1) ripe.push_back(at);
    for (size_t turn = 0; turn < ripe.size(); turn++) {
        int at = ripe[turn];
        last = day[at];
        for (int to : {at % m ? at - 1 : -1, (at + 1) % m ? at + 1 : -1, at - m, at + m})
            if (to >= 0 && to < m * n && !day[to]) day[to] = last + 1, ripe.push_back(to);
    }
    cout << (count(day.begin(), day.end(), 0) ? -1 : last - 1) << '\n';
}
