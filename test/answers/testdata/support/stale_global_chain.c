/* A routine that only another routine calls. */
double shift;

#pragma acc routine seq
double offset(void) { return shift; }
