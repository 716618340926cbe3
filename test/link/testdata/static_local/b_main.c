// A routine's static variable is the same one in the copy that a link makes.
#pragma acc routine seq
int next_ticket(void);
#pragma acc routine seq
int twice(int x);
int ticket_from_here(void);

int main(void) {
    int first = ticket_from_here(), second;
#pragma acc serial copyout(second)
    second = twice(next_ticket());
    return first != 1 || second != 4 || ticket_from_here() != 3;
}
