// A right attempt at 9012, brackets.
// seconds: 1
// sample: 3/(())/()/(()
// answer: YES/YES/NO
// format: T
// format: repeat T: S
// format: 1 ≤ T ≤ 100
// format: S is [()]{2,50}
// small: only-counting :: dips || depth ==> depth
// small: depth-not-reset :: false; ==> false; static int kept = 0; :: char mark : text) ==> char mark : (depth = kept, text)) :: cout << (dips ==> kept = depth; cout << (dips

#include <iostream>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string text;
    int depth = 0;
    for (cin >> text; cin >> text;) {
        bool dips = false;
        depth = 0;
        for (char mark : text) dips |= (depth += mark == '(' ? 1 : -1) < 0;
        cout << (dips || depth ? "NO\n" : "YES\n");
    }
}
