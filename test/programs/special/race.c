/* Every iteration writes its own number to one place, which no compiler can foresee. */
int main(void) {
    int place[64] = {0}, winner[64] = {0};
#pragma acc parallel loop copyin(place) copy(winner)
    for (int i = 0; i < 64; i++)
        winner[place[i]] = i;
    return 0;
}
