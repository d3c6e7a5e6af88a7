// One mistake for each input from 0 to 18. The plain build may get through any of them.
#include <algorithm>
#include <array>
#include <bitset>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <vector>
using namespace std;

__attribute__((noinline)) int last_of(const int* values, int count) { return values[count - 1]; }

int mistake(int kind, int one) {
    vector<int> v{3, 1}, none;
    v.push_back(2);
    none.reserve(4);
    switch (kind) {
        case 0: return v[v.size()] * 0;
        case 1: { string s = "ab"; return s[s.size() + one + one] * 0; }
        case 2: return queue<int>().front() * 0;
        case 3: { stack<int, vector<int>> s(none); return s.top() * 0; }
        case 4: { priority_queue<int> heap; heap.push(1); heap.pop(); return heap.top() * 0; }
        case 5: { set<int> s{1}; return *s.end() * 0; }
        case 6: sort(v.begin(), v.end(), [](int a, int b) { return a <= b; }); return 0;
        case 7: return lower_bound(v.begin(), v.end(), 2) == v.end();
        case 8: return int(1e10 * one);
        case 9: { int local[64]; local[0] = one; return last_of(local, 40 * one) % 1000; }
        case 10: return none.back() * 0;
        case 11: none.pop_back(); return 0;
        case 12: { auto first = v.begin(); v.resize(99); return *first * 0; }
        case 13: { map<int, int> m{{1, 1}, {2, 2}}; auto at = m.begin(); m.erase(at); return ++at == m.end(); }
        case 14: { array<array<int, 2>, 2> grid{}; return grid[0][one + one]; }
        case 15: { deque<int> d{1}; return d[one] * 0; }
        case 16: return one + 2147483647;
        case 17: { bitset<5> bits; return bits[6 * one]; }
        default: none[0] = 1; return 0;
    }
}

int main() {
    int kind, one;
    cin >> kind >> one;
    cout << mistake(kind, one) << '\n';
}
