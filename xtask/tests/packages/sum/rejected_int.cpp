#include <iostream>

int main() {
    int n;
    int total = 0;
    std::cin >> n;
    for (int value; n-- > 0 && std::cin >> value;) total += value;
    std::cout << total << '\n';
}
