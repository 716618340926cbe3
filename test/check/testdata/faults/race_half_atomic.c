// One access is atomic and the other is not.
// fix: before both accesses

int main(void) {
    int count[1] = {0}, seen[8], zero = 0;
#pragma acc parallel loop copy(count) copyout(seen)
    for (int i = 0; i < 8; i++) {
#ifdef FIXED
#pragma acc atomic read
#endif
        seen[i] = count[zero]; // race: reads 'count[0]'
#pragma acc atomic update
        count[i * zero]++; // other
    }
}
