/* A routine that changes a global, for firstprivate_global_present.c. */
int calls;

#pragma acc routine seq
int count_call(const int *value) {
  calls++;
  return *value;
}
