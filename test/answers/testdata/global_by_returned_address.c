static int total;

// A routine may hand a region the address of a global that the region names too.
static int *where(void) { return &total; }

int main(void) {
	int seen = 0;
#pragma acc serial copyout(seen)
	{
		total = 1;
		*where() += 4;
		seen = total;
	}
	return seen != 5;
}
