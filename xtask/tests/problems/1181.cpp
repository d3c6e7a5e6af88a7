// A right attempt at 1181, sorting words.
// seconds: 2
// sample: 3/no/it/but
// answer: it/no/but
// format: N
// format: repeat N: word
// format: 1 ≤ N ≤ 20,000
// format: word is [a-z]{1,50}
// small: repeats-kept :: set< ==> multiset<
// large: one-letter-short :: cin >> word;) words ==> cin >> word;) word = word.substr(0, 49), words

#include <iostream>
#include <set>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string word;
    set<pair<size_t, string>> words;
    for (cin >> word; cin >> word;) words.insert({word.size(), word});
    for (auto& [length, text] : words) cout << text << '\n';
}
