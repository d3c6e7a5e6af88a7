// A right attempt at 1786, finding a pattern.
// seconds: 2
// sample: AB ABC/ABC
// answer: 1/4
// format: T
// format: P
// format: T, P is [A-Za-z ]{1,1000000}
// small: falling-back-once :: while (k && ==> if (k &&
// large: trying-every-start :: cout << found.size() ==> found.clear(); for (size_t at = text.find(pattern); at != string::npos; at = text.find(pattern, at + 1)) found.push_back(at + 1); cout << found.size()

#include <iostream>
#include <vector>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string text, pattern;
    getline(getline(cin, text), pattern);
    string both = pattern + '#' + text;
    vector<size_t> border(both.size()), found;
    for (size_t at = 1, k = 0; at < both.size(); at++) {
        while (k && both[at] != both[k]) k = border[k - 1];
        border[at] = k += both[at] == both[k];
        if (k == pattern.size()) found.push_back(at + 1 - 2 * k);
    }
    cout << found.size() << '\n';
    for (size_t at : found) cout << at << ' ';
}
