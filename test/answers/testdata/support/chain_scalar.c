double factor = 2;

double *address_of_factor(void) { return &factor; }
