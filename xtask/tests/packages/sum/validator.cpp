#include "testlib.h"

int main() {
    registerValidation();
    int N = inf.readInt(1, 100000);
    inf.readEoln();
    for (int i = 0; i < N; i++) {
        if (i > 0) inf.readSpace();
        int A = inf.readInt(1, 1000000000);
        ensuref(A != 13, "an unlucky number");
    }
    inf.readEoln();
    inf.readEof();
}
