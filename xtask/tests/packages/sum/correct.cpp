#include <iostream>

int main() {
    int n;
    long long total = 0;
    std::cin >> n;
    for (int value; n-- > 0 && std::cin >> value;) total += value;
    std::cout << total << '\n';
}
