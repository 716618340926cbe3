#define COUNT (n + n)
#define REGION _Pragma("acc parallel gangs")
void f(int n, int *values) {
#pragma acc data copy(values[0:n]) cpy(n) // error@36: unknown clause .cpy.; did you mean .copy.
	#pragma acc data	copy(valves[0:n]) // error@24: .valves. is not declared; did you mean .values.
#pragma acc data copy(values[0:COUNT]) \
    if(n) \
    if(n) // error@5: .if. may appear only once
#pragma acc data copy(n) copié // error@26: unknown clause .copié.
#pragma acc data /* seq, free */ copy(n) seq // error@42: .seq. is not allowed on the .data. directive
    {
        REGION // error@9: unknown clause .gangs.
        n++;
    }
}
