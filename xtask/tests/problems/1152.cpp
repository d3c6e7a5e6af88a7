// A right attempt at 1152, counting words.
// seconds: 2
// sample: The first word
// answer: 3
// format: line
// format: line is ( ?[A-Za-z]+( [A-Za-z]+)* ?| )
// format: 1 ≤ |line| ≤ 1,000,000
// small: a-space-at-the-end :: cout << words ==> words = count(line.begin(), line.end(), ' ') + (line[0] != ' '); cout << words

#include <algorithm>
#include <iostream>
using namespace std;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string line;
    getline(cin, line);
    int words = 0;
    for (size_t at = 0; at < line.size(); at++) words += line[at] != ' ' && (!at || line[at - 1] == ' ');
    cout << words << '\n';
}
