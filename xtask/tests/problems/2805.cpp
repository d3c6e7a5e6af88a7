// A right attempt at 2805, cutting trees.
// seconds: 1
// sample: 3 4/9 5 7
// answer: 6
// format: N M
// format: H[N]
// format: 1 ≤ N ≤ 1,000,000
// format: 1 ≤ M ≤ 2,000,000,000
// format: 0 ≤ H ≤ 1,000,000,000
// format: M ≤ sum(H)
// small: wood-in-32-bits :: long long wood ==> int wood
// small: never-at-the-ground :: low = 0 ==> low = 1

#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    int n, wanted, low = 0, high = 1000000000;
    cin >> n >> wanted;
    vector<int> heights(n);
    for (int& height : heights) cin >> height;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        long long wood = 0;
        for (int height : heights) wood += max(0, height - middle);
        (wood >= wanted ? low : high) = middle;
    }
    cout << low << '\n';
}
