// warnings: 4
// A pragma that was meant for a directive gets a warning, even in a file that has no directive.
int main(void) {
	int sum = 0;
#pragma ACC parallel loop
#pragma openacc kernels
#pragma accloop
#pragma acc loop
	for (int i = 0; i < 4; i++)
		sum += i;
	return sum != 6;
}
