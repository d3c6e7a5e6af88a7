// A right attempt at 10828, a stack.
// seconds: 0.5
// sample: 4/push 7/top/pop/empty
// answer: 7/7/1
// format: N
// format: repeat N: "push" X | "pop" | "size" | "empty" | "top"
// format: 1 ≤ N ≤ 10,000
// format: 1 ≤ X ≤ 100,000
// small: popping-nothing ::  && held) ==> )
// large: room-for-half :: items[10001] ==> items[5001]

#include <iostream>
using namespace std;

int items[10001], held;

int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    string command;
    for (cin >> command; cin >> command;) {
        if (command == "push") cin >> items[++held];
        else if (command == "size") cout << held << '\n';
        else if (command == "empty") cout << !held << '\n';
        else cout << (held ? items[held] : -1) << '\n';
        if (command == "pop" && held) held--;
    }
}
