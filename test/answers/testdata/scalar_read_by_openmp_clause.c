// flags: -fopenmp
/* A scalar that kernels assigns is stored back, though only an OpenMP clause reads it. */
int main(void) {
  int teams = 1, ran = 0;
#pragma acc kernels
  teams = 3;
#pragma omp parallel num_threads(teams) reduction(+:ran)
  ran++;
  return ran != 3;
}
